#pragma once

#include <Troupe/World/PawnMovementComponent.h>

#include <algorithm>
#include <optional>

// What the server and a predicting client have to agree on about inputs.

namespace Troupe::Internal
{
/// Spans of time, in ticks.
struct FMovePace
{
    /// Far below the server's MaxCallsPerSecond, which the game's own RPCs share.
    static constexpr double MaxSendsPerSecond = 60;
    static constexpr double WindowSeconds = 0.25;

    explicit FMovePace(double InTickRate) : TickRate(InTickRate) {}

    int32 ToTicks(double Seconds) const { return static_cast<int32>(Seconds * TickRate + 1e-6); }
    /// A client makes and sends the inputs for so many ticks at a time.
    int32 GetStride() const { return static_cast<int32>(std::ceil(TickRate / MaxSendsPerSecond - 1e-6)); }
    /// How long the server waits for an input, and so the most that a client can make up for at once.
    int32 GetWindow() const { return std::clamp(ToTicks(WindowSeconds), 2, UINT8_MAX); }
    float GetStepSeconds() const { return static_cast<float>(1 / TickRate); }

    double TickRate;
};

/// Finite and in range, whatever it was.
inline FMoveInput Confine(FMoveInput Input)
{
    Input.Direction = Input.Direction.GetClampedToMaxSize(1);
    Input.Facing = Input.Facing.ContainsNaN() ? FRotator() : Input.Facing.GetNormalized();
    return Input;
}

/// Did the step leave the pawn with nothing more to do? Its client then falls silent, and the server does not wait.
inline bool IsAtRest(const FMoveInput& Input, const FMoveState& After)
{
    return Input.Direction.IsZero() && Input.Buttons == 0 && After.Velocity.IsZero();
}

/// An input that is set at one pace and used at another.
class FHeldInput
{
public:
    void Set(const FMoveInput& Input)
    {
        if (const uint32 Pressed = Input.Buttons & ~Current.Buttons; Pressed != 0)
        {
            Press = Press.value_or(Input);
            Press->Buttons |= Pressed;
        }
        Current = Input;
    }

    /// A press is never missed, and comes with the aim and the view of its own moment.
    FMoveInput Take() { return std::exchange(Press, std::nullopt).value_or(Current); }
    double& GetViewSeconds() { return Current.ViewSeconds; }

private:
    FMoveInput Current;
    std::optional<FMoveInput> Press;
};
}
