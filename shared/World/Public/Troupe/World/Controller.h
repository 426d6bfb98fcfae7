#pragma once

#include <Troupe/World/Actor.h>

#include "Controller.generated.h"

class APawn;
class APlayerState;

/// The will behind a pawn. Only its own player sees it.
UCLASS()
class AController : public AActor
{
    GENERATED_BODY()

public:
    AController();
    explicit AController(const FObjectInitializer& /*ObjectInitializer*/) : AController() {}

    UPROPERTY(ReplicatedUsing = OnRep_PlayerState, BlueprintReadOnly)
    APlayerState* PlayerState = nullptr;

    APawn* GetPawn() const { return ControlledPawn; }
    template <class T>
    T* GetPawn() const
    {
        return Cast<T>(ControlledPawn);
    }

    template <class T>
    T* GetPlayerState() const
    {
        return Cast<T>(PlayerState);
    }

    /// Takes the pawn from whoever had it, and becomes its owner. Does nothing on a client.
    void Possess(APawn* InPawn);
    void UnPossess();

    /// Does it make its decisions in this process? On a server, a player's controller does not.
    virtual bool IsLocalController() const { return HasAuthority(); }

protected:
    virtual void OnPossess(APawn* /*InPawn*/) {}
    virtual void OnUnPossess() {}

    UFUNCTION()
    virtual void OnRep_Pawn() {}

    UFUNCTION()
    virtual void OnRep_PlayerState() {}

private:
    friend class APlayerController;
    friend class Troupe::Internal::FSaveAccess;

    void UnlinkFromFramework() override;

    UPROPERTY(ReplicatedUsing = OnRep_Pawn)
    APawn* ControlledPawn = nullptr;
};
