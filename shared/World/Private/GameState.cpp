#include "WorldState.h"

#include <Troupe/World/ActorIterator.h>

// A client gets the game state and the player states in any order, so each looks for the other.

using Troupe::Internal::FWorldState;

AGameStateBase::AGameStateBase()
{
    bReplicates = true;
    bAlwaysRelevant = true;
    NetPriority = 10;
}

double AGameStateBase::GetServerWorldTimeSeconds() const
{
    return GetWorld() != nullptr ? GetWorld()->GetServerTimeSeconds() : 0;
}

void AGameStateBase::LinkToFramework()
{
    FWorldState::Of(*this)->GameState = this;
    for (APlayerState* Player : TActorRange<APlayerState>(GetWorld()))
    {
        PlayerArray.Add(Player);
    }
}

APlayerState::APlayerState()
{
    bReplicates = true;
    bAlwaysRelevant = true;
}

void APlayerState::LinkToFramework()
{
    if (AGameStateBase* GameState = GetWorld()->GetGameState())
    {
        GameState->PlayerArray.AddUnique(this);
    }
}

void APlayerState::UnlinkFromFramework()
{
    if (AGameStateBase* GameState = GetWorld()->GetGameState())
    {
        GameState->PlayerArray.Remove(this);
    }
}
