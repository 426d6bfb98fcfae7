#include "TypedMirrors.h"

#include "Scratch.h"

#include <Troupe/Internal/Registry.h>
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

UObject* FindPartObject(AActor& Actor, uint32 Component)
{
    return Component == 0 ? static_cast<UObject*>(&Actor) : FWorldAccess::FindComponent(Actor, Component);
}

void RemoveComponents(AActor& Actor, const FMirrorNews& News)
{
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

/// A thread's clients that share a manifest share its bindings, unless the program's classes changed between joins.
std::shared_ptr<const FBindings> BindShared(const FManifest& Manifest)
{
    thread_local std::pair<const FManifest*, std::vector<UClass*>> LastSource;
    // Whoever holds it holds the manifest too, so the address is not that of an earlier one.
    thread_local std::weak_ptr<const FBindings> Last;
    std::pair Source(&Manifest, Internal::GetAllClasses());
    std::shared_ptr<const FBindings> Bindings = Source == LastSource ? Last.lock() : nullptr;
    if (Bindings == nullptr)
    {
        Last = Bindings = std::make_shared<FBindings>(Manifest, false);
        LastSource = std::move(Source);
    }
    return Bindings;
}
}

FTypedMirrors::FTypedMirrors(UWorld& InWorld, const FMirrorSet& InMirrors)
    : World(InWorld), Mirrors(InMirrors), SharedBindings(BindShared(Mirrors.GetManifest())), Apply(Bindings, World),
      Capture(Bindings, Unlimited)
{
}

void FTypedMirrors::Update(std::span<const FMirrorEvent> Events)
{
    const auto GetMirror = [&](size_t Index) -> const FMirrorState& { return *Mirrors.Find(Events[Index].Slot); };
    Updated.clear();
    Pipeline(
        Events.size(), [&](size_t Index) { PrefetchObject(GetMirror(Index)); },
        [&](size_t Index) { FWorldAccess::PrefetchFindActor(World, GetMirror(Index).GetId()); },
        [&](size_t Index) { Updated.push_back(&CreateObjects(GetMirror(Index), Events[Index].News)); });
    Pipeline(
        Events.size(),
        [&](size_t Index)
        {
            PrefetchObject(*Updated[Index]);
            GetMirror(Index).PrefetchValues();
        },
        [&](size_t Index) { WriteValues(*Updated[Index], GetMirror(Index), Events[Index].News); });
    for (AActor* Actor : Updated)
    {
        Internal::UpdateSceneFromMirror(*Actor);
    }
    std::vector<FActorId> Arrived;
    for (size_t Index = 0; Index < Events.size(); ++Index)
    {
        if (const FMirrorNews& News = Events[Index].News; News.bSpawned || HasNewComponents(News))
        {
            RemoveComponents(*Updated[Index], News);
            Arrived.push_back(GetMirror(Index).GetId());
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
    RunGameCode(*Object, Spec.Name, [&] { Spec.Invoke(Object, Values.GetPointers(), nullptr); });
    return true;
}

UObject* FTypedMirrors::FindObject(FActorId Actor, uint32 Component) const
{
    AActor* Object = World.FindActor(Actor);
    return Object != nullptr ? FindPartObject(*Object, Component) : nullptr;
}

AActor& FTypedMirrors::CreateObjects(const FMirrorState& Mirror, const FMirrorNews& News)
{
    AActor& Actor = News.bSpawned
                        ? FWorldAccess::SpawnMirror(World, *Bindings[Mirror.GetClass().Index].Concrete, Mirror.GetId())
                        : *World.FindActor(Mirror.GetId());
    for (const uint32 Id : News.AddedComponents)
    {
        const FMirrorPart& Part = *Mirror.FindPart(Id);
        FWorldAccess::AddMirrorComponent(Actor, *Bindings[Part.GetClass().Index].Concrete, FName(Part.GetName()), Id);
    }
    return Actor;
}

void FTypedMirrors::WriteValues(AActor& Actor, const FMirrorState& Mirror, const FMirrorNews& News)
{
    bool bReferencesChanged = !News.RemovedComponents.empty();
    const auto Write = [&](const FMirrorPart& Part, size_t Property, ECause Cause)
    {
        WriteProperty(Actor, Part, Property, Cause);
        bReferencesChanged |= Part.GetClass().State->Members[Property].Type->bHasReferences;
    };
    if (!News.bSpawned && News.AddedComponents.empty())
    {
        for (const FPropertyKey& Key : News.Changed)
        {
            Write(*Mirror.FindPart(Key.Component), Key.Property, ECause::Update);
        }
    }
    else
    {
        ForEachPart(Mirror,
                    [&](const FMirrorPart& Part)
                    {
                        const uint32 Id = Part.GetId();
                        const bool bNew = News.bSpawned || std::ranges::binary_search(News.AddedComponents, Id);
                        for (size_t Index = 0; Index < Part.GetClass().State->Members.size(); ++Index)
                        {
                            const FPropertyKey Key{Id, static_cast<uint16>(Index)};
                            if (bNew || std::ranges::binary_search(News.Changed, Key))
                            {
                                Write(Part, Index, bNew ? ECause::Other : ECause::Update);
                            }
                        }
                    });
    }
    if (bReferencesChanged)
    {
        ListReferences(Mirror.GetId(), &Mirror);
    }
}

void FTypedMirrors::WriteProperty(AActor& Actor, const FMirrorPart& Part, size_t Property, ECause Cause)
{
    const FBinding& Binding = Bindings[Part.GetClass().Index].Properties[Property];
    UObject* Object =
        Binding.Local != nullptr && Part.IsShown(Property) ? FindPartObject(Actor, Part.GetId()) : nullptr;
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

    FNotify Notify{Actor.GetActorId(), Object, Binding.Property};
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
    for (const FActorId Id : Affected)
    {
        AActor& Actor = *World.FindActor(Id);
        ForEachPart(*Mirrors.Find(Id),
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
        Internal::UpdateSceneFromMirror(Actor);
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
            const TScratch<std::string> Name;
            RunGameCode(Object, Name->assign("the OnRep of ").append(Spec.Name),
                        [&] { Spec.Notify(&Object, &Argument, nullptr); });
        }
    }
    if (Actor == FActorId{})
    {
        Notifies.clear();
    }
}
}
