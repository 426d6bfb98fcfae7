#include <Troupe/World/PlayerStart.h>

#include <Troupe/World/GameModeBase.h>
#include <Troupe/World/World.h>

// Player starts, and the part of the game mode that puts players at them. The mode keeps a list, so that a login does
// not search the world.

void APlayerStart::LinkToFramework()
{
    if (AGameModeBase* Mode = GetWorld()->GetAuthGameMode())
    {
        Mode->ListedStarts.Add(this);
    }
}

void APlayerStart::UnlinkFromFramework()
{
    if (AGameModeBase* Mode = GetWorld()->GetAuthGameMode())
    {
        Mode->ListedStarts.Remove(this);
    }
}

AActor* AGameModeBase::FindPlayerStart_Implementation(AController* Player, const FString& IncomingName)
{
    const FName Tag(IncomingName);
    const auto HasTag = [&](const APlayerStart* Start) { return Start->PlayerStartTag == Tag; };
    const int32 Index = Tag.IsNone() ? INDEX_NONE : ListedStarts.IndexOfByPredicate(HasTag);
    return Index != INDEX_NONE ? ListedStarts[Index] : ChoosePlayerStart(Player);
}

AActor* AGameModeBase::ChoosePlayerStart_Implementation(AController* /*Player*/)
{
    return ListedStarts.IsEmpty() ? nullptr : ListedStarts[static_cast<int32>(StartsChosen++ % ListedStarts.Num())];
}

void AGameModeBase::RestartPlayer(AController* NewPlayer)
{
    if (NeedsPawn(NewPlayer))
    {
        RestartPlayerAtPlayerStart(NewPlayer, FindPlayerStart(NewPlayer));
    }
}

void AGameModeBase::RestartPlayerAtPlayerStart(AController* NewPlayer, AActor* StartSpot)
{
    RestartPlayerAtTransform(NewPlayer, StartSpot != nullptr
                                            ? FTransform(StartSpot->GetActorRotation(), StartSpot->GetActorLocation())
                                            : FTransform());
}

void AGameModeBase::RestartPlayerAtTransform(AController* NewPlayer, const FTransform& SpawnTransform)
{
    if (NeedsPawn(NewPlayer))
    {
        NewPlayer->Possess(GetWorld()->SpawnActor<APawn>(DefaultPawnClass, SpawnTransform));
    }
}

bool AGameModeBase::NeedsPawn(const AController* Player) const
{
    return Player != nullptr && !Player->IsActorBeingDestroyed() && Player->GetPawn() == nullptr &&
           DefaultPawnClass != nullptr;
}

void AGameModeBase::HandleSeamlessTravelPlayer(AController*& Player)
{
    if (Player->GetPawn() == nullptr)
    {
        return RestartPlayer(Player);
    }
    const AActor* Start = FindPlayerStart(Player);
    if (APawn* Pawn = Player->GetPawn())
    {
        Pawn->TeleportTo(Start != nullptr ? Start->GetActorLocation() : FVector(),
                         Start != nullptr ? Start->GetActorRotation() : FRotator());
    }
}
