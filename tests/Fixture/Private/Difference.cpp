#include "Difference.h"

#include "ClientCore.h"

#include <Troupe/Core/Error.h>
#include <Troupe/World/ActorIterator.h>

namespace Troupe
{
namespace
{
using Internal::FWorldAccess;

constexpr FValueLimits Unlimited{INT32_MAX, INT32_MAX};
constexpr size_t MaxValueText = 200;

std::string Describe(const AActor& Actor)
{
    return std::string(*Actor.GetClass()->GetName()) + " " + ToValue(Actor.GetActorId()).AsString();
}

FVector Confine(const FVector& Location)
{
    const auto Axis = [](double Value) { return Value == Value ? std::clamp(Value, -0x1p31, 0x1p31) : 0; };
    return {Axis(Location.X), Axis(Location.Y), Axis(Location.Z)};
}

/// Shows every reference as an id, whether or not the client has its target.
struct FEverything final : IReferenceDirectory
{
    bool HasActor(FActorId Actor) const override { return Actor != FActorId{}; }
    uint32 FindComponentId(FActorId /*Actor*/, std::string_view /*Name*/) const override { return 0; }

    std::optional<std::string> FindComponentName(FActorId /*Actor*/, uint32 Component) const override
    {
        return Component != 0 ? std::optional("#" + std::to_string(Component)) : std::nullopt;
    }
};

class FComparison
{
public:
    FComparison(const APlayerController& InViewer, const FClientCore& InClient)
        : Viewer(InViewer), Client(InClient), Mirrors(*InClient.Mirrors), Bindings(Mirrors.GetManifest())
    {
        FRotator Rotation;
        Viewer.GetPlayerViewPoint(ViewLocation, Rotation);
    }

    std::string Run()
    {
        for (size_t Slot = 0; Slot < Mirrors.GetSlotCount(); ++Slot)
        {
            const FMirrorState* Mirror = Mirrors.Find(static_cast<FSlot>(Slot));
            if (Mirror != nullptr && Viewer.GetWorld()->FindActor(Mirror->GetId()) == nullptr)
            {
                return "still has " + Mirror->GetClassName() + " " + ToValue(Mirror->GetId()).AsString() +
                       ", which is gone";
            }
        }
        for (const AActor* Actor : TActorRange<AActor>(Viewer.GetWorld()))
        {
            const FMirrorState* Mirror = Mirrors.Find(Actor->GetActorId());
            if (IsRelevant(*Actor, Mirror != nullptr) != (Mirror != nullptr))
            {
                return Mirror != nullptr ? "has " + Describe(*Actor) + ", which it may not see"
                                         : "lacks " + Describe(*Actor);
            }
            if (std::string Difference = Mirror != nullptr ? CompareActor(*Actor, *Mirror) : ""; !Difference.empty())
            {
                return Difference;
            }
        }
        return {};
    }

private:
    /// Near the edge of the view both answers are right, and this gives the client's.
    bool IsRelevant(const AActor& Actor, bool bMirrored) const
    {
        const AActor& Source = FWorldAccess::GetRelevancySource(Actor);
        if (!Actor.bReplicates || !FWorldAccess::HasFinishedSpawning(Actor))
        {
            return false;
        }
        if (Source.GetClass()->GetSpec().bOverridesRelevancy)
        {
            const AActor* Pawn = Viewer.GetPawn();
            return Actor.IsNetRelevantFor(&Viewer, Pawn != nullptr ? Pawn : &Viewer, ViewLocation);
        }
        if (Source.bAlwaysRelevant || FWorldAccess::GetOwningPlayer(Actor) == &Viewer)
        {
            return true;
        }
        const double Slack = bMirrored ? 1.00001 + std::clamp(Source.NetCullHysteresis, 0.f, 1.f) : 0.99999;
        const double DistanceSquared = FVector::DistSquared(Confine(Source.GetActorLocation()), Confine(ViewLocation));
        return !Source.bOnlyRelevantToOwner && DistanceSquared <= Source.NetCullDistanceSquared * Slack * Slack;
    }

    /// Should the client have the property's present value?
    bool IsVisible(const AActor& Actor, const UObject& Object, const FNetMember& Member, const FBinding& Binding) const
    {
        const bool bOwner = FWorldAccess::GetOwningPlayer(Actor) == &Viewer;
        const bool bAutonomous = FWorldAccess::GetControllingPlayer(Actor) == &Viewer;
        if (Member.bHasRule && !Binding.Property->GetSpec().Rule(Object, &Viewer))
        {
            return false;
        }
        switch (Member.Condition)
        {
        case COND_None: return true;
        case COND_OwnerOnly:
        case COND_InitialOrOwner: return bOwner;
        case COND_SkipOwner: return !bOwner;
        case COND_SimulatedOnly: return !bAutonomous;
        case COND_AutonomousOnly: return bAutonomous;
        default: return false;
        }
    }

