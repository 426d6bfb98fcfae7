#pragma once

#include <Troupe/Troupe.h>

#include "HealthComponent.generated.h"

/// Hit points, and the two effects that change them over time. Its actor must be an IDamageable.
UCLASS(Blueprintable)
class UHealthComponent : public UActorComponent
{
    GENERATED_BODY()

public:
    static constexpr int32 DosesPerEffect = 5;
    static constexpr float SecondsPerDose = 1;
    static constexpr float PoisonPerDose = 4;
    static constexpr float RegenerationPerDose = 12;

    UHealthComponent() { SetIsReplicatedByDefault(true); }

    UPROPERTY(Replicated, EditAnywhere, BlueprintReadWrite, Category = "Health", meta = (ClampMin = 1, SaveIfChanged))
    float Max = 100;

    UPROPERTY(Replicated, VisibleAnywhere, BlueprintReadOnly, Category = "Health")
    float Current = 0;

    // The doses to come. A coroutine is not saved, so these are what lets an effect go on after a restart.

    UPROPERTY(Replicated, VisibleAnywhere, BlueprintReadOnly, Category = "Health")
    int32 PoisonDoses = 0;

    UPROPERTY(Replicated, VisibleAnywhere, BlueprintReadOnly, Category = "Health")
    int32 RegenerationDoses = 0;

    UFUNCTION(BlueprintPure, Category = "Health")
    bool IsAlive() const { return Current > 0; }

    /// Returns whether this was the blow that killed, which also ends both effects.
    UFUNCTION(BlueprintCallable, Category = "Health")
    bool Lose(float Amount);

    /// Full health, and no effects.
    UFUNCTION(BlueprintCallable, Category = "Health")
    void Restore();

    /// More poison makes it last longer, and no stronger.
    UFUNCTION(BlueprintCallable, Category = "Health")
    void Poison(APawn* Instigator);

    /// Also cures poison.
    UFUNCTION(BlueprintCallable, Category = "Health")
    void Regenerate();

    void BeginPlay() override;

private:
    FLatent RunPoison();
    FLatent RunRegeneration();
    void EndEffects();

    UPROPERTY(Transient)
    APawn* Poisoner = nullptr;

    FLatentHandle Poisoning;
    FLatentHandle Regenerating;
};
