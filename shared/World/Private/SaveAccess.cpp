#include <Troupe/Internal/SaveAccess.h>

#include "WorldState.h"

namespace Troupe::Internal
{
uint64 FSaveAccess::MakeId(UWorld& World)
{
    return ++FWorldAccess::GetState(World).LastActorId;
}

void FSaveAccess::SetTimeSeconds(UWorld& World, double Seconds)
{
    FWorldAccess::GetState(World).TimeSeconds = Seconds;
}

void FSaveAccess::SetToggled(FTickFunction& Tick, bool bToggled)
{
    Tick.bStarted = true;
    Tick.bEnabled = Tick.bStartWithTickEnabled != bToggled;
}

AActor& FSaveAccess::AddActor(UWorld& World, const UClass& Class, const FName& Name, FActorId Id, double LifeSpan)
{
    FWorldState& State = FWorldAccess::GetState(World);
    AActor& Actor = State.Add(World, Class, Name, Id);
    Actor.bRestored = true;
    // The save outranks a state that the constructor chose.
    Actor.ActorFlow.Phase = EStatePhase::Unstarted;
    State.SetLifeSpan(Actor, LifeSpan);
    return Actor;
}

void FSaveAccess::Appoint(AActor& Actor)
{
    if (auto* Mode = Cast<AGameModeBase>(&Actor))
    {
        FWorldState::Of(Actor)->GameMode = Mode;
    }
    if (auto* GameState = Cast<AGameStateBase>(&Actor))
    {
        FWorldState::Of(Actor)->GameState = GameState;
    }
}

void FSaveAccess::Relink(AActor& Actor)
{
    FWorldState::Of(Actor)->Scene.Relink(Actor);
    if (AActor* Owner = std::exchange(Actor.Owner, nullptr); Owner != nullptr && !Owner->IsOwnedBy(&Actor))
    {
        Actor.SetOwner(Owner);
    }
    if (auto* Pawn = Cast<APawn>(&Actor);
        Pawn != nullptr && Pawn->Controller != nullptr && Pawn->Controller->GetPawn() != Pawn)
    {
        Pawn->Controller = nullptr;
        Pawn->PlayerState = nullptr;
    }
    if (auto* Controller = Cast<AController>(&Actor);
        Controller != nullptr && Controller->GetPawn() != nullptr && Controller->GetPawn()->Controller != Controller)
    {
        Controller->ControlledPawn = nullptr;
    }
}

void FSaveAccess::SharePlayerState(AController& Controller)
{
    Controller.GetPawn()->PlayerState = Controller.PlayerState;
}

void FSaveAccess::PutAway(AActor& Actor)
{
    FWorldState::Of(Actor)->Remove(Actor, EEndPlayReason::RemovedFromWorld);
}
}
