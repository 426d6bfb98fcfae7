#include "Drifter.h"

#include <Troupe/Internal/ServerAccess.h>
#include <Troupe/Internal/WorldAccess.h>
#include <Troupe/Scripts/Blueprints.h>

#include <benchmark/benchmark.h>

// One tick of a world of N actors, whose Tick does the same in C++ or in Lua.

namespace
{
constexpr const char* ScriptedAger = R"lua(
local Ager = Blueprint("ADrifter")
function Ager:Tick(DeltaSeconds)
    self.Age = self.Age + DeltaSeconds
end
)lua";

constexpr const char* ScriptedMover = R"lua(
local Mover = Blueprint("ADrifter")
function Mover:Tick(DeltaSeconds)
    self.Age = self.Age + DeltaSeconds
    self:SetActorLocation(self:GetActorLocation() + self.Drift * DeltaSeconds)
end
)lua";

void TickDrifters(benchmark::State& State, const char* Class)
{
    using Troupe::Internal::FWorldAccess;
    const auto Blueprints = Troupe::Internal::FServerAccess::LoadBlueprints(
        AGameModeBase::StaticClass(),
        {.BlueprintTexts = {{"ScriptedAger", ScriptedAger}, {"ScriptedMover", ScriptedMover}}});
    const auto World = FWorldAccess::Create(NM_Standalone, nullptr);
    const ADrifter* Last = nullptr;
    for (int64 Index = 0; Index < State.range(0); ++Index)
    {
        Last = World->SpawnActor<ADrifter>(Troupe::FindClass(Class));
    }
    for ([[maybe_unused]] const auto Iteration : State)
    {
        FWorldAccess::Tick(*World, 1.0 / 30);
    }
    if (Last == nullptr || Last->Age == 0 || Blueprints->GetStats().ScriptErrors > 0)
    {
        State.SkipWithError("the actors have not ticked as they should");
    }
    State.SetItemsProcessed(State.iterations() * State.range(0));
}

BENCHMARK_CAPTURE(TickDrifters, NativeAger, "ANativeAger")->Arg(2000);
BENCHMARK_CAPTURE(TickDrifters, ScriptedAger, "AScriptedAger")->Arg(2000);
BENCHMARK_CAPTURE(TickDrifters, NativeMover, "ANativeMover")->Arg(2000);
BENCHMARK_CAPTURE(TickDrifters, ScriptedMover, "AScriptedMover")->Arg(2000);
}
