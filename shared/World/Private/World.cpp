#include <Troupe/World/World.h>

#include "WorldState.h"

#include <Troupe/Core/Error.h>

using namespace Troupe::Internal;

UWorld::UWorld() : State(new FWorldState(*this)) {}

UWorld::~UWorld()
{
    State->Agenda.Close();
    delete State;
}

AActor* UWorld::StartSpawn(const UClass* Class, const UClass& Base, const FVector& Location, const FRotator& Rotation,
                           const FActorSpawnParameters& Parameters)
{
    if (Class == nullptr || !Class->IsChildOf(&Base))
    {
        throw Troupe::FError(
            *("cannot spawn " + (Class != nullptr ? Class->GetName() : "a null class") + " as " + Base.GetName()));
    }
    if (State->bEnding)
    {
        return nullptr;
    }
    AActor& Actor = State->Add(*this, *Class, Parameters.Name);
    Actor.SetActorLocationAndRotation(Location, Rotation);
    Actor.SetOwner(Parameters.Owner);
    return &Actor;
}

AActor* UWorld::FinishSpawn(AActor* Actor, const FVector& Scale)
{
    if (Actor != nullptr)
    {
        Actor->SetActorScale3D(Actor->GetActorScale3D() * Scale);
        State->Finish(*Actor);
    }
    return IsValid(Actor) ? Actor : nullptr;
}

AActor* UWorld::FindActor(FActorId Id) const
{
    const auto Found = State->ActorsById.find(Id);
    return Found != State->ActorsById.end() ? Found->second : nullptr;
}

double UWorld::GetTimeSeconds() const
{
    return State->TimeSeconds;
}

double UWorld::GetServerTimeSeconds() const
{
    const FClientTime* ClientTime = State->Driver != nullptr ? State->Driver->GetClientTime() : nullptr;
    return ClientTime != nullptr ? ClientTime->ServerSeconds : State->TimeSeconds;
}

float UWorld::GetDeltaSeconds() const
{
    return static_cast<float>(State->DeltaSeconds);
}

ENetMode UWorld::GetNetMode() const
{
    return State->Mode;
}

APlayerController* UWorld::GetFirstPlayerController() const
{
    return State->Players.IsEmpty() ? Cast<APlayerController>(FindActor(State->LocalPlayer)) : State->Players[0];
}

AGameModeBase* UWorld::FindGameMode() const
{
    return State->GameMode.Get();
}

AGameStateBase* UWorld::FindGameState() const
{
    return State->GameState.Get();
}

const TArray<AActor*>& Troupe::Internal::GetActors(const UWorld& World)
{
    return FWorldAccess::GetState(World).Actors;
}

const TArray<AActor*>& Troupe::Internal::GetActors(const UWorld& World, const UClass* Class)
{
    FWorldState& State = FWorldAccess::GetState(World);
    return Class == AActor::StaticClass() ? State.Actors : State.ActorsByClass.Get(Class, State.Actors);
}
