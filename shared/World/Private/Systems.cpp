#include "Systems.h"

#include "LookAhead.h"

#include <Troupe/Internal/Objects.h>
#include <Troupe/World/ActorIterator.h>

#include <algorithm>

namespace Troupe::Internal
{
namespace
{
UObject* FindNeeded(AActor& Actor, const UClass* Need, const UActorComponent* Leaving)
{
    for (UActorComponent* Component : Actor.GetComponents())
    {
        if (Component != Leaving && Component->HasBegunPlay() && Component->IsA(Need))
        {
            return Component;
        }
    }
    return Actor.IsA(Need) ? &Actor : nullptr;
}
}

bool FSystem::Needs(const UActorComponent& Component) const
{
    return std::ranges::any_of(Spec.Needs, [&](const UClass* Need) { return Component.IsA(Need); });
}

void FSystem::Match(AActor& Actor, const UActorComponent* Leaving)
{
    const auto Find = [&](const UClass* Need) { return FindNeeded(Actor, Need, Leaving); };
    if (Actor.IsActorBeingDestroyed() || !std::ranges::all_of(Spec.Needs, Find))
    {
        return Drop(Actor);
    }
    const auto [Entry, bNew] = Rows.try_emplace(&Actor, Actors.size());
    if (bNew)
    {
        Actors.push_back(&Actor);
        Objects.resize(Actors.size() * Spec.Needs.size());
    }
    std::ranges::transform(Spec.Needs, GetObjects(Entry->second), Find);
}

void FSystem::Drop(const AActor& Actor)
{
    if (const auto Entry = Rows.extract(&Actor))
    {
        Actors[Entry.mapped()] = nullptr;
        Holes.push_back(Entry.mapped());
    }
}

void FSystem::CloseHoles()
{
    // From the back, so that the last row is never a hole that is still to come.
    std::ranges::sort(Holes, std::greater());
    for (const size_t Hole : Holes)
    {
        if (const size_t Last = Actors.size() - 1; Hole != Last)
        {
            Actors[Hole] = Actors[Last];
            std::copy_n(GetObjects(Last), Spec.Needs.size(), GetObjects(Hole));
            Rows[Actors[Hole]] = Hole;
        }
        Actors.pop_back();
    }
    Holes.clear();
    Objects.resize(Actors.size() * Spec.Needs.size());
}

void FSystem::Run(float DeltaSeconds)
{
    CloseHoles();
    for (int32 Row = 0, NumRows = static_cast<int32>(Actors.size()); Row < NumRows; ++Row)
    {
        LookAheadAtActors(Row, [&](int32 Later) { return Later < NumRows ? Actors[Later] : nullptr; });
        if (const AActor* Actor = Actors[Row])
        {
            RunGameCode(*Actor, Spec.Name.View(), [&] { Spec.Run(DeltaSeconds, GetObjects(Row)); });
        }
    }
}

void FSystems::Rematch(const UActorComponent& Changed, const UActorComponent* Leaving)
{
    for (FSystem& System : Systems)
    {
        if (System.Needs(Changed))
        {
            System.Match(*Changed.GetOwner(), Leaving);
        }
    }
}

void FSystems::Remove(AActor& Actor)
{
    std::ranges::for_each(Systems, [&](FSystem& System) { System.Drop(Actor); });
}

void FSystems::Adopt(FSystemSpec Spec)
{
    const auto Place = std::ranges::upper_bound(Systems, Spec.Order, {}, &FSystem::GetOrder);
    FSystem& System = *Systems.emplace(Place, std::move(Spec));
    for (AActor* Actor : TActorRange<AActor>(Mode->GetWorld()))
    {
        System.Match(*Actor);
    }
}

void FSystems::Tick(double DeltaSeconds)
{
    if (Mode.IsValid())
    {
        for (FSystemSpec& Spec : std::exchange(Mode->NewSystems, {}))
        {
            Adopt(std::move(Spec));
        }
    }
    // A system may be a member of the mode, so none outlives it.
    for (size_t Index = 0; Index < Systems.size() && Mode.IsValid(); ++Index)
    {
        Systems[Index].Run(static_cast<float>(DeltaSeconds));
    }
    if (!Mode.IsValid())
    {
        Systems.clear();
    }
}
}
