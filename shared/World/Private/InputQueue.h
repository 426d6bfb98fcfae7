#pragma once

#include "MoveInputs.h"

#include <vector>

namespace Troupe::Internal
{
/// Decides which inputs move a pawn on the server, and when.
///
/// Each tick earns one step. A pawn whose input is late waits for it, so that its client's prediction stays right, and
/// catches up with the steps that it saved. A wait that outlasts the window forfeits them. So in N ticks a pawn makes
/// at most N steps plus a window's worth, whatever its client sends.
///
/// A pawn that is coasting, on a shove or in a fall, forfeits none and waits only while it can save. So it also makes
/// at least N steps less a window's worth, and a trickle of inputs cannot hold it in the air.
class FInputQueue
{
public:
    /// Ignores the ticks that it has had already.
    void Accept(FMoveRun Run, FMovePace Pace);
    /// For the steps that have no input of their own.
    void Hold(const FMoveInput& Input);
    void Release() { Held.reset(); }

    /// Returns how many steps to make in this tick: 0, 1 or 2.
    int32 BeginTick(FMovePace Pace, bool bCoasting);
    /// Nothing if there is neither a queued nor a held input.
    std::optional<FMoveInput> Take(float DeltaSeconds);
    void NoteRest() { bWaiting = false; }

    /// Of the last input that was taken.
    uint32 GetTakenTick() const { return TakenTick; }
    uint64 GetDropped() const { return Dropped; }

private:
    /// Removes the oldest tick's input, or several that are the same.
    void Pop(int32 Count);
    void DropDownTo(int32 Limit);
    void DropStandingBacklog(FMovePace Pace);

    std::vector<FMoveRun> Runs;
    /// The ticks in all of them.
    int32 Size = 0;
    uint32 AcceptedTick = 0;
    uint32 TakenTick = 0;
    std::optional<FHeldInput> Held;

    /// Is more input expected?
    bool bWaiting = false;
    int32 TicksWaited = 0;
    int32 StepsSaved = 0;

    int32 SmallestSize = 0;
    int32 TicksWatched = 0;
    uint64 Dropped = 0;
    /// The buttons of dropped inputs go with the next, so that no press is lost.
    uint32 DroppedButtons = 0;
};
}
