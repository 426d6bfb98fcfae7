#include "Scoreboard.h"

void AArenaPlayerState::AddKill(int32 Bounty)
{
    ++Kills;
    SetScore(GetScore() + Bounty);
    FlushNetDormancy();
}

void AArenaPlayerState::AddDeath()
{
    ++Deaths;
    FlushNetDormancy();
}

void AArenaPlayerState::EnterRound(int32 NewRound)
{
    if (std::exchange(Round, NewRound) != NewRound)
    {
        Kills = 0;
        Deaths = 0;
        SetScore(0);
        FlushNetDormancy();
    }
}

TArray<const AArenaPlayerState*> AArenaGameState::GetRanking() const
{
    TArray<const AArenaPlayerState*> Ranking;
    for (const APlayerState* Player : PlayerArray)
    {
        Ranking.Add(CastChecked<AArenaPlayerState>(Player));
    }
    Ranking.Sort([](const APlayerState& A, const APlayerState& B)
                 { return std::pair(-A.GetScore(), A.GetPlayerId()) < std::pair(-B.GetScore(), B.GetPlayerId()); });
    return Ranking;
}
