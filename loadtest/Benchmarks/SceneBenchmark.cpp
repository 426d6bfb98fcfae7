#include <Troupe/Core/RandomStream.h>
#include <Troupe/Internal/WorldAccess.h>

#include <benchmark/benchmark.h>

namespace
{
/// Actors on a square, one to every 5 m by 5 m, of which the first 2,000 at most can walk.
class FShapeField
{
public:
    FShapeField(int64 Count, bool bWithShapes) : Side(500 * std::sqrt(Count))
    {
        for (int64 Index = 0; Index < Count; ++Index)
        {
            AActor* Actor = Actors.emplace_back(World->SpawnActor<AActor>(DrawPlace()));
            if (bWithShapes)
            {
                NewObject<USphereComponent>(Actor)->RegisterComponent();
            }
        }
        Actors.resize(std::min<size_t>(Actors.size(), 2000));
    }

    FVector DrawPlace() const { return {Side * Random.FRand(), Side * Random.FRand(), 0}; }

    void Walk(int32 Ticks)
    {
        for (; Ticks > 0; --Ticks)
        {
            const FVector Stride(++TicksWalked / 100 % 2 == 0 ? 20 : -20, 0, 0);
            std::ranges::for_each(Actors, [&](AActor* Actor) { Actor->AddActorWorldOffset(Stride); });
            Troupe::Internal::FWorldAccess::Tick(*World, 1.0 / 30);
        }
    }

    const Troupe::Internal::TRoot<UWorld> World = Troupe::Internal::FWorldAccess::Create(NM_Standalone, nullptr);

private:
    const FRandomStream Random{1};
    double Side;
    std::vector<AActor*> Actors;
    int32 TicksWalked = 0;
};

/// One tick in which 2,000 of 100,000 actors move.
void MoveShapes(benchmark::State& State)
{
    FShapeField Field(100'000, State.range(0) != 0);
    Field.Walk(60);
    for ([[maybe_unused]] const auto Iteration : State)
    {
        Field.Walk(1);
    }
}
BENCHMARK(MoveShapes)->ArgName("shapes")->Arg(0)->Arg(1)->Unit(benchmark::kMicrosecond);

template <class F>
void QueryShapes(benchmark::State& State, F&& Query)
{
    FShapeField Field(State.range(0), true);
    Field.Walk(60);
    FCollisionQueryParams Params;
    if (State.range(1) != 0)
    {
        Params.RewindTo = Field.World->GetTimeSeconds() - 0.15;
    }
    for ([[maybe_unused]] const auto Iteration : State)
    {
        benchmark::DoNotOptimize(Query(*Field.World, Field.DrawPlace(), Params));
    }
}

/// Of 10 m radius, at a random place.
void OverlapShapes(benchmark::State& State)
{
    QueryShapes(State, [](const UWorld& World, const FVector& Place, const FCollisionQueryParams& Params)
                { return World.OverlapSphere(Place, 1000, Params).Num(); });
}
BENCHMARK(OverlapShapes)->ArgNames({"shapes", "rewound"})->ArgsProduct({{2000, 100'000}, {0, 1}});

/// 50 m long, from a random place.
void TraceShapes(benchmark::State& State)
{
    FHitResult Hit;
    QueryShapes(State, [&](const UWorld& World, const FVector& Place, const FCollisionQueryParams& Params)
                { return World.LineTraceSingle(Hit, Place, Place + FVector(4000, 3000, 0), Params); });
}
BENCHMARK(TraceShapes)->ArgNames({"shapes", "rewound"})->ArgsProduct({{2000, 100'000}, {0, 1}});
}
