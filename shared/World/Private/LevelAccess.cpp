#include <Troupe/Internal/LevelAccess.h>

#include "ComponentTree.h"
#include "WorldState.h"

#include <Troupe/Core/Set.h>
#include <Troupe/Internal/SaveAccess.h>

namespace Troupe::Internal
{
namespace
{
/// Another player's pawn goes with that player, whoever owns it.
void ListWithOwned(AActor& Actor, TArray<AActor*>& OutActors)
{
    OutActors.Add(&Actor);
    for (AActor* Owned : FSaveAccess::GetOwnedActors(Actor))
    {
        if (FWorldAccess::GetControllingPlayer(*Owned) == nullptr)
        {
            ListWithOwned(*Owned, OutActors);
        }
    }
}

TArray<AActor*> ListOwnedByPlayers(std::span<APlayerController* const> Players)
{
    TArray<AActor*> Actors;
    for (APlayerController* Player : Players)
    {
        ListWithOwned(*Player, Actors);
        if (Player->GetPawn() != nullptr)
        {
            ListWithOwned(*Player->GetPawn(), Actors);
        }
    }
    return Actors;
}

bool AlwaysTravels(const AActor& Actor)
{
    const UWorld& World = *Actor.GetWorld();
    const auto* Player = Actor.GetOwner<APlayerController>();
    return &Actor == World.GetAuthGameMode() || &Actor == World.GetGameState() || Actor.IsA<APlayerController>() ||
           (Player != nullptr && Player->PlayerState == &Actor);
}

/// Lets the game edit the proposal. Those that always travel may be missing from the answer.
TSet<AActor*> ChooseTravellers(UWorld& World, const TArray<AActor*>& Proposed)
{
    TArray<AActor*> Edited = Proposed;
    if (AGameModeBase* Mode = World.GetAuthGameMode();
        Mode != nullptr &&
        !RunGameCode(*Mode, "GetSeamlessTravelActorList", [&] { Mode->GetSeamlessTravelActorList(false, Edited); }))
    {
        Edited = Proposed;
    }
    TSet<AActor*> Travellers;
    std::ranges::for_each(Edited, [&](AActor* Actor) { Travellers.Add(Actor); });

    TArray<AActor*> LeftBehind;
    for (AActor* Actor : Proposed)
    {
        if (!Travellers.Contains(Actor) && !AlwaysTravels(*Actor))
        {
            ListWithOwned(*Actor, LeftBehind);
        }
    }
    std::ranges::for_each(LeftBehind, [&](AActor* Actor) { Travellers.Remove(Actor); });
    return Travellers;
}

/// Newest first, as when a world ends. `Actors` may grow meanwhile.
void EndAllBut(const TSet<AActor*>& Travellers, const TArray<AActor*>& Actors)
{
    for (int32 Index = Actors.Num(); Index-- > 0;)
    {
        if (AActor& Actor = *Actors[Index]; !Travellers.Contains(&Actor) && !AlwaysTravels(Actor))
        {
            FWorldState::Of(Actor)->Remove(Actor, EEndPlayReason::LevelTransition);
        }
    }
}

void HandleTraveller(APlayerController& Player)
{
    AController* Controller = &Player;
    if (AGameModeBase* Mode = Player.GetWorld()->GetAuthGameMode(); Mode != nullptr && IsValid(&Player))
    {
        RunGameCode(*Mode, "HandleSeamlessTravelPlayer", [&] { Mode->HandleSeamlessTravelPlayer(Controller); });
    }
}
}

void FLevelAccess::RecordName(UWorld& World)
{
    if (AGameModeBase* Mode = World.GetAuthGameMode())
    {
        Mode->RecordedMapName = World.GetMapName();
    }
}

AActor& FLevelAccess::AddActor(UWorld& World, const UClass& Class, const FName& Name)
{
    AActor& Actor = FWorldAccess::GetState(World).Add(World, Class, Name);
    MarkAsPlaced(Actor);
    return Actor;
}

void FLevelAccess::BeginPlay(AActor& Actor)
{
    FWorldState::Of(Actor)->Finish(Actor);
}

void FLevelAccess::NoteEdited(UObject& Object)
{
    if (const auto* Component = Cast<USceneComponent>(&Object))
    {
        FComponentTree::NoteChanged(*Component);
    }
    if (AActor* Actor = Object.IsA<AActor>() ? Cast<AActor>(&Object) : Object.GetTypedOuter<AActor>())
    {
        Actor->ForceNetUpdate();
    }
}

void FLevelAccess::EndLevel(UWorld& World)
{
    FWorldState& State = FWorldAccess::GetState(World);
    const TSet<AActor*> Travellers =
        ChooseTravellers(World, ListOwnedByPlayers({State.Players.begin(), State.Players.end()}));
    EndAllBut(Travellers, State.Actors);
    // An EndPlay may have spawned something, such as loot. That ends too, and can spawn no more.
    State.bEnding = true;
    EndAllBut(Travellers, State.Actors);
    State.bEnding = false;
}

void FLevelAccess::BeginLevel(UWorld& World, std::span<AActor* const> Placed)
{
    FWorldState& State = FWorldAccess::GetState(World);
    RecordName(World);
    State.Finish(Placed);
    if (AGameModeBase* Mode = World.GetAuthGameMode())
    {
        RunGameCode(*Mode, "PostSeamlessTravel", [&] { Mode->PostSeamlessTravel(); });
    }
    // A player gets the new name only now. One whom the hooks above logged out was saved where it stood in the old
    // level.
    for (APlayerController* Player : TArray<APlayerController*>(State.Players))
    {
        HandleTraveller(*Player);
        Player->PlayerMapName = World.GetMapName();
    }
}

void FLevelAccess::Arrive(APlayerController& Player, const FVector& Location)
{
    UWorld& World = *Player.GetWorld();
    const TArray<AActor*> Owned = ListOwnedByPlayers(std::array{&Player});
    EndAllBut(ChooseTravellers(World, Owned), Owned);
    if (AGameModeBase* Mode = World.GetAuthGameMode(); Mode != nullptr && IsValid(&Player))
    {
        const auto Place = [&]
        {
            APawn* Pawn = Player.GetPawn();
            Pawn != nullptr ? void(Pawn->TeleportTo(Location, Pawn->GetActorRotation()))
                            : Mode->RestartPlayerAtTransform(&Player, FTransform(Location));
        };
        RunGameCode(*Mode, "an arrival", Place);
    }
    Player.PlayerMapName = World.GetMapName();
}

void FLevelAccess::CatchUp(APlayerController& Player)
{
    UWorld& World = *Player.GetWorld();
    if (Player.WasRestored() && !Player.PlayerMapName.Equals(World.GetMapName()))
    {
        const TArray<AActor*> Owned = ListOwnedByPlayers(std::array{&Player});
        EndAllBut(ChooseTravellers(World, Owned), Owned);
        HandleTraveller(Player);
    }
    Player.PlayerMapName = World.GetMapName();
}
}

bool UWorld::ServerTravel(const FString& LevelName)
{
    return State->Driver != nullptr && State->Driver->Travel(LevelName);
}

FString UWorld::GetMapName() const
{
    return State->Driver != nullptr ? State->Driver->GetMapName() : FString();
}
