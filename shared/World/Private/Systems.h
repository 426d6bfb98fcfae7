#pragma once

#include <Troupe/Internal/SystemSpec.h>
#include <Troupe/Object/WeakObjectPtr.h>
#include <Troupe/World/GameModeBase.h>

#include <absl/container/flat_hash_map.h>

namespace Troupe::Internal
{
/// One system, with a row for each actor that it matches.
class FSystem
{
public:
    explicit FSystem(FSystemSpec InSpec) : Spec(std::move(InSpec)) {}

    int32 GetOrder() const { return Spec.Order; }
    bool Needs(const UActorComponent& Component) const;
    /// Adds, mends or drops the actor's row. `Leaving` is still among its components, and does not count.
    void Match(AActor& Actor, const UActorComponent* Leaving = nullptr);
    void Drop(const AActor& Actor);
    void Run(float DeltaSeconds);

private:
    UObject** GetObjects(size_t Row) { return &Objects[Row * Spec.Needs.size()]; }
    void CloseHoles();

    FSystemSpec Spec;
    /// By row. Rows never move during a run, so one that is dropped stays as a null until the next.
    std::vector<AActor*> Actors;
    std::vector<UObject*> Objects;
    std::vector<size_t> Holes;
    absl::flat_hash_map<const AActor*, size_t> Rows;
};

/// A world's systems. Matches are mended as components come and go, so a tick never searches.
class FSystems
{
public:
    /// Its systems, and those that it names later, run from the next tick on.
    void Follow(AGameModeBase& InMode) { Mode = &InMode; }

    void Add(UActorComponent& Component) { Rematch(Component, nullptr); }
    void Remove(UActorComponent& Component) { Rematch(Component, &Component); }
    void Remove(AActor& Actor);
    void Tick(double DeltaSeconds);

private:
    void Rematch(const UActorComponent& Changed, const UActorComponent* Leaving);
    void Adopt(FSystemSpec Spec);

    TWeakObjectPtr<AGameModeBase> Mode;
    /// In order of running.
    std::vector<FSystem> Systems;
};
}
