#pragma once

#include <Troupe/Internal/WorldAccess.h>

namespace Troupe::Internal
{
/// How a server takes a world from one level to the next. Games have no use for it.
class FLevelAccess
{
public:
    /// The game mode keeps the name, which is how it gets into a save.
    static const FString& GetRecordedName(const AGameModeBase& Mode) { return Mode.RecordedMapName; }
    static void RecordName(UWorld& World);

    /// Makes an actor that waits for its values, and then for FWorldAccess::StartGame, BeginLevel or BeginPlay.
    static AActor& AddActor(UWorld& World, const UClass& Class, const FName& Name);
    static void BeginPlay(AActor& Actor);
    /// True of those that AddActor made, also after a restore.
    static bool IsPlaced(const AActor& Actor) { return Actor.bActorPlaced; }
    static void MarkAsPlaced(AActor& Actor) { Actor.bActorPlaced = true; }
    /// Has the scene and replication catch up with values that were written straight into an actor or its subobject.
    static void NoteEdited(UObject& Object);

    /// Ends the actors that do not travel.
    static void EndLevel(UWorld& World);
    /// Begins the play of the next level's actors, and hands the players to the game.
    static void BeginLevel(UWorld& World, std::span<AActor* const> Placed);
    /// For a player who is logging in. If it was saved in another level, it travels to this one.
    static void CatchUp(APlayerController& Player);
    /// In place of that, for a player from another zone.
    static void Arrive(APlayerController& Player, const FVector& Location);
};
}
