#pragma once

#include <Troupe/World/PawnMovementComponent.h>

#include "GladiatorMovement.generated.h"

/// The bits of FMoveInput::Buttons.
namespace EArenaButton
{
enum Type : uint32
{
    Run = 1 << 0,
    Fire = 1 << 1,
    Loot = 1 << 2,
    Whirl = 1 << 3,
    Dart = 1 << 4,
    Heal = 1 << 5,
};
}

/// MaxSpeed is the pace of walking.
UCLASS(Blueprintable)
class UGladiatorMovement : public UPawnMovementComponent
{
    GENERATED_BODY()

public:
    UGladiatorMovement() { MaxSpeed = 400; }

    UPROPERTY(Replicated, EditAnywhere, BlueprintReadWrite, Category = "Movement", meta = (SaveIfChanged))
    float RunSpeed = 700;

protected:
    void ProcessInput(const FMoveInput& Input) override;
    float GetMaxSpeed(const FMoveInput& Input) const override;
};
