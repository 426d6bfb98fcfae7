#pragma once

#include "Damageable.h"
#include "HealthComponent.h"
#include "Items.h"

#include "Fighter.generated.h"

/// What players and monsters share: they take damage, die, drop something and come back. It is the same pawn that comes
/// back, so it keeps what it carried.
UCLASS(Abstract)
class AFighter : public APawn, public IDamageable
{
    GENERATED_BODY()

public:
    AFighter();

    UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Fighter")
    UHealthComponent* Health = nullptr;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Fighter", meta = (ClampMin = 1, SaveIfChanged))
    float RespawnSeconds = 3;

    /// What its killer scores.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Fighter", meta = (SaveIfChanged))
    int32 Bounty = 3;

    /// Left where it dies.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Fighter", meta = (SaveIfChanged))
    FItemStack Drop{UScrap::StaticClass(), 2};

    UFUNCTION(Stateful)
    void TakeDamage(float Amount, APawn* Instigator) override;

    /// Alive and in full health. An override moves it to where it starts.
    UFUNCTION(BlueprintCallable, Category = "Fighter")
    virtual void Respawn();

protected:
    virtual void TakeDamage_Implementation(float Amount, APawn* Instigator);

    USTATE(Idle, Auto)

    USTATE(Dead)
    void Dead_BeginState(FName Previous);
    void Dead_EndState();
    void Dead_TakeDamage(float /*Amount*/, APawn* /*Instigator*/) {}
    FLatent Dead_Latent();

    UPROPERTY(VisibleAnywhere, Category = "Fighter")
    USphereComponent* Body = nullptr;
};
