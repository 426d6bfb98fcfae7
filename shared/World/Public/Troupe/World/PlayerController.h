#pragma once

#include <Troupe/World/Controller.h>

#include "PlayerController.generated.h"

namespace Troupe::Internal
{
class FLevelAccess;
}

/// One player. It lasts from login to logout, also while a lost link is being mended. Destroying it kicks the player.
UCLASS()
class APlayerController : public AController
{
    GENERATED_BODY()

public:
    APlayerController();
    explicit APlayerController(const FObjectInitializer& /*ObjectInitializer*/) : APlayerController() {}

    /// The name that the player joined under: its ticket's, or what a guest asked for. Known on the server alone.
    const FString& GetPlayerName() const { return JoinName; }

    /// Where the player looks from, which decides what is relevant: its pawn, or the origin without one.
    virtual void GetPlayerViewPoint(FVector& OutLocation, FRotator& OutRotation) const;

    /// False on the server between AGameModeBase::OnConnectionLost and OnConnectionResumed.
    bool IsConnected() const { return !bConnectionLost; }

    /// Disconnects the player at the end of the tick, telling it why. Safe from any callback.
    void Kick(const FString& Reason);

    bool IsLocalController() const override;

private:
    friend class AGameModeBase;
    friend class Troupe::Internal::FLevelAccess;
    friend class Troupe::Internal::FWorldAccess;

    const APlayerController* GetControllingPlayer() const override { return this; }
    void UnlinkFromFramework() override;

    UPROPERTY(Transient)
    FString JoinName;

    /// The level that the player is in, or was in when it was saved.
    UPROPERTY()
    FString PlayerMapName;

    bool bConnectionLost = false;
};
