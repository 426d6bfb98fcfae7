#include "CrowdRig.h"
#include "MirrorSet.h"

#include <benchmark/benchmark.h>

#include <chrono>

using namespace Troupe;

namespace
{
constexpr int32 Population = 1000;
constexpr int32 WarmUpTicks = 40;
constexpr std::array Phases = {&FCrowdRig::Play, &FCrowdRig::Capture, &FCrowdRig::UpdateRelevancy, &FCrowdRig::Gather};

void RunTicks(FCrowdRig& Rig, int32 Ticks)
{
    for (int32 Tick = 0; Tick < Ticks; ++Tick)
    {
        std::ranges::for_each(Phases, [&](auto Phase) { (Rig.*Phase)(); });
    }
}

benchmark::Counter GetTimePer(double Count)
{
    return {Count, benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
}

/// Runs whole ticks and times one phase of them.
void TimePhase(benchmark::State& State, void (FCrowdRig::*Timed)())
{
    FCrowdRig Rig(Population);
    RunTicks(Rig, WarmUpTicks);
    for ([[maybe_unused]] const auto Iteration : State)
    {
        for (const auto Phase : Phases)
        {
            const auto Start = std::chrono::steady_clock::now();
            (Rig.*Phase)();
            if (Phase == Timed)
            {
                State.SetIterationTime(ToSeconds(std::chrono::steady_clock::now() - Start));
            }
        }
    }
    State.counters["per_player"] = GetTimePer(static_cast<double>(State.iterations()) * Population);
}

void Relevancy(benchmark::State& State)
{
    TimePhase(State, &FCrowdRig::UpdateRelevancy);
}

void Capture(benchmark::State& State)
{
    TimePhase(State, &FCrowdRig::Capture);
}

void Gather(benchmark::State& State)
{
    TimePhase(State, &FCrowdRig::Gather);
}

/// One client takes in ten seconds of the crowd.
void Decode(benchmark::State& State)
{
    FCrowdRig Rig(Population);
    RunTicks(Rig, 300);
    const FBytes Manifest = Rig.GetManifest().Encode();
    const FClientSettings Settings;
    const FServerClock Clock(Settings.InterpolationSeconds);
    FClientStats Stats;
    FMessageCodec Codec;
    for ([[maybe_unused]] const auto Iteration : State)
    {
        FMirrorSet Mirrors(Manifest, Settings, Clock, Stats);
        for (const FBytes& Bytes : Rig.Packets)
        {
            const FPacket& Packet = *Codec.DecodePacket(Bytes);
            Mirrors.Read(Packet, nullptr);
            for (const FRemoval& Removal : Packet.Removals)
            {
                if (Mirrors.Find(Removal.Slot) != nullptr)
                {
                    Mirrors.Remove(Removal.Slot);
                }
            }
        }
    }
    State.counters["per_update"] = GetTimePer(static_cast<double>(Stats.Updates + Stats.Spawns));
}

BENCHMARK(Relevancy)->UseManualTime()->Iterations(300)->Unit(benchmark::kMicrosecond);
BENCHMARK(Capture)->UseManualTime()->Iterations(300)->Unit(benchmark::kMicrosecond);
BENCHMARK(Gather)->UseManualTime()->Iterations(300)->Unit(benchmark::kMicrosecond);
BENCHMARK(Decode)->Unit(benchmark::kMicrosecond);
}
