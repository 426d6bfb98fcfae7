#include "SceneFixture.h"

#include <map>
#include <span>

namespace
{
/// A shape at one moment. It knows only how far a point is from it, and finds the rest by small steps.
struct FModelShape
{
    explicit FModelShape(const UShapeComponent& Shape)
        : Center(Shape.GetComponentLocation()), Rotation(Shape.GetComponentRotation())
    {
        const auto* Box = Cast<UBoxComponent>(&Shape);
        Extent = Box != nullptr ? Box->GetScaledBoxExtent() : FVector();
        Radius = Box != nullptr ? 0 : CastChecked<USphereComponent>(&Shape)->GetScaledSphereRadius();
    }

    double GetGap(const FVector& Point) const
    {
        const FVector Local = Rotation.UnrotateVector(Point - Center);
        const FVector Beyond = FVector(std::abs(Local.X), std::abs(Local.Y), std::abs(Local.Z)) - Extent;
        const FVector Outside(std::max(Beyond.X, 0.0), std::max(Beyond.Y, 0.0), std::max(Beyond.Z, 0.0));
        return Outside.Size() + std::min(0.0, std::max({Beyond.X, Beyond.Y, Beyond.Z})) - Radius;
    }

    /// Each step is as long as is sure to be free.
    std::optional<double> March(const FVector& Start, const FVector& End, double SweepRadius) const
    {
        const FVector Direction = (End - Start).GetSafeNormal();
        for (double Distance = 0; Distance <= FVector::Dist(Start, End);)
        {
            const double Gap = GetGap(Start + Direction * Distance) - SweepRadius;
            if (Gap < 1e-7)
            {
                return Distance;
            }
            Distance += Gap;
        }
        return std::nullopt;
    }

    FVector Center;
    FQuat Rotation;
    FVector Extent;
    double Radius = 0;
};

using FModelScene = std::map<FActorId, FModelShape>;

class BruteForce : public FSceneFixture, public testing::WithParamInterface<int32>
{
protected:
    double DrawSize(double Low, double High) const { return Low * std::pow(High / Low, Random.FRand()); }

    FVector DrawPlace() const
    {
        return {Random.FRandRange(-Span, Span), Random.FRandRange(-Span, Span), Random.FRandRange(-100, 100)};
    }

    FRotator DrawRotation() const
    {
        const auto Angle = [&] { return Random.FRand() < 0.5 ? 0 : Random.FRandRange(-180, 180); };
        return {Angle(), Angle(), Angle()};
    }

    UShapeComponent* SpawnShape()
    {
        const bool bRound = Random.FRand() < 0.5;
        const FVector Scale =
            bRound ? FVector(DrawSize(0.2, 12)) : FVector{DrawSize(0.5, 200), DrawSize(0.05, 2), DrawSize(0.2, 2)};
        const FRotator Rotation = DrawRotation();
        return World
            ->SpawnActor(bRound ? ABoulder::StaticClass() : ASlab::StaticClass(),
                         FTransform(Rotation, DrawPlace(), Scale))
            ->FindComponentByClass<UShapeComponent>();
    }

    void Respawn() { std::exchange(Shapes[Random.RandRange(0, NumShapes - 1)], SpawnShape())->GetOwner()->Destroy(); }

    void Stir()
    {
        for (UShapeComponent* Shape : std::span(Shapes).first(NumShapes / 2))
        {
            if (const double Roll = Random.FRand(); Roll < 0.05)
            {
                Shape->SetWorldTransform(FTransform(DrawRotation(), DrawPlace(), FVector(DrawSize(0.3, 3))));
            }
            else if (Roll < 0.3)
            {
                Shape->AddWorldOffset(DrawPlace() / 20);
            }
        }
    }

    FModelScene Model() const
    {
        FModelScene Scene;
        for (const UShapeComponent* Shape : Shapes)
        {
            Scene.emplace(Shape->GetOwner()->GetActorId(), *Shape);
        }
        return Scene;
    }

