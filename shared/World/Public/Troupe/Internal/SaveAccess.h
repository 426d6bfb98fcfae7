#pragma once

#include <Troupe/Internal/WorldAccess.h>

namespace Troupe::Internal
{
/// What a save reads and restores of a world, beyond its properties. Games have no use for it.
class FSaveAccess
{
public:
    /// From the same count as the ids of actors.
    static uint64 MakeId(UWorld& World);
    static void SetTimeSeconds(UWorld& World, double Seconds);
    /// Moves the ends of an object's cooldowns and named timers, when it comes from a world whose time was different.
    static void ShiftTimes(UObject& Object, double Seconds);
    static const TArray<AActor*>& GetOwnedActors(const AActor& Actor) { return Actor.OwnedActors; }

    /// Has play left it the other way than it starts? Only that is saved, so that a new build can change how it starts.
    static bool IsToggled(const FTickFunction& Tick)
    {
        return Tick.bStarted && Tick.bEnabled != Tick.bStartWithTickEnabled;
    }
    static void SetToggled(FTickFunction& Tick, bool bToggled);

    /// Makes an actor that waits for its values, and then for FWorldAccess::StartGame or PostLogin.
    static AActor& AddActor(UWorld& World, const UClass& Class, const FName& Name, FActorId Id, double LifeSpan);
    /// Makes a restored actor its world's game mode or game state, if it is one.
    static void Appoint(AActor& Actor);
    /// Once all values are in: lists the actor with its owner, and drops a possession that only one side knows of.
    static void Relink(AActor& Actor);
    static void SharePlayerState(AController& Controller);
    /// Ends an actor that lives on in a save.
    static void PutAway(AActor& Actor);
};
}
