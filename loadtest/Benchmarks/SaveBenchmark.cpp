#include "Crate.h"
#include "Median.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Time.h>
#include <Troupe/Server/Server.h>

#include <benchmark/benchmark.h>

#include <filesystem>
#include <optional>

using namespace Troupe;

namespace
{
constexpr int32 NumCrates = 100'000;

/// Each refers to any earlier one, so that following the references gets no help from the cache.
void SpawnCrates(UWorld& World, int64 PercentWithComponent)
{
    const FRandomStream Random(1);
    std::vector<ACrate*> Crates;
    for (int32 Index = 0; Index < NumCrates; ++Index)
    {
        ACrate* Crate = Crates.emplace_back(World.SpawnActor<ACrate>(FVector(Index % 300, Index / 300.0, 0) * 1000));
        Crate->Neighbour = Crates[Random.RandRange(0, Index)];
        if (Index % 100 < PercentWithComponent)
        {
            NewObject<UCrateLock>(Crate, "Lock")->RegisterComponent();
        }
    }
}

/// The time is that of a whole save, from the request until it is on the disk, while the server ticks at 30 Hz. A
/// save's pause is how long it held the tick's thread, after a tick had been sent. Its delay is the most by which two
/// ticks began further apart than their period.
void SaveCrates(benchmark::State& State)
{
    SetLogLevel(ELogLevel::Warning);
    std::string Folder = std::filesystem::temp_directory_path() / "troupe-bench-XXXXXX";
    std::vector<double> PausesMs;
    std::vector<double> DelaysMs;
    {
        FServer Server(AGameModeBase::StaticClass(),
                       {.Listen = "127.0.0.1:0", .DataDirectory = mkdtemp(Folder.data()), .SaveIntervalSeconds = 0});
        SpawnCrates(Server.GetWorld(), State.range(0));
        Server.Tick();
        for ([[maybe_unused]] const auto Iteration : State)
        {
            bool bDone = false;
            Server.Save([&](const std::string& /*Error*/) { bDone = true; });
            double& PauseMs = PausesMs.emplace_back();
            double& DelayMs = DelaysMs.emplace_back();
            std::optional<FTime> Last;
            Server.Run(
                [&]
                {
                    const FTime Now = std::chrono::steady_clock::now();
                    if (const std::optional<FTime> Before = std::exchange(Last, Now))
                    {
                        PauseMs = std::max(PauseMs, 1000 * Server.GetLastTick().SaveSeconds);
                        DelayMs = std::max(DelayMs, 1000 * (ToSeconds(Now - *Before) - 1 / FServerSettings().TickRate));
                    }
                    return !bDone;
                });
        }
        State.counters["megabytes"] = static_cast<double>(Server.GetStats().LastSaveBytes) / 1e6;
        if (Server.GetStats().SavesFailed > 0)
        {
            State.SkipWithError("a save failed");
        }
    }
    State.counters["median_pause_ms"] = GetMedian(PausesMs);
    State.counters["longest_pause_ms"] = std::ranges::max(PausesMs);
    State.counters["longest_delay_ms"] = std::ranges::max(DelaysMs);
    std::filesystem::remove_all(Folder);
}

BENCHMARK(SaveCrates)
    ->ArgName("percent_with_component")
    ->Arg(0)
    ->Arg(100)
    ->Iterations(15)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
}
