#pragma once

#include <Troupe/Troupe.h>

#include "Scoreboard.generated.h"

/// One player's line of the scoreboard, with the name and the score that every player state has.
UCLASS()
class AArenaPlayerState : public APlayerState
{
    GENERATED_BODY()

public:
    AArenaPlayerState() { NetDormancy = DORM_DormantAll; }

    UPROPERTY(Replicated, VisibleAnywhere, BlueprintReadOnly, Category = "Score")
    int32 Kills = 0;

    UPROPERTY(Replicated, VisibleAnywhere, BlueprintReadOnly, Category = "Score")
    int32 Deaths = 0;

    void AddKill(int32 Bounty);
    void AddDeath();
    /// Starts from nothing, unless its figures are already that round's.
    void EnterRound(int32 NewRound);

private:
    UPROPERTY()
    int32 Round = 0;
};

UCLASS()
class AArenaGameState : public AGameStateBase
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated, VisibleAnywhere, BlueprintReadOnly, Category = "Round")
    int32 Round = 0;

    /// Ready when the round is over.
    UPROPERTY(Replicated, VisibleAnywhere, BlueprintReadOnly, Category = "Round")
    FCooldown RoundClock;

    /// Who won the last round. Each client reads it in its own language.
    UPROPERTY(Replicated, VisibleAnywhere, BlueprintReadOnly, Category = "Round")
    FText Announcement;

    /// The best first. Of equals, whoever joined first.
    TArray<const AArenaPlayerState*> GetRanking() const;
};
