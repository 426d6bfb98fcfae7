#pragma once

#include <Troupe/Internal/NetDriver.h>
#include <Troupe/Internal/Objects.h>
#include <Troupe/World/GameModeBase.h>
#include <Troupe/World/World.h>

#include <functional>
#include <span>

namespace Troupe::Internal
{
/// How a server or client drives a world. Games have no use for it.
class FWorldAccess
{
public:
    static TRoot<UWorld> Create(ENetMode Mode, INetDriver* Driver);
    /// Begins play, after spawning the game mode and its game state unless they are among the restored actors.
    static void StartGame(UWorld& World, UClass* GameModeClass, std::span<AActor* const> Restored = {});
    /// Ends life spans, runs timers and latent actions, then ticks systems, actors and components.
    static void Tick(UWorld& World, double DeltaSeconds);
    /// Frees what was destroyed, about once a second. No game code may be on the stack.
    static void CollectGarbage(UWorld& World, bool bNow = false);
    /// Logs the players out, then ends every actor's play, newest first. Nothing can be spawned afterwards.
    static void EndPlay(UWorld& World);

    // For a server.

    /// The actors spawned from now on count up from here.
    static void SetLastActorId(UWorld& World, uint64 Id);
    /// Null, with the reason, if the game refuses. If it does not, `Restore` may bring the player's controller back.
    static APlayerController* Login(UWorld& World, const FString& Name, const FString& Address, bool bNameProven,
                                    FString& OutRefusal, const std::function<APlayerController*()>& Restore = {});
    /// Separate from Login, so that the server knows the player by the time that the game calls its RPCs. `Arrival` is
    /// for one who comes from another zone.
    static void PostLogin(APlayerController& Player, std::span<AActor* const> Restored = {},
                          const FVector* Arrival = nullptr);
    /// Lists a player whom a reload has restored, before play begins. The game is not told of a login.
    static void Readmit(APlayerController& Player, const FString& Name, int32 PlayerId);
    /// Tells the game. A player who is connected again without having been missed is first reported lost.
    static void SetConnected(APlayerController& Player, bool bConnected);
    /// Swaps in the actors that were spawned, destroyed, moved, given away or forced since the last call.
    static void TakeChangedActors(UWorld& World, TArray<AActor*>& OutActors);
    /// For a new net driver: clears its handles, and counts every actor as changed.
    static void ResetDriverHandles(UWorld& World);
    static void PrefetchFindActor(const UWorld& World, FActorId Id);
    static bool TakeForcedUpdate(AActor& Actor) { return std::exchange(Actor.bNetUpdateForced, false); }
    static bool HasFinishedSpawning(const AActor& Actor) { return Actor.bFinishedSpawning; }
    static uint32& GetDriverHandle(AActor& Actor) { return Actor.NetDriverHandle; }
    static const APlayerController* GetControllingPlayer(const AActor& Actor) { return Actor.GetControllingPlayer(); }
    static const APlayerController* GetOwningPlayer(const AActor& Actor);
    /// The actor whose settings and place decide who sees this one.
    static const AActor& GetRelevancySource(const AActor& Actor);

    static uint32 GetNetId(const UActorComponent& Component) { return Component.ComponentNetId; }
    static UActorComponent* FindComponent(const AActor& Actor, uint32 NetId);

    // For a client. A mirror gets its values and OnReps between being spawned and finished.

    static void SetLocalPlayer(UWorld& World, FActorId Controller);
    static AActor& SpawnMirror(UWorld& World, const UClass& Class, FActorId Id);
    static void FinishMirror(AActor& Mirror);
    static void RemoveMirror(AActor& Mirror, EEndPlayReason::Type Reason);
    /// Adopts the default subobject of that name, or makes a component.
    static UActorComponent& AddMirrorComponent(AActor& Mirror, const UClass& Class, const FName& Name, uint32 NetId);
    /// Removes the default subobjects that say they replicate, but that the server's actor does not have.
    static void RemoveUnclaimedComponents(AActor& Mirror);
    static void RemoveMirrorComponent(UActorComponent& Component);

    static FWorldState& GetState(const UWorld& World) { return *World.State; }
};
}
