#include "SceneFixture.h"

class Query : public FSceneFixture
{
protected:
    FHitResult Trace(const FVector& Start, const FVector& End, const FCollisionQueryParams& Params = {})
    {
        FHitResult Hit;
        const bool bHit = World->LineTraceSingle(Hit, Start, End, Params);
        EXPECT_EQ(bHit, Hit.bBlockingHit);
        return Hit;
    }

    /// Where on the X axis a ray along it first meets something at that time, or -1.
    double FindFront(double Seconds)
    {
        const FHitResult Hit = Trace({-10000, 0, 0}, {100000, 0, 0}, {.RewindTo = Seconds});
        return Hit.bBlockingHit ? std::round(Hit.Location.X * 1000) / 1000 : -1;
    }
};

TEST_F(Query, DescribesAHit)
{
    ASlab* Wall = Spawn<ASlab>({510, 0, 0});
    const FHitResult Hit = Trace({}, {1000, 0, 0}, {.SweepRadius = 100});
    EXPECT_EQ(Hit.GetActor(), Wall);
    EXPECT_EQ(Hit.GetComponent(), Wall->Box);
    EXPECT_DOUBLE_EQ(Hit.Time, 0.4);
    EXPECT_THAT(Hit.Location, IsAt(400, 0, 0));
    EXPECT_THAT(Hit.ImpactPoint, IsAt(500, 0, 0));
    EXPECT_THAT(Hit.ImpactNormal, IsAt(-1, 0, 0));
    EXPECT_FALSE(Hit.bStartPenetrating);

    Wall->Destroy();
    EXPECT_EQ(Hit.GetActor(), nullptr);
    EXPECT_THAT(Trace({}, {1000, 0, 0}).Location, IsAt(1000, 0, 0));
}

TEST_F(Query, AFlatBoxFacesTheRayFromBothSides)
{
    Spawn<ASlab>()->Box->SetBoxExtent({0, 100, 100});
    EXPECT_THAT(Trace({-50, 0, 0}, {50, 0, 0}).Normal, IsAt(-1, 0, 0));
    EXPECT_THAT(Trace({50, 0, 0}, {-50, 0, 0}).Normal, IsAt(1, 0, 0));
}

TEST_F(Query, ASweepThatStartsInsideLearnsTheWayOut)
{
    Spawn<ASlab>();
    for (const FVector& End : {FVector(-4, 0, 0), FVector(-500, 0, 0)})
    {
        const FHitResult Hit = Trace({-4, 0, 0}, End, {.SweepRadius = 30});
        EXPECT_TRUE(Hit.bStartPenetrating);
        EXPECT_EQ(Hit.Time, 0);
        EXPECT_THAT(Hit.Normal * Hit.PenetrationDepth, IsAt(-36, 0, 0));
    }
    EXPECT_FALSE(Trace({}, {500, 0, 0}, {.bFindInitialOverlaps = false}).bBlockingHit);
}

TEST_F(Query, ASweepCanSlideAlongAndLeaveWhatItStoppedAt)
{
    ASlab* Wall = Spawn<ASlab>({500, 0, 0}, {0, 17, 0});
    const FCollisionQueryParams Params{.SweepRadius = 30};
    const FVector Stop = Trace({}, {1000, 0, 0}, Params).Location;
    EXPECT_FALSE(Trace(Stop, Stop + Wall->GetActorRightVector() * 500, Params).bBlockingHit);
    EXPECT_FALSE(Trace(Stop, {}, Params).bBlockingHit);
    const FHitResult Again = Trace(Stop, {1000, 0, 0}, Params);
    EXPECT_TRUE(Again.bBlockingHit && !Again.bStartPenetrating);
    EXPECT_NEAR(Again.Distance, 0, 1e-6);
}

