#pragma once

#include <Troupe/World/Actor.h>

#include "Pawn.generated.h"

class AController;
class APlayerState;

/// An actor that a controller can possess. It replicates by default.
UCLASS()
class APawn : public AActor
{
    GENERATED_BODY()

public:
    APawn();
    explicit APawn(const FObjectInitializer& /*ObjectInitializer*/) : APawn() {}

    /// On a client, null unless the pawn is this client's own.
    AController* GetController() const { return Controller; }
    template <class T>
    T* GetController() const
    {
        return Cast<T>(Controller);
    }

    template <class T = APlayerState>
    T* GetPlayerState() const
    {
        return Cast<T>(PlayerState);
    }

    bool IsLocallyControlled() const;

    /// These run on the server, once the pawn's controller and owner have changed.
    virtual void PossessedBy(AController* /*NewController*/) {}
    virtual void UnPossessed() {}

protected:
    UFUNCTION()
    virtual void OnRep_Controller() {}

    UFUNCTION()
    virtual void OnRep_PlayerState() {}

    UPROPERTY(ReplicatedUsing = OnRep_Controller)
    AController* Controller = nullptr;

private:
    friend class AController;
    friend class Troupe::Internal::FSaveAccess;

    const APlayerController* GetControllingPlayer() const override;
    void UnlinkFromFramework() override;

    UPROPERTY(ReplicatedUsing = OnRep_PlayerState)
    APlayerState* PlayerState = nullptr;
};