    void CheckOverlap(const FModelScene& Scene, const FCollisionQueryParams& Params)
    {
        const FVector Center = DrawPlace();
        const double Radius = DrawSize(10, 3 * Span);
        std::multimap<double, AActor*> ByGap;
        for (const auto& [Id, Shape] : Scene)
        {
            if (Shape.GetGap(Center) <= Radius && World->FindActor(Id) != nullptr)
            {
                ByGap.emplace(Shape.GetGap(Center), World->FindActor(Id));
            }
        }
        TArray<AActor*> Expected;
        std::ranges::for_each(ByGap, [&](const auto& Entry) { Expected.Add(Entry.second); });
        EXPECT_EQ(World->OverlapSphere(Center, Radius, Params), Expected);
    }

    void CheckTrace(const FModelScene& Scene, FCollisionQueryParams Params)
    {
        const FVector Start = DrawPlace();
        const FVector Mask = std::array{FVector(1), FVector(1), FVector(1, 0, 0), FVector(0, 1, 0),
                                        FVector(0, 0, 1)}[Random.RandRange(0, 4)];
        const FVector End = Start + DrawPlace() * Mask * DrawSize(0.05, 5);
        Params.SweepRadius = Random.FRand() < 0.4 ? 0 : DrawSize(1, 500);

        std::map<std::pair<double, FActorId>, const FModelShape*> Expected;
        for (const auto& [Id, Shape] : Scene)
        {
            if (const auto Distance = Shape.March(Start, End, Params.SweepRadius); Distance && World->FindActor(Id))
            {
                Expected[{*Distance, Id}] = &Shape;
            }
        }
        TArray<FHitResult> Hits;
        World->LineTraceMulti(Hits, Start, End, Params);
        ASSERT_EQ(Hits.Num(), Expected.size());
        const FHitResult* Hit = Hits.GetData();
        for (const auto& [Key, Shape] : Expected)
        {
            EXPECT_EQ(Hit->GetActor()->GetActorId(), Key.second);
            EXPECT_NEAR(Hit->Distance, Key.first, 0.01);
            EXPECT_NEAR(Shape->GetGap(Hit->ImpactPoint), 0, 0.01);
            EXPECT_NEAR(Shape->GetGap(Hit->ImpactPoint + Hit->Normal), 1, 0.01);
            ++Hit;
        }
        FHitResult First;
        World->LineTraceSingle(First, Start, End, Params);
        EXPECT_EQ(First.GetActor(), Hits.IsEmpty() ? nullptr : Hits[0].GetActor());
        NumHits += Hits.Num();
    }

    /// A grid with few shapes is searched as a list.
    const int32 NumShapes = GetParam() % 2 == 0 ? 400 : 60;
    FRandomStream Random{GetParam()};
    /// From crowded to sparse, so that the grid is searched both cell by cell and as a list.
    double Span = 1000 * GetParam();
    std::vector<UShapeComponent*> Shapes;
    int32 NumHits = 0;
};

TEST_P(BruteForce, AgreesWithTheGridNowAndInThePast)
{
    std::generate_n(std::back_inserter(Shapes), NumShapes, [this] { return SpawnShape(); });
    std::map<double, FModelScene> Past;
    for (int32 Round = 0; Round < 60 && !HasFailure(); ++Round)
    {
        // A shape that is spawned between two ticks counts as there from the first.
        Respawn();
        Past[World->GetTimeSeconds()] = Model();
        Stir();
        const FModelScene Present = Model();
        for (int32 Count = 0; Count < 2; ++Count)
        {
            CheckOverlap(Present, {});
            CheckTrace(Present, {});
        }
        Tick();
        const double Then = World->GetTimeSeconds() - Step * Random.RandRange(1, std::min(Round + 1, 32));
        CheckOverlap(Past.at(Then), {.RewindTo = Then});
        CheckTrace(Past.at(Then), {.RewindTo = Then});
    }
    EXPECT_GT(NumHits, 30);
}

INSTANTIATE_TEST_SUITE_P(Seeds, BruteForce, testing::Range(1, 9));
}
