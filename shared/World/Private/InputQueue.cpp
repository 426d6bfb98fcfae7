#include "InputQueue.h"

namespace Troupe::Internal
{
namespace
{
/// A backlog is a buffer against jitter. What it keeps beyond this much for a whole second is only delay.
constexpr double MaxStandingSeconds = 0.1;
}

void FInputQueue::Accept(FMoveRun Run, FMovePace Pace)
{
    if (Run.Tick <= AcceptedTick || Run.Count == 0)
    {
        return;
    }
    Run.Count = static_cast<uint8>(std::min<uint32>(Run.Count, Run.Tick - AcceptedTick));
    AcceptedTick = Run.Tick;
    Runs.push_back(Run);
    Size += Run.Count;
    DropDownTo(Pace.GetWindow() + StepsSaved);
    Release();
}

void FInputQueue::Hold(const FMoveInput& Input)
{
    (Held ? *Held : Held.emplace()).Set(Input);
}

int32 FInputQueue::BeginTick(FMovePace Pace, bool bCoasting)
{
    DropStandingBacklog(Pace);
    if (Size > 0)
    {
        const bool bCatchUp = StepsSaved > 0 && Size > 1 + Pace.GetStride();
        StepsSaved -= bCatchUp ? 1 : 0;
        TicksWaited = 0;
        return bCatchUp ? 2 : 1;
    }
    bWaiting = bWaiting && ++TicksWaited <= Pace.GetWindow();
    if (bWaiting && (!bCoasting || StepsSaved < Pace.GetWindow()))
    {
        StepsSaved = std::min(StepsSaved + 1, Pace.GetWindow());
        return 0;
    }
    StepsSaved = bCoasting ? StepsSaved : 0;
    return 1;
}

std::optional<FMoveInput> FInputQueue::Take(float DeltaSeconds)
{
    if (Size > 0)
    {
        FMoveInput Input = Runs.front().Input;
        Input.Buttons |= std::exchange(DroppedButtons, 0);
        TakenTick = Runs.front().Tick - Runs.front().Count + 1;
        bWaiting = true;
        Pop(1);
        return Input;
    }
    if (!Held)
    {
        return std::nullopt;
    }
    const FMoveInput Input = Held->Take();
    // Its player's view moves on too.
    Held->GetViewSeconds() += Held->GetViewSeconds() > 0 ? DeltaSeconds : 0;
    return Input;
}

void FInputQueue::Pop(int32 Count)
{
    Size -= Count;
    Runs.front().Count -= static_cast<uint8>(Count);
    if (Runs.front().Count == 0)
    {
        Runs.erase(Runs.begin());
    }
}

void FInputQueue::DropDownTo(int32 Limit)
{
    while (Size > Limit)
    {
        const int32 Count = std::min<int32>(Size - Limit, Runs.front().Count);
        Dropped += Count;
        DroppedButtons |= Runs.front().Input.Buttons;
        Pop(Count);
    }
}

void FInputQueue::DropStandingBacklog(FMovePace Pace)
{
    SmallestSize = std::min(SmallestSize, Size);
    if (++TicksWatched < Pace.ToTicks(1))
    {
        return;
    }
    DropDownTo(Size - SmallestSize + 1 + std::max(1, Pace.ToTicks(MaxStandingSeconds)));
    SmallestSize = INT32_MAX;
    TicksWatched = 0;
}
}