TEST_F(Query, Filters)
{
    AActor* Near = Spawn<ABoulder>({100, 0, 0});
    AActor* Middle = Spawn<ASlab>({200, 0, 0});
    AActor* Far = Spawn<ABoulder>({300, 0, 0});
    Spawn({50, 0, 0});
    using FActors = TArray<AActor*>;
    EXPECT_EQ(World->OverlapSphere({}, 500), (FActors{Near, Middle, Far}));
    EXPECT_EQ(World->OverlapSphere({}, 500, {.IgnoredActor = Near, .IgnoredActors = {Far}}), FActors{Middle});
    EXPECT_EQ(World->OverlapSphere({}, 500, {.ActorClass = ABoulder::StaticClass()}), (FActors{Near, Far}));
    EXPECT_EQ(Trace({}, {500, 0, 0}, {.ObjectTypes = ECC_TO_BITFIELD(ECC_WorldStatic)}).GetActor(), Middle);
}

TEST_F(Query, AnActorWithTwoShapesOverlapsOnceAndIsHitTwice)
{
    ABoulder* Boulder = Spawn<ABoulder>({500, 0, 0});
    auto* Second = AddSceneComponent<USphereComponent>(Boulder, "Second", nullptr, {-200, 0, 0});
    EXPECT_EQ(World->OverlapSphere({}, 1000).Num(), 1);
    TArray<FHitResult> Hits;
    ASSERT_TRUE(World->LineTraceMulti(Hits, {}, {1000, 0, 0}));
    ASSERT_EQ(Hits.Num(), 2);
    EXPECT_EQ(Hits[0].GetComponent(), Second);

    Second->DestroyComponent();
    Boulder->Sphere->SetCollisionEnabled(ECollisionEnabled::NoCollision);
    EXPECT_FALSE(World->LineTraceMulti(Hits, {}, {1000, 0, 0}));
    EXPECT_TRUE(Hits.IsEmpty());
}

TEST_F(Query, HugeOnesWorkAndSenselessOnesFindNothing)
{
    AActor* Near = Spawn<ABoulder>({1000, 0, 0});
    AActor* Far = Spawn<ABoulder>({2e9, 2e9, 0});
    Spawn<ABoulder>({-2e9, -2e9, 0});
    EXPECT_EQ(World->OverlapSphere({}, 1e308).Num(), 3);
    EXPECT_EQ(Trace({}, {1e308, 0, 0}).GetActor(), Near);
    EXPECT_EQ(Trace({}, {1e300, 1e300, 0}).GetActor(), Far);
    EXPECT_EQ(Trace({0, 0, 2e9}, {0, 0, -1e300}, {.SweepRadius = 1e9}).GetActor(), Near);

    for (const double Bad : std::array<double, 3>{NAN, INFINITY, -INFINITY})
    {
        EXPECT_TRUE(World->OverlapSphere({}, Bad).IsEmpty());
        EXPECT_TRUE(World->OverlapSphere({0, Bad, 0}, 1e308).IsEmpty());
        EXPECT_FALSE(Trace({}, {Bad, 0, 0}).bBlockingHit);
        EXPECT_FALSE(Trace({Bad, 0, 0}, {}).bBlockingHit);
        EXPECT_FALSE(Trace({}, {2000, 0, 0}, {.SweepRadius = Bad}).bBlockingHit);
    }
    EXPECT_TRUE(World->OverlapSphere({1000, 0, 0}, -1).IsEmpty());
    EXPECT_FALSE(Trace({3e9, 0, 0}, {}).bBlockingHit);
    EXPECT_FALSE(Trace({}, {2000, 0, 0}, {.RewindTo = NAN}).bBlockingHit);
}

TEST_F(Query, ASenselessShapeIsNotFoundUntilItIsPutRight)
{
    ABoulder* Boulder = Spawn<ABoulder>();
    for (const double Bad : std::array<double, 3>{NAN, INFINITY, -1e30})
    {
        Boulder->SetActorLocation({Bad, 0, 0});
        EXPECT_TRUE(World->OverlapSphere({}, 1e308).IsEmpty());
        Boulder->SetActorLocation({});
        EXPECT_EQ(World->OverlapSphere({}, 1).Num(), 1);
        Boulder->Sphere->SetSphereRadius(static_cast<float>(Bad));
        EXPECT_TRUE(World->OverlapSphere({}, 1e308).IsEmpty());
        Boulder->Sphere->SetSphereRadius(1);
        Tick();
    }
}

