#pragma once

#include <Troupe/Troupe.h>

#include "CrowdPawn.generated.h"

/// Centimetres.
inline constexpr float CrowdViewRadius = 5000;

/// Walks along its heading for ever, and bounces off the walls of a square around the origin.
UCLASS()
class ACrowdPawn : public APawn
{
    GENERATED_BODY()

public:
    ACrowdPawn();

    UPROPERTY(Replicated)
    FString PlayerName;

    UPROPERTY(Replicated)
    uint8 Health = 100;

    /// Centimetres per second.
    UPROPERTY(EditAnywhere, Category = "Crowd")
    float Speed = 500;

    /// In degrees. Clients repeat it in every tick, so a lost one does no harm.
    UFUNCTION(Server, Unreliable, WithValidation)
    void ServerSetHeading(float Yaw);

    void EnterSquare(double InHalfSide, int32 Seed);
    void Tick(float DeltaSeconds) override;

private:
    void Face(double Yaw);

    double HalfSide = 0;
    FRandomStream Random;
    FVector Direction;
    /// A heading that is only repeated must not undo a bounce.
    float RequestedYaw = 0;
};
