#pragma once

#include "Measures/Totals.h"

#include <Troupe/Client/Client.h>

namespace Troupe
{
/// Turns one client's running counts into totals, from its join on. It does nothing between samples.
class FBotGauge
{
public:
    FBotGauge(const FClient& Client, FTime JoinedAt);

    /// Adds what happened since the last sample.
    void Sample(FClient& Client, FTime Time, FBotTotals& OutTotals);
    /// A sample that leaves nothing for later, which costs a system call.
    void Settle(FClient& Client, FTime Time, FBotTotals& OutTotals);

private:
    /// How much had been received by some time.
    struct FMark
    {
        FTime Time;
        uint64 Bytes = 0;
    };

    void SampleMirrors(FClient& Client, double Seconds, FBotTotals& OutTotals);
    void CountKernelDrops(const FClient& Client, FBotTotals& OutTotals);
    double GetBytesPerSecondSince(const FMark& Mark) const;

    FTime SampledAt;
    uint32 SampledTick;
    FClientStats SampledStats;
    uint64 KernelDrops = 0;
    /// Since a sample last found the server at a new tick.
    double SilentSeconds = 0;
    FMark LastSecond;
    std::optional<FMark> LastSettlement;
};
}
