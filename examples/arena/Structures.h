#pragma once

#include "Damageable.h"
#include "HealthComponent.h"
#include "Items.h"

#include "Structures.generated.h"

/// Something that a player crafts, and then owns. It is a cube of 1 m, times its scale.
UCLASS(Abstract, Blueprintable)
class AStructure : public AActor, public IDamageable
{
    GENERATED_BODY()

public:
    AStructure();

    UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Transient, Category = "Structure")
    TArray<FItemStack> Cost;

    UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Structure")
    UHealthComponent* Health = nullptr;

    void TakeDamage(float Amount, APawn* Instigator) override;
};

UCLASS()
class ABarricade : public AStructure
{
    GENERATED_BODY()

public:
    ABarricade();
};

/// Shoots at every pawn but its owner.
UCLASS()
class ATurret : public AStructure
{
    GENERATED_BODY()

public:
    ATurret();

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Turret", meta = (SaveIfChanged))
    float Range = 900;

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Turret", meta = (ClampMin = 0.1, SaveIfChanged))
    float SecondsPerShot = 0.8f;

    /// The barrel's. The base stays as it was built, since players predict their way around it.
    UPROPERTY(Replicated, Quantize = 1, VisibleAnywhere, BlueprintReadOnly, Category = "Turret")
    float AimYaw = 0;

protected:
    void BeginPlay() override;

private:
    void Shoot();

    FTimerHandle ShotTimer;
};
