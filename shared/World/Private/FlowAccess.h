#pragma once

#include <Troupe/Internal/ClassScript.h>
#include <Troupe/World/Actor.h>

namespace Troupe::Internal
{
/// Takes actors through their states.
class FFlowAccess
{
public:
    /// Spans a call into an actor's states. Changes are counted by the outermost call and not by the tick, or a client
    /// could use them up with its inputs, and so keep its pawn from being sent to any other state.
    class FCallScope
    {
    public:
        explicit FCallScope(AActor& Actor);
        FCallScope(const FCallScope&) = delete;
        FCallScope& operator=(const FCallScope&) = delete;
        ~FCallScope() { --Flow.CallDepth; }

    private:
        FActorFlow& Flow;
    };

    /// Before BeginPlay: puts a restored actor back in its state, which has had its BeginState.
    static void RestoreState(AActor& Actor);
    /// After BeginPlay, unless that chose a state: begins the first, or starts a restored one's latent code.
    static void StartState(AActor& Actor);
    static void GotoState(AActor& Actor, const FName& Name);
    /// The name stays, for the save of a player's controller.
    static void EndLastState(AActor& Actor);

    /// Finds the actor's state in its class's new table. It runs no game code.
    static void RenumberState(AActor& Actor);
    /// After that: leaves a state that is gone for the Auto one, and perhaps starts the state's latent code again.
    static void CatchUpWithClass(AActor& Actor, bool bRestartCode, bool bEnterAutoState);

    /// Null for no state, and for one that a client's build does not have.
    static const FClassState* GetState(const AActor& Actor);
    static bool TicksInStates(const AActor& Actor);
    static void Tick(AActor& Actor, float DeltaSeconds)
    {
        if (Actor.ActorFlow.StateNumber != 0 && TickState(Actor, DeltaSeconds))
        {
            return;
        }
        if (Actor.PrimaryActorTick.bCanEverTick)
        {
            Actor.Tick(DeltaSeconds);
        }
        RunScriptHook(Actor, EScriptHook::Tick, &DeltaSeconds);
    }

    /// Calls the first of the overrides, or what the class itself has in that slot.
    static void Invoke(AActor& Actor, std::span<const FClassState::FOverride> Overrides, EStateSlot Slot,
                       void* const* Arguments, void* Result);

    static TArray<FNamedTimer>& GetTimers(const AActor& Actor) { return const_cast<AActor&>(Actor).ActorTimers; }

private:
    /// Returns false if the state has no Tick.
    static bool TickState(AActor& Actor, float DeltaSeconds);
    static void CountChange(AActor& Actor, const FName& Name);
    static void SetState(AActor& Actor, const FClassState* State);
    static void LeaveState(AActor& Actor, const FName& Next);
    static void Notify(AActor& Actor, EStateSlot Slot, FName Other);
    static void StartStateCode(AActor& Actor);
};
}
