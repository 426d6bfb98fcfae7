#include "Crate.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/WorldAccess.h>
#include <Troupe/Server/Server.h>

#include <benchmark/benchmark.h>

using namespace Troupe;

namespace
{
/// A world's tick, in which one system visits 2,000 actors among others that have a component too.
void RunSystem(benchmark::State& State)
{
    using Internal::FWorldAccess;
    const auto World = FWorldAccess::Create(NM_Standalone, nullptr);
    FWorldAccess::StartGame(*World, AGameModeBase::StaticClass());
    World->GetAuthGameMode()->AddSystem("Turn", [](float /*DeltaSeconds*/, UCrateLock& Lock) { ++Lock.Code; });
    for (int64 Match = 0; Match < 2000; ++Match)
    {
        NewObject<UCrateLock>(World->SpawnActor<ACrate>())->RegisterComponent();
        for (int64 Other = 0; Other < State.range(0) / 2000; ++Other)
        {
            NewObject<UActorComponent>(World->SpawnActor<ACrate>())->RegisterComponent();
        }
    }
    FWorldAccess::Tick(*World, 1.0 / 30);
    for ([[maybe_unused]] const auto Iteration : State)
    {
        FWorldAccess::Tick(*World, 1.0 / 30);
    }
    FWorldAccess::EndPlay(*World);
}

/// How long the game waits for a travel from a level to itself: reading, ending and placing.
void TravelToCrates(benchmark::State& State)
{
    SetLogLevel(ELogLevel::Warning);
    std::string Text = "format = 1\n";
    for (int64 Index = 0; Index < State.range(0); ++Index)
    {
        Text += "[[actors]]\nclass = 'ACrate'\nlocation = [" + std::to_string(Index % 300 * 1000) + ", " +
                std::to_string(Index / 300 * 1000) + ", 0]\n";
        Text += State.range(1) != 0 ? "properties.NetPriority = 2\nproperties.NetUpdateFrequency = 5\n"
                                    : "[actors.properties]\nNetPriority = 2\nNetUpdateFrequency = 5\n";
    }
    FServer Server(AGameModeBase::StaticClass(),
                   {.Listen = "127.0.0.1:0", .Level = "Crates", .LevelTexts = {{"Crates", Text}}});
    for ([[maybe_unused]] const auto Iteration : State)
    {
        Server.Travel("Crates");
        Server.Tick();
    }
}

BENCHMARK(RunSystem)->ArgName("others")->Arg(0)->Arg(100'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(TravelToCrates)
    ->ArgNames({"actors", "dotted_keys"})
    ->Args({1000, 0})
    ->Args({100'000, 0})
    ->Args({100'000, 1})
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);
}
