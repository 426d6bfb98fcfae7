#include <Troupe/Internal/WorldAccess.h>

#include "WorldGarbage.h"
#include "WorldState.h"

#include <Troupe/Internal/Prefetch.h>

namespace Troupe::Internal
{
TRoot<UWorld> FWorldAccess::Create(ENetMode Mode, INetDriver* Driver)
{
    TRoot<UWorld> World(static_cast<UWorld*>(FObjects::Make(*UWorld::StaticClass(), nullptr, "World")));
    World->State->Mode = Mode;
    World->State->Driver = Driver;
    return World;
}

void FWorldAccess::StartGame(UWorld& World, UClass* GameModeClass, std::span<AActor* const> Restored)
{
    FWorldState& State = *World.State;
    if (!State.GameMode.IsValid())
    {
        State.GameMode = World.SpawnActorDeferred<AGameModeBase>(GameModeClass, FTransform());
    }
    AGameModeBase& Mode = *State.GameMode;
    if (Mode.GameStateClass != nullptr && !State.GameState.IsValid())
    {
        World.SpawnActor(Mode.GameStateClass);
    }

    // As in a new world, the game state begins play first and the mode next, whatever the order of the rest.
    std::vector<AActor*> Actors{&Mode};
    if (State.GameState.IsValid())
    {
        Actors.insert(Actors.begin(), State.GameState.Get());
    }
    Actors.insert(Actors.end(), Restored.begin(), Restored.end());
    State.Finish(Actors);
}

void FWorldAccess::SetLastActorId(UWorld& World, uint64 Id)
{
    World.State->LastActorId = Id;
}

void FWorldAccess::Tick(UWorld& World, double DeltaSeconds)
{
    World.State->Tick(DeltaSeconds);
}

void FWorldAccess::CollectGarbage(UWorld& World, bool bNow)
{
    FWorldGarbage::Collect(World, bNow);
}

void FWorldAccess::EndPlay(UWorld& World)
{
    FWorldState& State = *World.State;
    State.bEnding = true;
    // The players go first, so that Logout finds the world whole, their pawns and player states included.
    for (APlayerController* Player : TArray<APlayerController*>(State.Players))
    {
        State.Remove(*Player, EEndPlayReason::Quit);
    }
    for (int32 Index = State.Actors.Num() - 1; Index >= 0; --Index)
    {
        State.Remove(*State.Actors[Index], EEndPlayReason::Quit);
    }
    State.Agenda.Close();
}

void FWorldAccess::TakeChangedActors(UWorld& World, TArray<AActor*>& OutActors)
{
    OutActors.Reset();
    std::swap(OutActors, World.State->ChangedActors);
    for (AActor* Actor : OutActors)
    {
        Actor->bNetDriverTold = false;
    }
}

void FWorldAccess::ResetDriverHandles(UWorld& World)
{
    for (AActor* Actor : World.State->Actors)
    {
        Actor->NetDriverHandle = 0;
        World.State->NoteChanged(*Actor);
    }
}

void FWorldAccess::PrefetchFindActor(const UWorld& World, FActorId Id)
{
    PrefetchKey(World.State->ActorsById, Id);
}

const APlayerController* FWorldAccess::GetOwningPlayer(const AActor& Actor)
{
    const AActor* Link = &Actor;
    while (Link != nullptr && Link->GetControllingPlayer() != Link)
    {
        Link = Link->Owner;
    }
    return static_cast<const APlayerController*>(Link);
}

const AActor& FWorldAccess::GetRelevancySource(const AActor& Actor)
{
    const AActor* Source = &Actor;
    while (Source->GetRelevancyParent() != nullptr && !Source->GetClass()->GetSpec().bOverridesRelevancy)
    {
        Source = Source->GetRelevancyParent();
    }
    return *Source;
}

UActorComponent* FWorldAccess::FindComponent(const AActor& Actor, uint32 NetId)
{
    for (UActorComponent* Component : Actor.OwnedComponents)
    {
        if (Component->ComponentNetId == NetId && NetId != 0)
        {
            return Component;
        }
    }
    return nullptr;
}

void FWorldAccess::SetLocalPlayer(UWorld& World, FActorId Controller)
{
    World.State->LocalPlayer = Controller;
}

AActor& FWorldAccess::SpawnMirror(UWorld& World, const UClass& Class, FActorId Id)
{
    AActor& Mirror = World.State->Add(World, Class, NAME_None, Id);
    Mirror.bMirror = true;
    return Mirror;
}

void FWorldAccess::FinishMirror(AActor& Mirror)
{
    FWorldState& State = *FWorldState::Of(Mirror);
    State.Finish(Mirror);
    // A copy, since one's BeginPlay may destroy another that is the client's own.
    for (UActorComponent* Component : TArray<UActorComponent*>(Mirror.OwnedComponents))
    {
        State.BeginPlay(*Component);
    }
}

void FWorldAccess::RemoveMirror(AActor& Mirror, EEndPlayReason::Type Reason)
{
    FWorldState::Of(Mirror)->Remove(Mirror, Reason);
}

UActorComponent& FWorldAccess::AddMirrorComponent(AActor& Mirror, const UClass& Class, const FName& Name, uint32 NetId)
{
    const int32 Index = Mirror.OwnedComponents.IndexOfByPredicate(
        [&](const UActorComponent* Each)
        { return Each->ComponentNetId == 0 && Each->GetFName() == Name && Each->IsA(&Class); });
    UActorComponent& Component =
        Index != INDEX_NONE
            ? *Mirror.OwnedComponents[Index]
            : static_cast<UActorComponent&>(*NewObject(&Mirror, &Class, *UActorComponent::StaticClass(), Name, true));
    Component.ComponentNetId = NetId;
    Component.bReplicates = true;
    if (!std::exchange(Component.bRegistered, true))
    {
        Mirror.OwnedComponents.Add(&Component);
    }
    return Component;
}

void FWorldAccess::RemoveUnclaimedComponents(AActor& Mirror)
{
    for (UActorComponent* Component : TArray<UActorComponent*>(Mirror.OwnedComponents))
    {
        if (Component->bReplicates && Component->ComponentNetId == 0)
        {
            RemoveMirrorComponent(*Component);
        }
    }
}

void FWorldAccess::RemoveMirrorComponent(UActorComponent& Component)
{
    FWorldState::Remove(Component, EEndPlayReason::Destroyed);
}
}
