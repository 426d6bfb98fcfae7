#pragma once

#include "Fighter.h"

#include <Troupe/World/PawnMovementComponent.h>

#include "Monster.generated.h"

/// Roams around where the level put it, and goes for gladiators that it sees. Each state's latent code is its mind.
UCLASS(Blueprintable)
class AMonster : public AFighter
{
    GENERATED_BODY()

public:
    AMonster();

    UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Monster")
    UPawnMovementComponent* Movement = nullptr;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Monster", meta = (SaveIfChanged))
    float NoticeDistance = 700;

    /// It gives up a chase this far from home.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Monster", meta = (SaveIfChanged))
    float LeashDistance = 1500;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Monster", meta = (SaveIfChanged))
    float BiteDamage = 15;

    void Respawn() override;

protected:
    static constexpr double BiteReach = 140;

    void BeginPlay() override;
    /// Whatever state it leaves, it stops walking.
    void EndState(FName NextState) override;

    /// A bite has landed.
    UFUNCTION(BlueprintNativeEvent, Category = "Monster")
    void Wound(AFighter* Victim);

    USTATE(Idle)
    void Idle_TakeDamage(float Amount, APawn* Instigator);
    FLatent Idle_Latent();

    USTATE(Chase)
    FLatent Chase_Latent();

    USTATE(Bite)
    FLatent Bite_Latent();

    UPROPERTY(Transient, VisibleAnywhere, BlueprintReadWrite, Category = "Monster")
    AFighter* Prey = nullptr;

private:
    void WalkTowards(const FVector& Goal, double Pace);
    bool IsPreyWithin(double Distance, const FVector& Place) const;

    UPROPERTY()
    FVector Home;

    FRandomStream Random;
};
