#include "Measures/Totals.h"

#include <algorithm>

namespace Troupe
{
FBotTotals& FBotTotals::operator+=(const FBotTotals& Other)
{
    BotSeconds += Other.BotSeconds;
    RoundTripSum += Other.RoundTripSum;
    RoundTripSamples += Other.RoundTripSamples;
    InputLatencies += Other.InputLatencies;

    VisibleSeconds += Other.VisibleSeconds;
    VisibleTicks += Other.VisibleTicks;
    MovesDue += Other.MovesDue;
    Moves += Other.Moves;
    LongestGapSeconds = std::max(LongestGapSeconds, Other.LongestGapSeconds);
    ServerTicks += Other.ServerTicks;
    MirrorChecks += Other.MirrorChecks;
    MirrorMismatches += Other.MirrorMismatches;

    BytesReceived += Other.BytesReceived;
    BytesSent += Other.BytesSent;
    MostBytesPerSecond = std::max(MostBytesPerSecond, Other.MostBytesPerSecond);
    PeakBytesPerSecond = std::max(PeakBytesPerSecond, Other.PeakBytesPerSecond);
    for (const auto& [Class, Traffic] : Other.Classes)
    {
        FClassTraffic& Sum = Classes[Class];
        Sum.StateBits += Traffic.StateBits;
        Sum.CallBytes += Traffic.CallBytes;
        Sum.Updates += Traffic.Updates;
    }
    KernelDrops += Other.KernelDrops;

    JoinTimes += Other.JoinTimes;
    BurstJoinTimes += Other.BurstJoinTimes;
    Churned += Other.Churned;
    Dropped += Other.Dropped;
    Reconnections += Other.Reconnections;
    for (const auto& [Reason, Bots] : Other.Failures)
    {
        Failures[Reason] += Bots;
    }

    Steps += Other.Steps;
    LateSeconds += Other.LateSeconds;
    MaxLateSeconds = std::max(MaxLateSeconds, Other.MaxLateSeconds);
    ThreadSeconds += Other.ThreadSeconds;
    BusySeconds += Other.BusySeconds;
    return *this;
}

int32 FBotTotals::CountFailed() const
{
    int32 Failed = 0;
    for (const auto& [Reason, Bots] : Failures)
    {
        Failed += Bots;
    }
    return Failed;
}

const std::string& FBotTotals::GetCommonestFailure() const
{
    return std::ranges::max_element(Failures, {}, [](const auto& Entry) { return Entry.second; })->first;
}

FServerTotals& FServerTotals::operator+=(const FServerTotals& Other)
{
    Seconds += Other.Seconds;
    TickTimes += Other.TickTimes;
    Ticks += Other.Ticks;
    TicksOverloaded += Other.TicksOverloaded;
    KernelDrops += Other.KernelDrops;
    UpdatesDeferred += Other.UpdatesDeferred;
    CpuSeconds += Other.CpuSeconds;
    ResidentBytes = std::max(ResidentBytes, Other.ResidentBytes);
    BudgetBytesPerSecond = std::max(BudgetBytesPerSecond, Other.BudgetBytesPerSecond);
    bSilent = Other.bSilent;
    return *this;
}

FSpan& FSpan::operator+=(const FSpan& Next)
{
    Seconds += Next.Seconds;
    Playing = Next.Playing;
    Bots += Next.Bots;
    Server += Next.Server;
    return *this;
}
}
