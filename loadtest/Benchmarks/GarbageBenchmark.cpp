#include "Crate.h"
#include "Knot.h"

#include <Troupe/Internal/WorldAccess.h>

#include <benchmark/benchmark.h>

#include <chrono>
#include <ctime>
#include <functional>
#include <numeric>

namespace
{
using Troupe::Internal::FWorldAccess;

constexpr int32 NumLiveObjects = 100'000;

/// A world at 30 Hz. What is timed is the collector's step after each tick, the upkeep of the world's lists included.
class FGarbageRig
{
public:
    ~FGarbageRig() { FWorldAccess::EndPlay(*World); }

    void Measure(benchmark::State& State, const std::function<void()>& Play)
    {
        std::vector<double> DelaysMs;
        double LongestCpuMs = 0;
        for ([[maybe_unused]] const auto Iteration : State)
        {
            Play();
            FWorldAccess::Tick(*World, 1.0 / 30);
            EmptyCaches();
            const auto Start = std::chrono::steady_clock::now();
            const std::clock_t CpuStart = std::clock();
            FWorldAccess::CollectGarbage(*World);
            LongestCpuMs = std::max(LongestCpuMs, 1e3 * static_cast<double>(std::clock() - CpuStart) / CLOCKS_PER_SEC);
            const std::chrono::duration<double> Delay = std::chrono::steady_clock::now() - Start;
            State.SetIterationTime(Delay.count());
            DelaysMs.push_back(1e3 * Delay.count());
        }
        State.counters["longest_delay_ms"] = std::ranges::max(DelaysMs);
        // Without the time that other processes took from it.
        State.counters["longest_cpu_ms"] = LongestCpuMs;
        State.counters["ms_per_second"] = std::reduce(DelaysMs.begin(), DelaysMs.end()) / World->GetTimeSeconds();
        State.counters["unfreed"] =
            Troupe::Internal::FObjects::GetInners(*World).Num() - static_cast<double>(NumLiveObjects);
    }

    template <class T>
    T*& Pick(std::vector<T*>& Objects) const
    {
        return Objects[Random.RandRange(0, static_cast<int32>(Objects.size()) - 1)];
    }

    const Troupe::Internal::TRoot<UWorld> World = FWorldAccess::Create(NM_Standalone, nullptr);

private:
    /// As the rest of a busy tick would.
    void EmptyCaches()
    {
        for (size_t Index = 0; Index < Ballast.size(); Index += 64)
        {
            ++Ballast[Index];
        }
        benchmark::DoNotOptimize(Ballast.data());
    }

    const FRandomStream Random{1};
    std::vector<uint8> Ballast = std::vector<uint8>(48 << 20);
};

/// Each actor points at another, and in each tick some are destroyed and replaced.
void GarbageAmongActors(benchmark::State& State)
{
    FGarbageRig Rig;
    std::vector<ACrate*> Crates(NumLiveObjects);
    const auto Spawn = [&]
    {
        auto* Crate = Rig.World->SpawnActor<ACrate>();
        if (State.range(1) != 0)
        {
            NewObject<UCrateLock>(Crate, "Lock")->RegisterComponent();
        }
        return Crate;
    };
    std::ranges::generate(Crates, Spawn);
    std::ranges::for_each(Crates, [&](ACrate* Crate) { Crate->Neighbour = Rig.Pick(Crates); });
    Rig.Measure(State,
                [&]
                {
                    for (int64 Count = 0; Count < State.range(0); ++Count)
                    {
                        ACrate*& Crate = Rig.Pick(Crates);
                        std::exchange(Crate, Spawn())->Destroy();
                        Crate->Neighbour = Rig.Pick(Crates);
                    }
                });
}

/// One rope in a random order, so that a trace cannot know what comes next. Each knot also points at another, and
/// perhaps at two more through an array. In each tick some knots get a new tassel, and the old one is dropped.
void GarbageAmongObjects(benchmark::State& State)
{
    constexpr int32 NumTassels = 1000;
    FGarbageRig Rig;
    std::vector<UKnot*> Knots(NumLiveObjects - NumTassels);
    for (UKnot*& Knot : Knots)
    {
        Knot = NewObject<UKnot>(Rig.World.get());
        Knot->More.SetNum(State.range(1) != 0 ? 2 : 0);
    }
    std::ranges::for_each(Knots, [&](UKnot*& Knot) { std::swap(Knot, Rig.Pick(Knots)); });
    for (size_t Index = 0; Index < Knots.size(); ++Index)
    {
        Knots[Index]->Next = Knots[(Index + 1) % Knots.size()];
        Knots[Index]->Other = Rig.Pick(Knots);
        std::ranges::generate(Knots[Index]->More, [&] { return Rig.Pick(Knots); });
    }
    Knots[0]->AddToRoot();
    size_t Turn = 0;
    Rig.Measure(State,
                [&]
                {
                    for (int64 Count = 0; Count < State.range(0); ++Count)
                    {
                        UKnot* Tassel = Knots[Turn++ % NumTassels]->Tassel = NewObject<UKnot>(Rig.World.get());
                        Tassel->Other = Rig.Pick(Knots);
                    }
                });
}

BENCHMARK(GarbageAmongActors)
    ->ArgNames({"per_tick", "components"})
    ->Args({0, 0})
    ->Args({100, 0})
    ->Args({100, 1})
    ->Args({1000, 0})
    ->Iterations(600)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);

BENCHMARK(GarbageAmongObjects)
    ->ArgNames({"per_tick", "arrays"})
    ->Args({100, 0})
    ->Args({100, 1})
    ->Args({1000, 0})
    ->Iterations(600)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);
}
