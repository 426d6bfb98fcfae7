#pragma once

#include <Troupe/World/Actor.h>

#include "PlayerState.generated.h"

/// What every client knows of one player. It is always relevant, so N players cost N² mirrors: a large world sets
/// `PlayerStateClass` to null, or derives a class with less reach.
UCLASS()
class APlayerState : public AActor
{
    GENERATED_BODY()

public:
    APlayerState();
    explicit APlayerState(const FObjectInitializer& /*ObjectInitializer*/) : APlayerState() {}

    const FString& GetPlayerName() const { return PlayerNamePrivate; }
    void SetPlayerName(const FString& NewName) { PlayerNamePrivate = NewName; }
    /// Counts the logins of this run of the server, from 1.
    int32 GetPlayerId() const { return PlayerIdPrivate; }
    float GetScore() const { return ScorePrivate; }
    void SetScore(float NewScore) { ScorePrivate = NewScore; }

protected:
    UFUNCTION()
    virtual void OnRep_PlayerName() {}

    UFUNCTION()
    virtual void OnRep_Score() {}

private:
    friend class AGameModeBase;
    friend class Troupe::Internal::FWorldAccess;

    void LinkToFramework() override;
    void UnlinkFromFramework() override;

    // The suffix leaves the plain names to a game's own properties.

    UPROPERTY(ReplicatedUsing = OnRep_PlayerName)
    FString PlayerNamePrivate;

    UPROPERTY(Replicated, Transient)
    int32 PlayerIdPrivate = 0;

    UPROPERTY(ReplicatedUsing = OnRep_Score)
    float ScorePrivate = 0;
};
