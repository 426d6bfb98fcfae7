#include "Budget.h"

#include <algorithm>

namespace Troupe
{
namespace
{
using namespace std::chrono_literals;

constexpr double MinRate = 4096;
constexpr double BackOff = 0.7;
constexpr double Recovery = 1.15;
constexpr FDuration MinJudgingInterval = 250ms;
/// A round trip this much longer than the path's shortest means that a queue is building.
constexpr FDuration QueueDelay = 100ms;
constexpr FDuration ShortestPeriod = 15s;
/// A client that has only ever answered slowly must not pass for one that is far away.
constexpr FDuration LongestPath = 400ms;
constexpr int64 MinPacketsForLoss = 16;
}

void FBudget::BeginTick(FTime Now, double TickSeconds, FChannel& Channel)
{
    if (const FDuration Elapsed = Now - JudgedAt; Elapsed >= std::max(MinJudgingInterval, Channel.GetRoundTrip()))
    {
        // With no answer at all there is nothing to judge by, and a blackout is no reason to be slow afterwards.
        if (const std::optional<FDuration> RoundTrip = Channel.TakeShortestRoundTrip())
        {
            const double Used = std::clamp(static_cast<double>(Spent) / ToSeconds(Elapsed), Rate / 2, Rate);
            Rate = std::clamp(IsCongested(Now, *RoundTrip) ? Used * BackOff : Rate * Recovery,
                              std::min(MinRate, MaxRate), MaxRate);
        }
        JudgedAt = Now;
        Spent = 0;
    }
    TurnsAnswered = 0;
    const double PerTick = Rate * TickSeconds;
    Allowance = std::min(Allowance + PerTick, PerTick + MaxMessageBytes);
}

int32 FBudget::NoteOvertaken(uint16 Total)
{
    const int32 More = std::max<int32>(static_cast<int16>(Total - Overtaken), 0);
    Overtaken += More;
    Arrived += More;
    Lost -= More;
    return More;
}

void FBudget::Spend(size_t Bytes)
{
    Spent += Bytes;
    Allowance = std::max(Allowance - static_cast<double>(Bytes), -4.0 * MaxMessageBytes);
}

bool FBudget::IsClientBehind(FTime Now, const FChannel& Channel) const
{
    const std::optional<FTime> SentAt = Channel.FindOldestUnanswered();
    return SentAt && Now - *SentAt > std::min({Shortest[0], Shortest[1], LongestPath}) + QueueDelay;
}

bool FBudget::IsCongested(FTime Now, FDuration RoundTrip)
{
    if (Now >= PeriodEndsAt)
    {
        Shortest = {RoundTrip, Shortest[0]};
        PeriodEndsAt = Now + ShortestPeriod;
    }
    Shortest[0] = std::min(Shortest[0], RoundTrip);

    bool bHeavyLoss = false;
    if (Arrived + Lost >= MinPacketsForLoss)
    {
        bHeavyLoss = 3 * Lost > 2 * Arrived;
        Arrived = Lost = 0;
    }
    return bHeavyLoss || RoundTrip > std::min(Shortest[0], Shortest[1]) + QueueDelay;
}
}
