#include "CrowdAllocations.h"

#include <benchmark/benchmark.h>

#include <iostream>

using namespace Troupe;

namespace
{
/// The call stacks of whatever did allocate go to standard error.
void SteadyTick(benchmark::State& State)
{
    const FCrowdAllocationSettings Settings{.Players = static_cast<int32>(State.range())};
    FCrowdAllocations Result;
    for ([[maybe_unused]] const auto Iteration : State)
    {
        Result = CountCrowdAllocations(Settings);
    }
    const auto PerConnectionTick = [&](uint64 Count)
    { return static_cast<double>(Count) / static_cast<double>(Result.ConnectionTicks); };
    State.counters["allocations"] = static_cast<double>(Result.Counter.GetOurs());
    State.counters["connection_ticks"] = static_cast<double>(Result.ConnectionTicks);
    State.counters["ours_per_connection_tick"] = PerConnectionTick(Result.Counter.GetOurs());
    State.counters["openssl_per_connection_tick"] = PerConnectionTick(Result.Counter.GetOpenSsl());
    std::cerr << Result.Counter.DescribeOurs();
}

BENCHMARK(SteadyTick)->Arg(200)->Arg(800)->Iterations(1)->Unit(benchmark::kSecond);
}
