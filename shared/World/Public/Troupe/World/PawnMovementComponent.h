#pragma once

#include <Troupe/World/Pawn.h>
#include <Troupe/World/Queries.h>

#include <memory>

#include "PawnMovementComponent.generated.h"

/// What a player or a monster wants for one tick.
USTRUCT()
struct FMoveInput
{
    GENERATED_BODY()

    /// For Troupe's own use. Both are powers of two, so a client can round its input to exactly what the server will
    /// get.
    static constexpr double DirectionStep = 1.0 / 1024;
    static constexpr double FacingStep = 1.0 / 64;

    /// In the world's axes. A size of 1 is full speed, and more counts as 1.
    UPROPERTY(Quantize = DirectionStep)
    FVector Direction;

    UPROPERTY(Quantize = FacingStep)
    FRotator Facing;

    /// A bit for each of the game's buttons that is down.
    UPROPERTY()
    uint32 Buttons = 0;

    /// The server's world time that the player was seeing, for FCollisionQueryParams::RewindTo. SetInput fills it in,
    /// and the server confines it to the last MaxRewindSeconds. 0 stands for the present.
    UPROPERTY()
    double ViewSeconds = 0;
};

/// All that one step hands on to the next.
struct FMoveState
{
    FVector Location;
    FRotator Rotation;
    /// What keeps it moving without any input, such as a shove, in centimetres a second. Walking is not part of it.
    FVector Velocity;
};

namespace Troupe::Internal
{
class FInputQueue;
class FPrediction;

/// One input, for each of `Count` ticks up to `Tick`. The client counts the ticks in which it has something to say.
USTRUCT()
struct FMoveRun
{
    GENERATED_BODY()

    UPROPERTY()
    uint32 Tick = 0;

    UPROPERTY()
    uint8 Count = 0;

    UPROPERTY()
    FMoveInput Input;
};

/// The last input that the server ran, and where the pawn is now, exactly: its actor's location travels rounded.
USTRUCT()
struct FMoveOutcome
{
    GENERATED_BODY()

    UPROPERTY()
    uint32 Tick = 0;

    UPROPERTY()
    FVector Location;

    UPROPERTY()
    FVector Velocity;
};
}

/// Moves its pawn by one input in each tick. A player's client predicts the outcome, and draws the pawn there.
/// docs/gameplay/movement.md is the guide.
UCLASS()
class UPawnMovementComponent : public UActorComponent
{
    GENERATED_BODY()

public:
    UPawnMovementComponent();
    explicit UPawnMovementComponent(const FObjectInitializer& /*ObjectInitializer*/) : UPawnMovementComponent() {}
    ~UPawnMovementComponent() override;

    /// In centimetres a second.
    UPROPERTY(EditAnywhere, Replicated, BlueprintReadWrite, Category = "Movement", meta = (SaveIfChanged))
    float MaxSpeed = 600;

    /// How fast a shove wears off, in centimetres a second squared.
    UPROPERTY(EditAnywhere, Replicated, BlueprintReadWrite, Category = "Movement", meta = (SaveIfChanged))
    float Deceleration = 4000;

    /// The object types that stop it, as in FCollisionQueryParams::ObjectTypes.
    UPROPERTY(EditAnywhere, Replicated, Category = "Movement", meta = (SaveIfChanged))
    uint32 BlockedBy = ECC_TO_BITFIELD(ECC_WorldStatic);

    /// How far back an input's ViewSeconds may lie. It has to cover a round trip and the interpolation delay.
    UPROPERTY(EditAnywhere, Category = "Movement", meta = (SaveIfChanged))
    float MaxRewindSeconds = 0.5f;

    /// Holds until the next call. A button counts for at least one tick, however soon it is let go. Call it on the
    /// player's client, or on the server for a pawn without a player. On anyone else's mirror it does nothing.
    void SetInput(const FMoveInput& Input);

    /// SetInput for a client without the game's code, and so without prediction. Call it when the input changes.
    UFUNCTION(Server, Reliable)
    void ServerSetInput(const FMoveInput& Input);

    /// Shoves the pawn, by adding to FMoveState::Velocity. Does nothing on a client. Throws Troupe::FError if the
    /// change is not finite.
    void AddImpulse(const FVector& VelocityChange);

    /// On the server: the ticks of input that the present player sent and that there was no time to run.
    uint64 GetInputsDropped() const;

    void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTick) override;

protected:
    /// Runs on the server before each step, so it sees each input once and in order. While nobody gives any, it gets
    /// one in each tick with no direction and no buttons.
    virtual void ProcessInput(const FMoveInput& /*Input*/) {}

    /// The server and the predicting client both run these two, the client many times over for one input. What
    /// follows from the arguments is predicted exactly. A replicated property reaches the client late, so a change to
    /// one is followed by a correction.
    virtual float GetMaxSpeed(const FMoveInput& /*Input*/) const { return MaxSpeed; }
    /// This one walks in the plane of X and Y, and turns to the facing's yaw.
    virtual void Step(FMoveState& State, const FMoveInput& Input, float DeltaSeconds) const;

    /// Moves by `Offset`, sliding along what blocks it. The pawn is as large as its root, if that is a
    /// USphereComponent, and otherwise a point. It can always move out of a shape that it is in.
    void Slide(FMoveState& State, const FVector& Offset) const;

private:
    friend class Troupe::Internal::FPrediction;

    /// Each call has the latest four runs, oldest first, so three in a row can be lost.
    UFUNCTION(Server, Unreliable)
    void ServerMove(const Troupe::Internal::FMoveRun& First, const Troupe::Internal::FMoveRun& Second,
                    const Troupe::Internal::FMoveRun& Third, const Troupe::Internal::FMoveRun& Fourth);

    /// It starts afresh for each player.
    Troupe::Internal::FInputQueue& GetQueue();
    bool IsCalledByItsPlayer() const;
    void RunInputs();
    void RunInput(FMoveInput Input, float DeltaSeconds);

    UPROPERTY(Replicated, Transient, Condition = AutonomousOnly)
    Troupe::Internal::FMoveOutcome MoveOutcome;

    FVector MoveVelocity;
    FActorId QueuePlayer{};
    std::unique_ptr<Troupe::Internal::FInputQueue> InputQueue;
    std::unique_ptr<Troupe::Internal::FPrediction> Prediction;
};
