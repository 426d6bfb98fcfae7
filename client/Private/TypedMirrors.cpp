#include "TypedMirrors.h"

#include <Troupe/Internal/SceneAccess.h>
#include <Troupe/Internal/WorldAccess.h>

namespace Troupe
{
namespace
{
using Internal::FWorldAccess;
using Internal::RunGameCode;

/// What a client's own code has put in a property is only being compared, so no limit applies.
constexpr FValueLimits Unlimited{INT32_MAX, INT32_MAX};

template <class F>
void ForEachPart(const FMirrorState& Mirror, F&& Visit)
{
    Visit(Mirror.GetSelf());
    std::ranges::for_each(Mirror.GetComponents(), Visit);
}

bool HasNewComponents(const FMirrorNews& News)
{
    return !News.AddedComponents.empty() || !News.RemovedComponents.empty();
}
}

FTypedMirrors::FTypedMirrors(UWorld& InWorld, const FMirrorSet& InMirrors)
    : World(InWorld), Mirrors(InMirrors), Bindings(Mirrors.GetManifest()), Apply(Bindings, World),
      Capture(Bindings, Unlimited)
{
}

void FTypedMirrors::Update(std::span<const FMirrorEvent> Events)
{
    std::vector<FActorId> Arrived;
    for (const auto& [Slot, News] : Events)
    {
        CreateObjects(*Mirrors.Find(Slot), News);
    }
    for (const auto& [Slot, News] : Events)
    {
        WriteValues(*Mirrors.Find(Slot), News);
    }
    for (const FMirrorEvent& Event : Events)
    {
        Internal::UpdateSceneFromMirror(*World.FindActor(Mirrors.Find(Event.Slot)->GetId()));
    }
    for (const auto& [Slot, News] : Events)
    {
        RemoveComponents(*Mirrors.Find(Slot), News);
        if (News.bSpawned || HasNewComponents(News))
        {
            Arrived.push_back(Mirrors.Find(Slot)->GetId());
        }
    }
    ResolveReferencesTo(Arrived);

    // Newcomers first, so that an OnRep which is handed one finds that it has begun play.
    for (const FActorId Id : Arrived)
    {
        RunNotifies(Id);
        FWorldAccess::FinishMirror(*World.FindActor(Id));
    }
    RunNotifies({});
}

void FTypedMirrors::Remove(FActorId Id, EEndPlayReason::Type Reason)
{
    if (AActor* Actor = World.FindActor(Id))
    {
        FWorldAccess::RemoveMirror(*Actor, Reason);
    }
    ListReferences(Id, nullptr);
    ResolveReferencesTo({&Id, 1});
    RunNotifies({});
}

bool FTypedMirrors::Call(const FMirrorState& Mirror, const FMirrorPart& Part, uint16 Function, FNetValues Arguments)
{
    const FFunctionBinding& Binding = Bindings[Part.GetClass().Index].Functions[Function];
    UObject* Object = FindObject(Mirror.GetId(), Part.GetId());
    if (Binding.Local == nullptr || Object == nullptr)
    {
        return false;
    }
    FApply::FArguments Values;
    Apply.MakeArguments(Binding, Arguments, Values);
    const Internal::FFunctionSpec& Spec = Binding.Local->GetSpec();
    RunGameCode(*Object, Spec.Name, [&] { Spec.Invoke(Object, Values.Pointers.data(), nullptr); });
    return true;
}

UObject* FTypedMirrors::FindObject(FActorId Actor, uint32 Component) const
{
    AActor* Object = World.FindActor(Actor);
    return Object == nullptr || Component == 0 ? static_cast<UObject*>(Object)
                                               : FWorldAccess::FindComponent(*Object, Component);
}

void FTypedMirrors::CreateObjects(const FMirrorState& Mirror, const FMirrorNews& News)
{
    if (News.bSpawned)
    {
        FWorldAccess::SpawnMirror(World, *Bindings[Mirror.GetSelf().GetClass().Index].Concrete, Mirror.GetId());
    }
    for (const uint32 Id : News.AddedComponents)
    {
        const FMirrorPart& Part = *Mirror.FindPart(Id);
        FWorldAccess::AddMirrorComponent(*World.FindActor(Mirror.GetId()), *Bindings[Part.GetClass().Index].Concrete,
                                         FName(Part.GetName()), Id);
    }
}

void FTypedMirrors::WriteValues(const FMirrorState& Mirror, const FMirrorNews& News)
{
    bool bReferencesChanged = !News.RemovedComponents.empty();
    ForEachPart(Mirror,
                [&](const FMirrorPart& Part)
                {
                    const bool bNew = News.bSpawned || std::ranges::binary_search(News.AddedComponents, Part.GetId());
                    const std::vector<FNetMember>& Properties = Part.GetClass().State->Members;
                    for (size_t Index = 0; Index < Properties.size(); ++Index)
                    {
                        if (bNew || std::ranges::binary_search(News.Changed,
                                                               FPropertyKey{Part.GetId(), static_cast<uint16>(Index)}))
                        {
                            WriteProperty(Mirror.GetId(), Part, Index, bNew ? ECause::Other : ECause::Update);
                            bReferencesChanged |= Properties[Index].Type->bHasReferences;
                        }
                    }
                });
    if (bReferencesChanged)
    {
        ListReferences(Mirror.GetId(), &Mirror);
    }
}

void FTypedMirrors::WriteProperty(FActorId Actor, const FMirrorPart& Part, size_t Property, ECause Cause)
{
    const FBinding& Binding = Bindings[Part.GetClass().Index].Properties[Property];
    UObject* Object = Binding.Local != nullptr && Part.IsShown(Property) ? FindObject(Actor, Part.GetId()) : nullptr;
    if (Object == nullptr)
    {
        return;
    }
    const Internal::FPropertySpec& Spec = Binding.Property->GetSpec();
    if (Spec.Notify == nullptr)
    {
        Apply.ApplyProperty(Binding, *Object, Part.GetValues());
        return;
    }

    FNotify Notify{Actor, Object, Binding.Property};
    if (Spec.bNotifyTakesOldValue)
    {
        void* Old = Notify.OldValue.emplace(*Spec.Type).Get();
        Internal::ReadProperty(*Binding.Property, Object, [&](const void* Value) { Spec.Type->Assign(Old, Value); });
    }
    // Whether it changed is judged as the server judges it, so a default that merely was not on the grid did not.
    Before.assign(Binding.FirstField + Binding.Net->Fields.size(), FNetValue());
    Capture.UpdateProperty(Binding, *Object, Before);
    Apply.ApplyProperty(Binding, *Object, Part.GetValues());
    const bool bChanged = Capture.UpdateProperty(Binding, *Object, Before);

    const bool bAlways = Cause == ECause::Update && Part.GetClass().State->Members[Property].bAlwaysNotify;
    const auto IsSame = [&](const FNotify& Other)
    { return Other.Object == Object && Other.Property == Binding.Property; };
    if ((bChanged || bAlways) && (!Binding.Net->bHasReferences || std::ranges::none_of(Notifies, IsSame)))
    {
        Notifies.push_back(std::move(Notify));
    }
}

void FTypedMirrors::RemoveComponents(const FMirrorState& Mirror, const FMirrorNews& News)
{
    AActor& Actor = *World.FindActor(Mirror.GetId());
    if (News.bSpawned)
    {
        FWorldAccess::RemoveUnclaimedComponents(Actor);
    }
    for (const auto& Removed : News.RemovedComponents)
    {
        if (UActorComponent* Component = FWorldAccess::FindComponent(Actor, Removed.first))
        {
            FWorldAccess::RemoveMirrorComponent(*Component);
        }
    }
}

void FTypedMirrors::ListReferences(FActorId Actor, const FMirrorState* Mirror)
{
    std::vector<FActorId>& List = Targets[Actor];
    for (const FActorId Target : std::exchange(List, {}))
    {
        Referrers.erase({Target, Actor});
    }
    if (Mirror != nullptr)
    {
        ForEachPart(*Mirror,
                    [&](const FMirrorPart& Part) { FindReferences(*Part.GetClass().State, Part.GetValues(), List); });
    }
    for (const FActorId Target : List)
    {
        Referrers.emplace(Target, Actor);
    }
    if (List.empty())
    {
        Targets.erase(Actor);
    }
}

void FTypedMirrors::ResolveReferencesTo(std::span<const FActorId> Changed)
{
    std::set<FActorId> Affected;
    for (const FActorId Target : Changed)
    {
        for (auto Pair = Referrers.lower_bound({Target, {}}); Pair != Referrers.end() && Pair->first == Target; ++Pair)
        {
            Affected.insert(Pair->second);
        }
    }
    for (const FActorId Actor : Affected)
    {
        ForEachPart(*Mirrors.Find(Actor),
                    [&](const FMirrorPart& Part)
                    {
                        const std::vector<FNetMember>& Properties = Part.GetClass().State->Members;
                        for (size_t Index = 0; Index < Properties.size(); ++Index)
                        {
                            if (Properties[Index].Type->bHasReferences)
                            {
                                WriteProperty(Actor, Part, Index, ECause::Other);
                            }
                        }
                    });
        Internal::UpdateSceneFromMirror(*World.FindActor(Actor));
    }
}

void FTypedMirrors::RunNotifies(FActorId Actor)
{
    for (FNotify& Notify : Notifies)
    {
        if ((Actor == FActorId{} || Notify.Actor == Actor) && IsValid(Notify.Object))
        {
            UObject& Object = *std::exchange(Notify.Object, nullptr);
            void* const Argument = Notify.OldValue ? Notify.OldValue->Get() : nullptr;
            const Internal::FPropertySpec& Spec = Notify.Property->GetSpec();
            RunGameCode(Object, "the OnRep of " + Spec.Name, [&] { Spec.Notify(&Object, &Argument, nullptr); });
        }
    }
    if (Actor == FActorId{})
    {
        Notifies.clear();
    }
}
}
