#include <Troupe/Internal/DerivedClasses.h>
#include <Troupe/Internal/WorldAccess.h>

#include <benchmark/benchmark.h>

// One tick of a world in which each of N actors has a timer, a latent action or a state.

namespace
{
using Troupe::Internal::FWorldAccess;

constexpr double FlowTickSeconds = 1.0 / 30;

void TickWorldOf(benchmark::State& State, UClass* Class, const std::function<void(AActor&)>& SetUp)
{
    const auto World = FWorldAccess::Create(NM_Standalone, nullptr);
    for (int64 Index = 0; Index < State.range(0); ++Index)
    {
        SetUp(*World->SpawnActor(Class));
    }
    FWorldAccess::Tick(*World, FlowTickSeconds);
    for ([[maybe_unused]] const auto Iteration : State)
    {
        FWorldAccess::Tick(*World, FlowTickSeconds);
    }
}

void TickLoopingTimers(benchmark::State& State, double Rate)
{
    const auto SetUp = [Rate](AActor& Actor)
    {
        FTimerHandle Handle;
        Actor.GetWorldTimerManager().SetTimer(Handle, &Actor, [] { benchmark::ClobberMemory(); }, Rate, true);
    };
    TickWorldOf(State, AActor::StaticClass(), SetUp);
}

FLatent WakeEveryTick()
{
    for (;;)
    {
        co_await NextTick();
    }
}

void TickLatentActions(benchmark::State& State)
{
    TickWorldOf(State, AActor::StaticClass(), [](AActor& Actor) { Actor.StartLatent(WakeEveryTick()); });
}

void TickStates(benchmark::State& State)
{
    static UClass* const Class = &Troupe::Internal::FDerivedClasses::Derive(
        "ABusyInAState", *AActor::StaticClass(),
        {.States = {
             {.Name = "Busy", .bAuto = true, .Overrides = {{"Tick", [](auto...) { benchmark::ClobberMemory(); }}}}}});
    TickWorldOf(State, Class, [](AActor& /*Actor*/) {});
}

BENCHMARK_CAPTURE(TickLoopingTimers, NoneDue, 1e12)->Arg(100'000);
BENCHMARK_CAPTURE(TickLoopingTimers, AllDue, FlowTickSeconds)->Arg(2000);
BENCHMARK(TickLatentActions)->Arg(2000);
BENCHMARK(TickStates)->Arg(2000);
}
