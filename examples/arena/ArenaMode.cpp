#include "ArenaMode.h"

#include "Gladiator.h"
#include "Rules.h"

#define LOCTEXT_NAMESPACE "Arena"

namespace
{
/// A system, for all that both lives and walks: gladiators and monsters, and no turret.
void PoisonWaders(float /*DeltaSeconds*/, UHealthComponent& Health, const UPawnMovementComponent& Walker)
{
    const FVector Feet = Walker.GetOwner()->GetActorLocation();
    if (!Walker.GetWorld()->OverlapSphere(Feet, 0, {.ObjectTypes = ECC_TO_BITFIELD(ECC_Swamp)}).IsEmpty())
    {
        Health.Poison(nullptr);
    }
}
}

AArenaMode::AArenaMode()
{
    DefaultPawnClass = AGladiator::StaticClass();
    PlayerStateClass = AArenaPlayerState::StaticClass();
    GameStateClass = AArenaGameState::StaticClass();
    AddSystem("PoisonWaders", &PoisonWaders);
}

void AArenaMode::BeginPlay()
{
    Super::BeginPlay();
    GetWorld()->Subscribe(this, &AArenaMode::HearNews);
    if (!WasRestored())
    {
        StartRound();
    }
}

void AArenaMode::PostLogin(APlayerController* NewPlayer)
{
    Super::PostLogin(NewPlayer);
    NewPlayer->GetPlayerState<AArenaPlayerState>()->EnterRound(GetGameState<AArenaGameState>()->Round);
}

// A few players start near the middle, so that they find each other, and a crowd all over the level.
AActor* AArenaMode::ChoosePlayerStart_Implementation(AController* /*Player*/)
{
    TArray<APlayerStart*> Starts;
    for (APlayerStart* Start : TActorRange<APlayerStart>(GetWorld()))
    {
        Starts.Add(Start);
    }
    Starts.StableSort([](const AActor& A, const AActor& B)
                      { return A.GetActorLocation().SizeSquared() < B.GetActorLocation().SizeSquared(); });
    return Starts.IsEmpty() ? nullptr : Starts[Spawns++ % FMath::Min(Starts.Num(), 4 + GetNumPlayers() / 2)];
}

void AArenaMode::ScoreKill(const AFighter& Victim, APawn* Killer)
{
    auto* Loser = Victim.GetPlayerState<AArenaPlayerState>();
    auto* Winner = IsValid(Killer) ? Killer->GetPlayerState<AArenaPlayerState>() : nullptr;
    if (Loser != nullptr)
    {
        Loser->AddDeath();
    }
    if (Winner != nullptr)
    {
        Winner->AddKill(Victim.Bounty);
    }
    if (auto* Gladiator = Cast<AGladiator>(Killer); Gladiator != nullptr && Winner != nullptr && Loser != nullptr)
    {
        Gladiator->ClientNotify(
            FText::Format(LOCTEXT("Defeated", "You defeated {0}"), FText::FromString(Loser->GetPlayerName())));
    }
}

void AArenaMode::StartRound()
{
    AArenaGameState& State = *GetGameState<AArenaGameState>();
    const TArray<const AArenaPlayerState*> Ranking = State.GetRanking();
    State.Announcement = Ranking.IsEmpty() || Ranking[0]->GetScore() == 0
                             ? FText()
                             : FText::Format(LOCTEXT("Won", "{0} won round {1}"),
                                             FText::FromString(Ranking[0]->GetPlayerName()), State.Round);
    if (!State.Announcement.IsEmpty())
    {
        GetWorld()->Publish(FArenaNews{GetWorld()->GetZoneName(), Ranking[0]->GetPlayerName()});
    }
    ++State.Round;
    for (APlayerState* Player : State.PlayerArray)
    {
        CastChecked<AArenaPlayerState>(Player)->EnterRound(State.Round);
    }
    State.RoundClock.Start(this, RoundSeconds);
    GetWorldTimerManager().SetTimerByFunctionName(this, "EndRound", RoundSeconds);
    UE_LOG(LogArena, Log, TEXT("round %d begins in %s"), State.Round, *GetWorld()->GetMapName());
}

void AArenaMode::EndRound()
{
    const int32 Next = Rotation.Find(GetWorld()->GetMapName()) + 1;
    if (Rotation.IsEmpty() || !GetWorld()->GetZoneName().IsEmpty() ||
        !GetWorld()->ServerTravel(Rotation[Next % Rotation.Num()]))
    {
        StartRound();
    }
}

void AArenaMode::GetSeamlessTravelActorList(bool /*bToTransition*/, TArray<AActor*>& ActorList)
{
    ActorList.RemoveAll([](const AActor* Actor) { return Actor->IsA<AStructure>(); });
}

void AArenaMode::PostSeamlessTravel()
{
    StartRound();
}

void AArenaMode::HandleSeamlessTravelPlayer(AController*& Player)
{
    if (auto* Gladiator = Player->GetPawn<AGladiator>())
    {
        Gladiator->Respawn();
    }
    else
    {
        RestartPlayer(Player);
    }
}

void AArenaMode::HearNews(const FArenaNews& News)
{
    if (!News.Zone.Equals(GetWorld()->GetZoneName()))
    {
        for (AGladiator* Gladiator : TActorRange<AGladiator>(GetWorld()))
        {
            Gladiator->ClientNotify(FText::Format(LOCTEXT("WonElsewhere", "{0} won in {1}"),
                                                  FText::FromString(News.Winner), FText::FromString(News.Zone)));
        }
    }
}

void AArenaMode::OnZoneTravelFailed(APlayerController* Player, const FString& Zone, EZoneTravelFailure /*Failure*/,
                                    const FString& /*Reason*/)
{
    if (auto* Gladiator = Player->GetPawn<AGladiator>())
    {
        Gladiator->ClientNotify(
            FText::Format(LOCTEXT("PortalShut", "The way to {0} is shut"), FText::FromString(Zone)));
    }
}

#undef LOCTEXT_NAMESPACE
