#pragma once

#include "Measures/Histogram.h"

#include <Troupe/Internal/TrafficMeter.h>

// What was measured over some time. Totals add up, across threads and across time, and only the report divides them.

namespace Troupe
{
/// Over the bots that had joined. Whatever varies with time is weighted by how long it held.
struct FBotTotals
{
    double BotSeconds = 0;
    /// Only a client that sends RPCs measures its round trip and its input latency.
    double RoundTripSum = 0;
    uint64 RoundTripSamples = 0;
    FDurationHistogram InputLatencies;

    double VisibleSeconds = 0;
    /// By the ticks that the server really ran, so that a slow one does not seem thrifty.
    double VisibleTicks = 0;
    /// By the ticks that the clock called for, so that a slow server does not seem up to date.
    double MovesDue = 0;
    uint64 Moves = 0;
    double LongestGapSeconds = 0;
    uint64 ServerTicks = 0;
    uint64 MirrorChecks = 0;
    uint64 MirrorMismatches = 0;

    uint64 BytesReceived = 0;
    uint64 BytesSent = 0;
    /// The most that one bot received: on average between two settlements, and in any one second.
    double MostBytesPerSecond = 0;
    double PeakBytesPerSecond = 0;
    std::map<std::string, FClassTraffic> Classes;
    uint64 KernelDrops = 0;

    FDurationHistogram JoinTimes;
    /// Those of the above that were part of a burst, counted from its start.
    FDurationHistogram BurstJoinTimes;
    /// Bots that left because of churn.
    uint64 Churned = 0;
    /// Bots that had joined, and then lost their link or were removed. Each counts once.
    uint64 Dropped = 0;
    uint64 Reconnections = 0;
    /// How many bots failed, by reason.
    std::map<std::string, int32> Failures;

    uint64 Steps = 0;
    double LateSeconds = 0;
    double MaxLateSeconds = 0;
    /// The time of all threads together, and how much of it they did not sleep.
    double ThreadSeconds = 0;
    double BusySeconds = 0;

    FBotTotals& operator+=(const FBotTotals& Other);
    int32 CountFailed() const;
    /// Only if some have failed.
    const std::string& GetCommonestFailure() const;
};

/// As the server's admin port tells it.
struct FServerTotals
{
    /// 0 if it was not asked, or did not answer.
    double Seconds = 0;
    FDurationHistogram TickTimes;
    double Ticks = 0;
    double TicksOverloaded = 0;
    double KernelDrops = 0;
    double UpdatesDeferred = 0;
    double CpuSeconds = 0;
    /// The most at any reading.
    double ResidentBytes = 0;
    double BudgetBytesPerSecond = 0;
    /// Whether the last reading failed.
    bool bSilent = false;

    FServerTotals& operator+=(const FServerTotals& Other);
};

/// A stretch of the run.
struct FSpan
{
    double Seconds = 0;
    /// At its end.
    int32 Playing = 0;
    FBotTotals Bots;
    FServerTotals Server;

    FSpan& operator+=(const FSpan& Next);
};

/// One count of bots, and how it fared.
struct FStage
{
    int32 Count = 0;
    /// Its joining, its warm-up and its window.
    FSpan Whole;
    FSpan Window;
    /// Since the start of the run.
    double WindowStartSeconds = 0;
};
}
