#include <Troupe/Editor/LevelDraft.h>

#include "Objects.h"
#include "ValueWriter.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Core/Set.h>
#include <Troupe/Internal/EditedDefaults.h>
#include <Troupe/Internal/LevelAccess.h>

#include <absl/container/flat_hash_map.h>

namespace Troupe::Editor
{
namespace
{
bool BelongsInLevel(const AActor& Actor, bool bSpawned)
{
    using Internal::FLevelAccess;
    using Internal::FWorldAccess;
    if (!IsValid(&Actor) || FLevelAccess::IsPlaced(Actor))
    {
        return IsValid(&Actor);
    }
    return bSpawned && !IsMadeByServer(*Actor.GetClass()) && FWorldAccess::GetOwningPlayer(Actor) == nullptr &&
           FWorldAccess::GetControllingPlayer(Actor) == nullptr;
}

/// What a level makes with its actor, and so can name.
bool IsDefaultSubobject(const UObject& Object)
{
    return Object.GetOuter()->IsA<AActor>() && GetArchetype(Object).GetOuter() != nullptr;
}

class FLevelDrafter
{
public:
    FLevelDraft Take(const UWorld& World, bool bSpawned)
    {
        std::vector<const AActor*> Actors;
        std::ranges::copy_if(Internal::GetActors(World), std::back_inserter(Actors),
                             [&](const AActor* Actor) { return BelongsInLevel(*Actor, bSpawned); });
        // All are named before any value is written, so that a pointer may lead forwards.
        Draft.Actors.reserve(Actors.size());
        std::ranges::for_each(Actors, [this](const AActor* Actor) { Declare(*Actor); });
        for (size_t Index = 0; Index < Actors.size(); ++Index)
        {
            Fill(*Actors[Index], Draft.Actors[Index]);
        }
        for (const Internal::FEditedDefault& Edit : Edited)
        {
            if (!Kept.Contains(&Edit))
            {
                WarnOfLostDefault(Edit);
            }
        }
        if (NumWarnings > FLevelDraft::MaxWarnings)
        {
            Draft.Warnings.push_back("and " + std::to_string(NumWarnings - FLevelDraft::MaxWarnings) + " more");
        }
        return std::move(Draft);
    }

private:
    /// A property that a level can set, and what it is without the level. Null if that is not to be relied on.
    using FBaseline = std::pair<const FProperty*, FValue>;

    void Warn(std::string Text)
    {
        if (++NumWarnings <= FLevelDraft::MaxWarnings)
        {
            Draft.Warnings.push_back(std::move(Text));
        }
    }

    void Warn(const UObject& Object, const std::string& Text) { Warn(GetLabel(Object) + ": " + Text); }

    void Declare(const AActor& Actor)
    {
        std::string Name = *Actor.GetName();
        if (!IsActorName(Name) || Taken.Contains(Name))
        {
            do
            {
                Name = "Renamed#" + std::to_string(++NumRenamed);
            } while (Taken.Contains(Name));
            Warn(Actor, "it is named " + Name + ", since its own name is taken or not allowed");
        }
        Taken.Add(Name);
        Indices[&Actor] = Draft.Actors.size();
        Draft.Actors.push_back({Actor.GetClass(), std::move(Name)});
    }

    template <class T>
    T KeepFinite(const AActor& Actor, const T& Value, const T& Otherwise)
    {
        if (const auto& [First, Second, Third] = Value; !std::isfinite(First + Second + Third))
        {
            Warn(Actor, "a part of its transform is left out, since it is not finite");
            return Otherwise;
        }
        return Value;
    }

    void Fill(const AActor& Actor, FLevelDraft::FActor& Out)
    {
        const FVector UsualScale = Cast<AActor>(&GetArchetype(Actor))->GetActorScale3D();
        const FVector Scale = KeepFinite(Actor, Actor.GetActorScale3D(), UsualScale);
        Out.Location = KeepFinite(Actor, Actor.GetActorLocation(), {});
        Out.Rotation = KeepFinite(Actor, Actor.GetActorRotation(), {});
        Out.Scale = Scale != UsualScale ? std::optional(Scale) : std::nullopt;
        Out.Properties = WriteProperties(Actor);
        for (const UObject* Subobject : GetSubobjects(Actor))
        {
            if (!IsDefaultSubobject(*Subobject))
            {
                Warn(*Subobject, "it is left out, since it was made in play");
            }
            else if (FValue::FObject Properties = WriteProperties(*Subobject); !Properties.empty())
            {
                Out.Components.emplace_back(*Subobject->GetName(), std::move(Properties));
            }
        }
    }

    /// The next server starts without edited defaults, so the actors have to carry them. Notes that these are kept.
    bool KeepEditedDefaults(const UObject& Archetype, const FProperty& Property)
    {
        bool bEdited = false;
        for (const Internal::FEditedDefault& Edit : Edited)
        {
            const UObject* Subject = Edit.Subobject.IsNone()                  ? &Archetype
                                     : Edit.Subobject == Archetype.GetFName() ? Archetype.GetOuter()
                                                                              : nullptr;
            if (Subject != nullptr && Subject->IsA(Edit.Class) && Edit.Property->GetFName() == Property.GetFName())
            {
                Kept.Add(&Edit);
                bEdited = true;
            }
        }
        return bEdited;
    }