    std::string CompareActor(const AActor& Actor, const FMirrorState& Mirror)
    {
        // The list of components is one of the actor's properties, so once those match, every component is found.
        std::string Difference = ComparePart(Actor, Actor, Mirror.GetSelf());
        for (const FMirrorPart& Part : Mirror.GetComponents())
        {
            Difference = Difference.empty()
                             ? ComparePart(Actor, *FWorldAccess::FindComponent(Actor, Part.GetId()), Part)
                             : Difference;
        }
        return Difference;
    }

    std::string ComparePart(const AActor& Actor, const UObject& Object, const FMirrorPart& Part)
    {
        UObject* Typed = Client.Typed != nullptr ? Client.Typed->FindObject(Actor.GetActorId(), Part.GetId()) : nullptr;
        const std::string Place = Describe(Actor) + (Part.GetId() != 0 ? "." + std::string(Part.GetName()) : "");
        if (Client.Typed != nullptr && Typed == nullptr)
        {
            return "has no typed mirror of " + Place;
        }
        const std::vector<FNetMember>& Members = Part.GetClass().State->Members;
        std::vector<FNetValue> Fields(Part.GetValues().size());
        for (size_t Index = 0; Index < Members.size(); ++Index)
        {
            const FNetMember& Member = Members[Index];
            const FBinding& Binding = Bindings[Part.GetClass().Index].Properties[Index];
            if (!IsVisible(Actor, Object, Member, Binding))
            {
                continue;
            }
            Capture.UpdateProperty(Binding, Object, Fields);
            const FNetValues Expected = FNetValues(Fields).subspan(Member.FirstField, Member.Type->Fields.size());
            if (!Part.IsShown(Index) || !AreAlike(*Member.Type, Expected, Part.GetValues(Member)))
            {
                return "has " + Place + "." + Member.Name + " as " +
                       (Part.IsShown(Index) ? Show(Member, Part.GetValues(Member)) : "hidden") +
                       ", and the server as " + Show(Member, Expected);
            }
            if (Typed != nullptr && !HoldsValue(Index, *Typed, Part, Fields))
            {
                return "has " + Place + "." + Member.Name + " as " + Show(Member, Expected) +
                       " in its typed mirror, and the server as " + Show(Member, Part.GetValues(Member));
            }
        }
        return {};
    }

    /// Equal, except that a reference to what is gone is as good as null: a dormant actor may still hold one.
    bool AreAlike(const FNetType& Type, FNetValues Expected, FNetValues Actual) const
    {
        return std::ranges::equal(Expected, Actual) || (Type.bHasReferences &&
                                                        Mirrors.GetValues().ToValue(Type, Expected).ToJson() ==
                                                            Mirrors.GetValues().ToValue(Type, Actual).ToJson() &&
                                                        RefersToTheDead(Type, Actual));
    }

    bool RefersToTheDead(const FNetType& Type, FNetValues Fields) const
    {
        std::vector<FActorId> Targets;
        FindReferences(Type, Fields, Targets);
        return std::ranges::any_of(Targets, [&](FActorId Id) { return Viewer.GetWorld()->FindActor(Id) == nullptr; });
    }

    /// Would writing the mirror's value to the typed object change nothing? Leaves the object's own in `OutFields`.
    bool HoldsValue(size_t Property, UObject& Typed, const FMirrorPart& Part, std::vector<FNetValue>& OutFields) const
    {
        const FBindings& Own = Client.Typed->GetBindings();
        const FBinding& Binding = Own[Part.GetClass().Index].Properties[Property];
        // A Blueprint has added it.
        if (Binding.Local == nullptr)
        {
            return true;
        }
        FCapture Reader(Own, Unlimited);
        const Internal::FType& Type = *Binding.Local;
        const Internal::FTypedValue Saved(Type);
        Internal::ReadProperty(*Binding.Property, &Typed, [&](const void* Value) { Type.Assign(Saved.Get(), Value); });
        FApply(Own, *Typed.GetWorld()).ApplyProperty(Binding, Typed, Part.GetValues());
        Reader.UpdateProperty(Binding, Typed, OutFields);
        Internal::EditProperty(*Binding.Property, &Typed, [&](void* Value) { Type.Assign(Value, Saved.Get()); });
        return !Reader.UpdateProperty(Binding, Typed, OutFields);
    }

    std::string Show(const FNetMember& Member, FNetValues Fields) const
    {
        const std::string Text =
            FDynamicValues(Mirrors.GetManifest(), FEverything()).ToValue(*Member.Type, Fields).ToJson();
        return Text.size() > MaxValueText ? Text.substr(0, MaxValueText) + "..." : Text;
    }

    const APlayerController& Viewer;
    const FClientCore& Client;
    const FMirrorSet& Mirrors;
    FVector ViewLocation;
    FBindings Bindings;
    FCapture Capture{Bindings, Unlimited};
};
}

std::string FindDifference(const APlayerController& Viewer, const FClientCore& Client)
{
    return FComparison(Viewer, Client).Run();
}
}
