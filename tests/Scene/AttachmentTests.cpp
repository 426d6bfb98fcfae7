#include "SceneFixture.h"

using Attachment = FSceneFixture;

TEST_F(Attachment, ChildrenFollowAtOnce)
{
    ABead* Parent = Spawn();
    ABead* Child = Spawn({100, 0, 0});
    ABead* Grandchild = Spawn({110, 0, 0});
    ASSERT_TRUE(Child->AttachToActor(Parent, KeepWorld));
    ASSERT_TRUE(Grandchild->AttachToActor(Child, KeepWorld));
    EXPECT_EQ(GetAttached(Parent), TArray<AActor*>{Child});
    EXPECT_EQ(GetAttached(Parent, true), (TArray<AActor*>{Child, Grandchild}));
    EXPECT_TRUE(Grandchild->IsAttachedTo(Parent));

    Parent->SetActorLocation({0, 0, 7});
    EXPECT_THAT(Grandchild->GetActorLocation(), IsAt(110, 0, 7));
    Parent->SetActorRotation(QuarterTurn);
    EXPECT_THAT(Grandchild->GetActorLocation(), IsAt(0, 110, 7));
    EXPECT_EQ(Grandchild->GetActorRotation(), QuarterTurn);
    Parent->SetActorScale3D(FVector(2));
    EXPECT_THAT(Grandchild->GetActorLocation(), IsAt(0, 220, 7));
}

TEST_F(Attachment, AChildThatIsMovedKeepsItsNewPlaceOnItsParent)
{
    ABead* Parent = Spawn({1000, 0, 0}, QuarterTurn);
    ABoulder* Child = Spawn<ABoulder>();
    ASSERT_TRUE(Child->AttachToActor(Parent, Snap));
    Child->SetActorLocation({1000, 30, 0});
    EXPECT_THAT(Child->Sphere->GetRelativeLocation(), IsAt(30, 0, 0));
    Child->SetActorRelativeLocation({40, 0, 0});
    Parent->SetActorLocation({});
    EXPECT_THAT(Child->GetActorLocation(), IsAt(0, 40, 0));

    Child->DetachFromActor(FDetachmentTransformRules::KeepRelativeTransform);
    Parent->SetActorLocation({9, 9, 9});
    EXPECT_THAT(Child->GetActorLocation(), IsAt(40, 0, 0));
    EXPECT_TRUE(GetAttached(Parent).IsEmpty());
}

TEST_F(Attachment, SurvivesAParentsScaleOfZero)
{
    ABead* Parent = Spawn();
    ABead* Child = Spawn({100, 0, 0});
    ASSERT_TRUE(Child->AttachToActor(Parent, KeepWorld));
    Parent->SetActorScale3D({});
    Child->SetActorRotation(QuarterTurn);
    Parent->SetActorScale3D(FVector(1));
    EXPECT_THAT(Child->GetActorLocation(), IsAt(100, 0, 0));
    EXPECT_THAT(Child->GetActorScale3D(), IsAt(1, 1, 1));
}

TEST_F(Attachment, OrbsCircleAPivotHoweverTheirOwnerTurns)
{
    ABead* Player = Spawn();
    USceneComponent* Pivot = AddSceneComponent(Player, "Pivot", nullptr, {});
    Pivot->SetUsingAbsoluteRotation(true);
    ABoulder* Orb = Spawn<ABoulder>({100, 0, 0});
    ASSERT_TRUE(Orb->Sphere->AttachToComponent(Pivot, KeepRelative));
    EXPECT_EQ(Orb->GetAttachParentActor(), Player);
    EXPECT_EQ(Pivot->GetAttachChildren(), TArray<USceneComponent*>{Orb->Sphere});

    Pivot->AddRelativeRotation(QuarterTurn);
    Player->SetActorLocationAndRotation({1000, 0, 0}, {0, 33, 0});
    EXPECT_THAT(Orb->GetActorLocation(), IsAt(1000, 100, 0));
    EXPECT_EQ(World->OverlapSphere({1000, 100, 0}, 1), TArray<AActor*>{Orb});
}

TEST_F(Attachment, ADestroyedComponentHandsItsActorsUp)
{
    ACrane* Crane = Spawn<ACrane>();
    ABoulder* Load = Spawn<ABoulder>();
    ASSERT_TRUE(Load->AttachToComponent(Crane->Hook, Snap));
    Crane->Hook->DestroyComponent();
    Tick();
    EXPECT_EQ(Load->Sphere->GetAttachParent(), Crane->Arm);
    Crane->Arm->SetRelativeRotation(QuarterTurn);
    EXPECT_THAT(Load->GetActorLocation(), IsAt(100, 50, 0));
}

TEST_F(Attachment, ADestroyedActorLetsGoOnBothSides)
{
    ABead* Parent = Spawn();
    ABead* Child = Spawn({1, 0, 0});
    ABead* Grandchild = Spawn({2, 0, 0});
    ASSERT_TRUE(Child->AttachToActor(Parent, KeepWorld) && Grandchild->AttachToActor(Child, KeepWorld));
    Child->Destroy();
    EXPECT_TRUE(GetAttached(Parent).IsEmpty());
    EXPECT_EQ(Grandchild->GetAttachParentActor(), nullptr);
    Tick();
    Parent->SetActorLocation({50, 0, 0});
    EXPECT_THAT(Grandchild->GetActorLocation(), IsAt(2, 0, 0));
}

TEST_F(Attachment, RefusesWhatCannotBe)
{
    const Troupe::FLogCapture Log;
    const auto Elsewhere = FWorldAccess::Create(NM_Standalone, nullptr);
    ABead* Parent = Spawn();
    ABead* Child = Spawn({1, 0, 0});
    ABead* Dead = Spawn();
    Dead->Destroy();
    ASSERT_TRUE(Child->AttachToActor(Parent, KeepWorld));
    EXPECT_FALSE(Parent->AttachToActor(Child, Snap));
    EXPECT_FALSE(Child->AttachToActor(Child, Snap));
    EXPECT_FALSE(Child->AttachToActor(nullptr, Snap));
    EXPECT_FALSE(Child->AttachToComponent(nullptr, Snap));
    EXPECT_FALSE(Child->AttachToActor(Dead, Snap));
    EXPECT_FALSE(Dead->AttachToActor(Child, Snap));
    EXPECT_FALSE(Child->AttachToActor(Elsewhere->SpawnActor<ABead>(), Snap));
    EXPECT_EQ(Log.GetLines().size(), 7);
    EXPECT_EQ(Child->GetAttachParentActor(), Parent);
    EXPECT_THAT(Child->GetActorLocation(), IsAt(1, 0, 0));
}

TEST_F(Attachment, AChainHasALimitAtBothEnds)
{
    const Troupe::FLogCapture Log;
    ABead* Head = Spawn();
    ABead* Tail = Head;
    for (int32 Length = 1; Length < 256; ++Length)
    {
        ABead* Next = Spawn({1, 0, 0});
        ASSERT_TRUE(Next->AttachToActor(std::exchange(Tail, Next), KeepRelative));
    }
    EXPECT_FALSE(Spawn()->AttachToActor(Tail, Snap));
    EXPECT_FALSE(Head->AttachToActor(Spawn(), Snap));
    EXPECT_TRUE(Log.Contains("more than 256"));
    Head->SetActorRotation(QuarterTurn);
    EXPECT_THAT(Tail->GetActorLocation(), IsAt(0, 255, 0));
}
