#include "Bots/BotGauge.h"

#include <Troupe/Internal/ClientAccess.h>

#include <algorithm>

namespace Troupe
{
FBotGauge::FBotGauge(const FClient& Client, FTime JoinedAt)
    : SampledAt(JoinedAt), SampledTick(Client.GetServerTick()), LastSecond{JoinedAt, Client.GetStats().BytesReceived}
{
}

void FBotGauge::Sample(FClient& Client, FTime Time, FBotTotals& OutTotals)
{
    const FClientStats Before = std::exchange(SampledStats, Client.GetStats());
    const double Seconds = ToSeconds(Time - std::exchange(SampledAt, Time));

    OutTotals.BotSeconds += Seconds;
    OutTotals.Moves += SampledStats.Moves - Before.Moves;
    OutTotals.MirrorChecks += SampledStats.MirrorChecks - Before.MirrorChecks;
    OutTotals.MirrorMismatches += SampledStats.MirrorMismatches - Before.MirrorMismatches;
    OutTotals.BytesReceived += SampledStats.BytesReceived - Before.BytesReceived;
    OutTotals.BytesSent += SampledStats.BytesSent - Before.BytesSent;
    OutTotals.Reconnections += SampledStats.Reconnections - Before.Reconnections;
    OutTotals.RoundTripSum += SampledStats.RoundTripSeconds;
    OutTotals.RoundTripSamples += SampledStats.RoundTripSeconds > 0 ? 1 : 0;
    FClientAccess::TakeInputLatencies(Client, [&](FDuration Latency) { OutTotals.InputLatencies.Add(Latency); });
    SampleMirrors(Client, Seconds, OutTotals);

    if (Time - LastSecond.Time >= std::chrono::seconds(1))
    {
        OutTotals.PeakBytesPerSecond = std::max(OutTotals.PeakBytesPerSecond, GetBytesPerSecondSince(LastSecond));
        LastSecond = {Time, SampledStats.BytesReceived};
        CountKernelDrops(Client, OutTotals);
    }
}

void FBotGauge::Settle(FClient& Client, FTime Time, FBotTotals& OutTotals)
{
    Sample(Client, Time, OutTotals);
    CountKernelDrops(Client, OutTotals);
    if (LastSettlement && Time > LastSettlement->Time)
    {
        OutTotals.MostBytesPerSecond = std::max(OutTotals.MostBytesPerSecond, GetBytesPerSecondSince(*LastSettlement));
    }
    LastSettlement = {Time, SampledStats.BytesReceived};
}

void FBotGauge::SampleMirrors(FClient& Client, double Seconds, FBotTotals& OutTotals)
{
    const uint32 Tick = Client.GetServerTick();
    // A server that restarted counts from the beginning again.
    const uint32 Ticks = Tick - std::min(std::exchange(SampledTick, Tick), Tick);
    const FMotionSurvey Motion = FClientAccess::TakeMotionSurvey(Client);

    OutTotals.ServerTicks += Ticks;
    OutTotals.VisibleSeconds += Client.GetNumMirrors() * Seconds;
    OutTotals.VisibleTicks += static_cast<double>(Client.GetNumMirrors()) * Ticks;
    OutTotals.MovesDue += Motion.Moving * Seconds * Client.GetTickRate();

    // A wait that has not ended counts too, as does one in which the server's ticks stand still.
    SilentSeconds = Ticks > 0 ? 0 : SilentSeconds + Seconds;
    if (Motion.OldestMovedTick != 0 && Motion.OldestMovedTick <= Tick)
    {
        const double Waiting = (Tick - Motion.OldestMovedTick) / Client.GetTickRate() + SilentSeconds;
        OutTotals.LongestGapSeconds =
            std::max({OutTotals.LongestGapSeconds, Waiting, Motion.LongestGapTicks / Client.GetTickRate()});
    }
}

void FBotGauge::CountKernelDrops(const FClient& Client, FBotTotals& OutTotals)
{
    const uint64 Before = std::exchange(KernelDrops, FClientAccess::CountKernelDrops(Client));
    OutTotals.KernelDrops += KernelDrops - Before;
}

double FBotGauge::GetBytesPerSecondSince(const FMark& Mark) const
{
    return (SampledStats.BytesReceived - Mark.Bytes) / ToSeconds(SampledAt - Mark.Time);
}
}
