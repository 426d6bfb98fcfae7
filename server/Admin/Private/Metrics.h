#pragma once

#include <Troupe/Core/Value.h>
#include <Troupe/Server/ServerStats.h>

#include <array>
#include <atomic>
#include <ctime>
#include <mutex>

namespace Troupe
{
/// What /metrics shows. It keeps its own copy of everything, so that it can answer while the tick is stuck.
class FMetrics
{
public:
    FMetrics(std::string InGameName, int32 InBudget) : GameName(std::move(InGameName)), Budget(InBudget) {}

    /// The sample counts only if a tick has run since the last call.
    void Record(const FServerStats& Stats, const FTickSample& Tick);
    void NoteUnauthorized() { ++Unauthorized; }

    /// In Prometheus' text format.
    std::string Render(bool bReady) const;
    /// How long each of the latest ticks took, which a histogram tells only roughly.
    FValue DescribeLatestTicks() const;
    /// The phases of those that came after the given tick, as far as they are kept.
    FValue DescribeLatestPhases(uint64 AfterTick) const;

    /// Durations, by the least of the bounds that they do not exceed. The last count is of those over all of them.
    struct FHistogram
    {
        /// Among them are the steps of 60, 30, 20 and 10 Hz.
        static constexpr std::array Bounds{0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.0167, 0.025,
                                           0.0333, 0.05,    0.075,  0.1,   0.15,  0.25,  0.5,   1.0,    2.5};

        void Add(double Seconds);

        std::array<uint64, Bounds.size() + 1> Counts{};
        double Sum = 0;
    };

private:
    struct FTotals
    {
        FServerStats Stats;
        FHistogram Tick;
        std::array<FHistogram, sizeof(FTickSample) / sizeof(double) - 3> Phases;
        double PollSeconds = 0;
        double SerialSeconds = 0;
        FHistogram RoundTrip;
    };

    FTotals CopyTotals() const;

    const std::string GameName;
    /// Of each client, in bytes per second.
    const int32 Budget;
    const std::time_t StartTime = std::time(nullptr);
    std::atomic<uint64> Unauthorized = 0;
    /// Held only to add to the totals or to copy them.
    mutable std::mutex Mutex;
    FTotals Totals;
    /// Rings, by the count of samples.
    std::array<uint32, 2048> TickMicroseconds{};
    std::array<FTickSample, 512> TickSamples{};
    uint64 Samples = 0;
};
}