    void WarnOfLostDefault(const Internal::FEditedDefault& Edit)
    {
        const std::string Component = Edit.Subobject.IsNone() ? "" : std::string(*Edit.Subobject.ToString()) + '.';
        const std::string Path = Edit.Class->GetSpec().Name + '.' + Component + Edit.Property->GetSpec().Name;
        const FValue Value =
            FValueWriter{GetLabel}.Write(*Edit.Property->GetSpec().Type, Edit.Value->Get()).value_or(FValue());
        const bool bPlain = Value.GetKind() != FValue::EKind::Array && Value.GetKind() != FValue::EKind::Object;
        const std::string Text = Value.GetKind() == FValue::EKind::String ? Value.AsString() : Value.ToJson();
        const bool bSettable = Component.empty() && Edit.Property->GetSpec().Type->Kind != Internal::ETypeKind::Object;
        Warn("the edited default " + Path + " is not in the level: keep it " +
             (bSettable ? "with --set " + Path + '=' + (bPlain ? Text : "VALUE") : "in the constructor"));
    }

    const std::vector<FBaseline>& GetBaselines(const UObject& Archetype)
    {
        const auto [Entry, bNew] = Baselines.try_emplace(&Archetype);
        for (const FProperty* Property :
             bNew ? GetShownProperties(Archetype, EEditScope::Instance) : std::vector<const FProperty*>())
        {
            if (GetEditAccess(*Property, false, EEditScope::Instance) == EEditAccess::Editable)
            {
                Entry->second.emplace_back(Property, KeepEditedDefaults(Archetype, *Property)
                                                         ? FValue()
                                                         : GetFingerprint(*Property, Archetype, EEditAccess::Editable));
            }
        }
        return Entry->second;
    }

    FValue::FObject WriteProperties(const UObject& Object)
    {
        FValue::FObject Properties;
        for (const auto& [Property, Usual] : GetBaselines(GetArchetype(Object)))
        {
            try
            {
                if (GetFingerprint(*Property, Object, EEditAccess::Editable) != Usual)
                {
                    Properties.emplace_back(Property->GetSpec().Name, WriteChecked(Object, *Property));
                }
            }
            catch (const FError& Error)
            {
                Warn(Object, Property->GetSpec().Name + " is left out, since " + Error.what());
            }
        }
        return Properties;
    }

    /// Throws FError if the reader would refuse it.
    FValue WriteChecked(const UObject& Object, const FProperty& Property)
    {
        const std::string& Name = Property.GetSpec().Name;
        absl::flat_hash_map<std::string, const UObject*> Targets;
        const auto NameTarget = [&](const UObject& Target)
        {
            const std::string Reference = FindInLevel(Target);
            if (Reference.empty())
            {
                Warn(Object, Name + " is None in place of " + GetLabel(Target) + ", which is not in the level");
                return std::string("None");
            }
            return Targets.try_emplace(Reference, &Target).first->first;
        };
        const std::optional<FValue> Value = FValueWriter{NameTarget, EEditAccess::Editable}.Write(Property, &Object);
        if (!Value)
        {
            throw FError("it is nested too deeply");
        }
        const FEditReader Reader{EEditScope::Instance, [&](std::string_view Text)
                                 { return const_cast<UObject*>(Targets[std::string(Text)]); }, false};
        const Internal::FTypedValue Trial(*Property.GetSpec().Type);
        Reader.ReadProperties(*Object.GetClass(), FValue::Object({{Name, *Value}}), "properties")[0].Set(Trial.Get(),
                                                                                                         {});
        return *Value;
    }

    /// Empty if a level cannot point at it.
    std::string FindInLevel(const UObject& Target) const
    {
        const UObject* Top = FindTop(Target);
        if (Target.IsTemplate())
        {
            return Top == &Target ? GetLabel(Target) : "";
        }
        const auto Found = Indices.find(Top);
        return Found != Indices.end() && (Top == &Target || IsDefaultSubobject(Target))
                   ? Draft.Actors[Found->second].Name + GetPathBelow(Top, Target)
                   : "";
    }

    const std::vector<Internal::FEditedDefault> Edited = Internal::GetEditedDefaults();
    TSet<const Internal::FEditedDefault*> Kept;
    FLevelDraft Draft;
    absl::flat_hash_map<const UObject*, size_t> Indices;
    absl::flat_hash_map<const UObject*, std::vector<FBaseline>> Baselines;
    TSet<FName> Taken;
    size_t NumRenamed = 0;
    size_t NumWarnings = 0;
};
}

FLevelDraft FLevelDraft::Take(const UWorld& World, bool bSpawned)
{
    return FLevelDrafter().Take(World, bSpawned);
}
}
