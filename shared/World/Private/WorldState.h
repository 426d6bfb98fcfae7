#pragma once

#include "ActorsByClass.h"
#include "Agenda.h"
#include "Scene.h"
#include "Systems.h"

#include <Troupe/Internal/WorldAccess.h>

#include <absl/container/flat_hash_map.h>

#include <array>
#include <map>

namespace Troupe::Internal
{
/// A world's lists, and the one place that takes actors and components through their lives. Game code can spawn and
/// destroy from any callback, so every step checks again after calling it, and lists shrink only between ticks.
class FWorldState
{
public:
    explicit FWorldState(UWorld& World) : Agenda(World) {}

    /// Null for an actor outside any world, such as a class default object or one still in its constructor.
    static FWorldState* Of(const AActor& Actor);

    /// With a new id, unless it is given one.
    AActor& Add(UWorld& World, const UClass& Class, const FName& Name, FActorId Id = {});
    void Finish(AActor& Actor) { Finish(std::array{&Actor}); }
    /// All are initialised before any begins play. Those that are past a step skip it.
    void Finish(std::span<AActor* const> Spawned);
    void Remove(AActor& Actor, EEndPlayReason::Type Reason);
    static void UnlistFromOwner(const AActor& Actor);

    void BeginPlay(UActorComponent& Component);
    static void Remove(UActorComponent& Component, EEndPlayReason::Type Reason);

    /// Unless it has nothing to do in a tick, or ticks already.
    void StartTicking(AActor& Actor);
    void StartTicking(UActorComponent& Component);

    void SetLifeSpan(AActor& Actor, double Seconds);
    /// Tells the server to look at the actor's place and settings again, and at those of the actors that follow it.
    void NoteMoved(AActor& Actor);
    /// The same, and has its properties captured, for everything that it owns as well.
    void NoteOwnerChanged(AActor& Actor);
    void NoteChanged(AActor& Actor);

    void Tick(double InDeltaSeconds);
    /// Takes what is about to be freed out of the lists.
    void ForgetGarbage(const FObjectSet& Garbage);

    ENetMode Mode = NM_Standalone;
    INetDriver* Driver = nullptr;
    double TimeSeconds = 0;
    double DeltaSeconds = 0;
    bool bEnding = false;
    uint64 LastActorId = 0;

    TArray<AActor*> Actors;
    FActorsByClass ActorsByClass;
    absl::flat_hash_map<FActorId, AActor*> ActorsById;
    TArray<AActor*> ChangedActors;

    TWeakObjectPtr<AGameModeBase> GameMode;
    TWeakObjectPtr<AGameStateBase> GameState;
    /// Those who have logged in and not yet out, oldest first.
    TArray<APlayerController*> Players;
    FActorId LocalPlayer{};

    FAgenda Agenda;
    FTimerManager TimerManager{Agenda};
    FScene Scene;
    FSystems Systems;

private:
    void Initialize(AActor& Actor);
    void BeginPlay(AActor& Actor);
    /// The seconds to tick by, or a negative number if it is not its turn.
    double Advance(FTickFunction& Function) const;

    TArray<AActor*> TickingActors;
    TArray<UActorComponent*> TickingComponents;
    std::map<std::pair<double, FActorId>, AActor*> LifeEnds;
};
}
