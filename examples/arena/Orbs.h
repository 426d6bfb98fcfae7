#pragma once

#include <Troupe/Troupe.h>

#include "Orbs.generated.h"

/// Hurts what it touches, and then needs a moment.
UCLASS()
class UOrbComponent : public USceneComponent
{
    GENERATED_BODY()

public:
    static constexpr float Radius = 25;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Orb", meta = (SaveIfChanged))
    float Damage = 8;

    void StrikeFor(APawn* Wielder);

private:
    FCooldown Recharge;
};

/// Three orbs that circle the pawn which owns them. They are components of this one attached actor, so all that is sent
/// for them is its transform and OrbitRadius: they are that far out, at its yaw plus 0°, 120° and 240°.
UCLASS(Blueprintable)
class AOrbs : public AActor
{
    GENERATED_BODY()

public:
    AOrbs();

    UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Orbs")
    TArray<UOrbComponent*> Orbs;

    UPROPERTY(ReplicatedUsing = SpreadOrbs, Quantize = 1, VisibleAnywhere, BlueprintReadOnly, Category = "Orbs")
    float OrbitRadius = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Orbs", meta = (SaveIfChanged))
    float WhirlSeconds = 3;

protected:
    USTATE(Circling, Auto)
    void Circling_Tick(float DeltaSeconds) { Turn(DeltaSeconds, 120, 150); }

    USTATE(Whirling)
    void Whirling_Tick(float DeltaSeconds) { Turn(DeltaSeconds, 540, 320); }
    FLatent Whirling_Latent();

    /// While their owner is dead.
    USTATE(Stowed)
    void Stowed_BeginState() { OrbitRadius = 0; }

private:
    void Turn(float DeltaSeconds, double DegreesPerSecond, double WantedRadius);

    UFUNCTION()
    void SpreadOrbs();
};
