#include "Prediction.h"

namespace Troupe::Internal
{
namespace
{
/// With this much unanswered, the pawn stays where it is until the server is heard from.
constexpr double MaxPredictedSeconds = 2;
/// A correction is spread out, and falls to about a third in this time.
constexpr double CorrectionSeconds = 0.1;
/// What locations are rounded to on the wire. Obstacles are too, so a smaller error is mended without being counted.
constexpr double LocationStep = 1;
/// Covers the rounding of rotations, and machines whose arithmetic differs in the last place.
constexpr double StateTolerance = 0.01;

bool MoveAlike(const FMoveState& A, const FMoveState& B, double Tolerance)
{
    return A.Location.Equals(B.Location, Tolerance) && A.Velocity.Equals(B.Velocity, Tolerance);
}

FMoveInput RoundAsSent(FMoveInput Input)
{
    const auto Round = [](double Step, auto&... Values) { ((Values = std::round(Values / Step) * Step), ...); };
    Round(FMoveInput::DirectionStep, Input.Direction.X, Input.Direction.Y, Input.Direction.Z);
    Round(FMoveInput::FacingStep, Input.Facing.Pitch, Input.Facing.Yaw, Input.Facing.Roll);
    return Input;
}
}

FPrediction::FPrediction(UPawnMovementComponent& InMovement, const FClientTime& InTime, IClientView& InView)
    : Movement(InMovement), Time(InTime), View(InView), Pace(Time.TickRate), Confirmed(GetServerState()),
      Teleports(FMotionAccess::GetTeleports(*Movement.GetOwner())), Previous{Confirmed.Location, Confirmed.Rotation}
{
    LatestRuns.back().Input.Facing = Confirmed.Rotation;
}

void FPrediction::SetInput(FMoveInput Input)
{
    Input.ViewSeconds = Time.ViewSeconds;
    Held.Set(RoundAsSent(Confine(Input)));
}

void FPrediction::Tick(double DeltaSeconds)
{
    Reconcile();
    Phase += DeltaSeconds * Pace.TickRate / Pace.GetStride();
    if (const double Strides = std::floor(Phase); Strides >= 1)
    {
        Phase -= Strides;
        Predict(static_cast<int32>(std::min<double>(Strides * Pace.GetStride(), Pace.GetWindow())));
        if (!Pending.empty())
        {
            Movement.ServerMove(LatestRuns[0], LatestRuns[1], LatestRuns[2], LatestRuns[3]);
        }
    }
    Held.GetViewSeconds() = Time.ViewSeconds;

    Error *= std::exp(-DeltaSeconds / CorrectionSeconds);
    FPose Pose = FPose::Blend(Previous, {GetLatest().Location, GetLatest().Rotation}, Phase);
    Pose.Location += Error;
    View.ShowPrediction(Movement.GetOwner()->GetActorId(), Pose);
}

FMoveState FPrediction::GetServerState() const
{
    // The game may have moved the pawn later in the tick than its component did.
    const FPose Mirror = FPose::Of(*Movement.GetOwner());
    const FMoveOutcome& Outcome = Movement.MoveOutcome;
    const bool bCurrent = Outcome.Location.Equals(Mirror.Location, LocationStep);
    return {bCurrent ? Outcome.Location : Mirror.Location, Mirror.Rotation, Outcome.Velocity};
}

void FPrediction::Reconcile()
{
    const uint32 Answered = Movement.MoveOutcome.Tick;
    const auto Unanswered = std::ranges::upper_bound(Pending, Answered, {}, &FPendingStep::Tick);
    Confirmed = Unanswered != Pending.begin() ? std::prev(Unanswered)->After : Confirmed;
    Pending.erase(Pending.begin(), Unanswered);
    // A player who resumes goes on counting from where it was.
    LastTick = std::max(LastTick, Answered);

    const FMoveState Actual = GetServerState();
    const uint8 ActualTeleports = FMotionAccess::GetTeleports(*Movement.GetOwner());
    if (std::exchange(Teleports, ActualTeleports) != ActualTeleports)
    {
        Replay(Actual);
        Previous = {GetLatest().Location, GetLatest().Rotation};
        Error = {};
    }
    else if (!MoveAlike(Confirmed, Actual, StateTolerance) ||
             !Confirmed.Rotation.Equals(Actual.Rotation, StateTolerance))
    {
        if (!MoveAlike(Confirmed, Actual, LocationStep))
        {
            View.CountCorrection();
        }
        const FVector Expected = GetLatest().Location;
        Replay(Actual);
        Previous.Location += GetLatest().Location - Expected;
        Error -= GetLatest().Location - Expected;
    }
}

void FPrediction::Replay(const FMoveState& From)
{
    FMoveState State = Confirmed = From;
    for (FPendingStep& Each : Pending)
    {
        Movement.Step(State, Each.Input, Pace.GetStepSeconds());
        Each.After = State;
    }
}

void FPrediction::Predict(int32 Ticks)
{
    FMoveState State = GetLatest();
    Previous = {State.Location, State.Rotation};
    if (std::ssize(Pending) >= Pace.ToTicks(MaxPredictedSeconds))
    {
        return;
    }
    const FMoveInput Sent = Held.Take();
    const FMoveInput& Last = LatestRuns.back().Input;
    if (IsAtRest(Last, State) && IsAtRest(Sent, State) && Sent.Facing == Last.Facing)
    {
        return;
    }

    LastTick += Ticks;
    std::shift_left(LatestRuns.begin(), LatestRuns.end(), 1);
    LatestRuns.back() = {LastTick, static_cast<uint8>(Ticks), Sent};
    const FMoveInput Input = Confine(Sent);
    for (int32 Left = Ticks; Left > 0; --Left)
    {
        if (Left == Pace.GetStride())
        {
            Previous = {State.Location, State.Rotation};
        }
        Movement.Step(State, Input, Pace.GetStepSeconds());
        Pending.push_back({LastTick - Left + 1, Input, State});
    }
}
}
