#pragma once

#include "MoveInputs.h"

#include <Troupe/Internal/MotionAccess.h>
#include <Troupe/Internal/NetDriver.h>

#include <array>
#include <vector>

namespace Troupe::Internal
{
/// A client's own pawn: makes an input for each tick and sends it, and shows where the inputs that the server has yet
/// to answer will take the pawn. It never writes to the mirror.
class FPrediction
{
public:
    FPrediction(UPawnMovementComponent& InMovement, const FClientTime& InTime, IClientView& InView);

    void SetInput(FMoveInput Input);
    void Tick(double DeltaSeconds);

private:
    struct FPendingStep
    {
        uint32 Tick = 0;
        FMoveInput Input;
        FMoveState After;
    };

    FMoveState GetServerState() const;
    const FMoveState& GetLatest() const { return Pending.empty() ? Confirmed : Pending.back().After; }
    void Reconcile();
    void Replay(const FMoveState& From);
    void Predict(int32 Ticks);

    UPawnMovementComponent& Movement;
    const FClientTime& Time;
    IClientView& View;
    const FMovePace Pace;

    FHeldInput Held;
    /// Oldest first.
    std::array<FMoveRun, 4> LatestRuns;
    uint32 LastTick = 0;
    /// How far it is to the next inputs, from 0 to 1. Frames that come once a tick stay clear of the edge this way.
    double Phase = 0.5;

    FMoveState Confirmed;
    std::vector<FPendingStep> Pending;
    uint8 Teleports = 0;

    /// It is drawn on its way from here to the latest state.
    FPose Previous;
    /// What is left to show of past corrections.
    FVector Error;
};
}