using Rewind = Query;

TEST_F(Rewind, InterpolatesBetweenTicksAndNotAcrossARest)
{
    ABoulder* Boulder = Spawn<ABoulder>({1050, 0, 0});
    Tick(4);
    Boulder->AddActorWorldOffset({1000, 0, 0});
    Tick(4);
    Boulder->AddActorWorldOffset({1000, 0, 0});
    Tick(2);
    Boulder->AddActorWorldOffset({1000, 0, 0});
    EXPECT_EQ(FindFront(3.5 * Step), 1000);
    EXPECT_EQ(FindFront(4.25 * Step), 1250);
    EXPECT_EQ(FindFront(7 * Step), 2000);
    EXPECT_EQ(FindFront(8.5 * Step), 2500);
    EXPECT_EQ(FindFront(9.5 * Step), 3000);
    EXPECT_EQ(FindFront(10 * Step), 4000);
    EXPECT_EQ(FindFront(INFINITY), 4000);
    EXPECT_EQ(World->OverlapSphere({1300, 0, 0}, 1, {.RewindTo = 4.25 * Step}).Num(), 1);
}

TEST_F(Rewind, AShapeThatChangesItsKindIsAtOnceOfTheNewOneNowAndInThePast)
{
    ABoulder* Boulder = Spawn<ABoulder>();
    Tick(2);
    Boulder->SetActorLocation({1000, 0, 0});
    Tick();
    Boulder->Sphere->SetCollisionObjectType(ECC_Pawn);
    for (const auto& [Kind, Expected] : {std::pair(ECC_Pawn, 1), std::pair(ECC_WorldDynamic, 0)})
    {
        EXPECT_EQ(World->OverlapSphere({1000, 0, 0}, 1, {.ObjectTypes = ECC_TO_BITFIELD(Kind)}).Num(), Expected);
        EXPECT_EQ(World->OverlapSphere({}, 1, {.ObjectTypes = ECC_TO_BITFIELD(Kind), .RewindTo = Step}).Num(),
                  Expected);
    }
}

TEST_F(Rewind, GoesBackASecondAtMost)
{
    ABoulder* Boulder = Spawn<ABoulder>({50, 0, 0});
    for (int32 Ticks = 1; Ticks <= 200; ++Ticks)
    {
        Boulder->AddActorWorldOffset({100, 0, 0});
        Tick();
        ASSERT_EQ(FindFront(-INFINITY), std::max(0, Ticks - 32) * 100);
    }
    for (int32 Ticks = 1; Ticks <= 40; ++Ticks)
    {
        Tick();
        ASSERT_EQ(FindFront(0), std::min(200, 168 + Ticks) * 100);
    }
}

TEST_F(Rewind, ATeleportIsAJumpForTheActorAndWhatItCarries)
{
    ABead* Carrier = Spawn({1050, 0, 0});
    ASSERT_TRUE(Spawn<ABoulder>()->AttachToActor(Carrier, Snap));
    Tick();
    Carrier->TeleportTo({9050, 0, 0}, {});
    Tick();
    Carrier->AddActorWorldOffset({100, 0, 0});
    Tick(2);
    EXPECT_EQ(FindFront(1.9 * Step), 1000);
    EXPECT_EQ(FindFront(2 * Step), 9000);
    EXPECT_EQ(FindFront(2.5 * Step), 9050);
}

TEST_F(Rewind, FindsNeitherTheUnbornNorTheDead)
{
    Tick(2);
    ABoulder* Boulder = Spawn<ABoulder>({1050, 0, 0});
    Tick(2);
    EXPECT_EQ(FindFront(Step), -1);
    EXPECT_EQ(FindFront(3 * Step), 1000);
    Boulder->SetActorLocation({});
    Tick();
    Boulder->Destroy();
    Tick();
    EXPECT_EQ(FindFront(3 * Step), -1);
}
