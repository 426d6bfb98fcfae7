#include "SceneFixture.h"

using testing::ElementsAre;
using testing::HasSubstr;

class ComponentLife : public FSceneFixture
{
protected:
    ADiarist* SpawnDiarist() { return World->SpawnActor<ADiarist>({.Name = "X"}); }

    static void On(const char* Cue, std::function<void(UObject&)> Action)
    {
        FSceneDiary::Cue = Cue;
        FSceneDiary::Action = std::move(Action);
    }
};

TEST_F(ComponentLife, GoesInUnrealsOrder)
{
    ADiarist* Actor = SpawnDiarist();
    EXPECT_EQ(FSceneDiary::Take(), "A.Register B.Register X.Pre A.Initialize B.Initialize X.Post A.Begin B.Begin");
    Actor->Destroy();
    EXPECT_EQ(FSceneDiary::Take(), "A.End B.End A.Uninitialize A.Unregister B.Uninitialize B.Unregister");
}

TEST_F(ComponentLife, OneAddedInPlayCatchesUp)
{
    auto* Component = NewObject<UDiaryComponent>(Spawn(), "C");
    Component->RegisterComponent();
    Component->RegisterComponent();
    EXPECT_EQ(FSceneDiary::Take(), "C.Register C.Initialize C.Begin");
    EXPECT_TRUE(Component->IsActive());
    Component->DestroyComponent();
    EXPECT_EQ(FSceneDiary::Take(), "C.End C.Uninitialize C.Unregister");
}

TEST_F(ComponentLife, InitializationIsOnlyForThoseWhoWantIt)
{
    auto* Component = NewObject<UDiaryComponent>(Spawn(), "C");
    Component->bWantsInitializeComponent = false;
    Component->RegisterComponent();
    Component->DestroyComponent();
    EXPECT_EQ(FSceneDiary::Take(), "C.Register C.Begin C.End C.Unregister");
}

TEST_F(ComponentLife, ACallbackMayDestroyItsComponent)
{
    On("A.Register", [](UObject& Component) { Component.MarkAsGarbage(); });
    SpawnDiarist();
    EXPECT_EQ(FSceneDiary::Take(), "A.Register A.Unregister B.Register X.Pre B.Initialize X.Post B.Begin");

    NewObject<UDiaryComponent>(Spawn(), "A")->RegisterComponent();
    EXPECT_EQ(FSceneDiary::Take(), "A.Register A.Unregister");
}

TEST_F(ComponentLife, ACallbackMayDestroyItsActor)
{
    const auto DestroyActor = [](UObject& Component) { Component.GetOuter()->MarkAsGarbage(); };
    On("A.Register", DestroyActor);
    EXPECT_EQ(SpawnDiarist(), nullptr);
    EXPECT_EQ(FSceneDiary::Take(), "A.Register A.Unregister");

    On("A.Initialize", DestroyActor);
    EXPECT_EQ(SpawnDiarist(), nullptr);
    EXPECT_EQ(FSceneDiary::Take(), "A.Register B.Register X.Pre A.Initialize A.Uninitialize A.Unregister B.Unregister");

    On("C.Initialize", DestroyActor);
    NewObject<UDiaryComponent>(Spawn(), "C")->RegisterComponent();
    EXPECT_EQ(FSceneDiary::Take(), "C.Register C.Initialize C.Uninitialize C.Unregister");
}

TEST_F(ComponentLife, ACallbackMayThrow)
{
    const Troupe::FLogCapture Log;
    On("A.Register", [](UObject& /*Component*/) { throw std::runtime_error("boom"); });
    EXPECT_TRUE(SpawnDiarist()->First->HasBegunPlay());
    EXPECT_TRUE(Log.Contains("OnRegister of A threw: boom"));
}

TEST_F(ComponentLife, TicksWhileActive)
{
    auto* Actor = World->SpawnActorDeferred<ADiarist>(ADiarist::StaticClass(), FTransform());
    Actor->Second->Deactivate();
    Actor->FinishSpawning(FTransform());
    Tick(2);
    Actor->First->ToggleActive();
    Actor->Second->ToggleActive();
    Tick(3);
    EXPECT_EQ(Actor->First->Ticks, 2);
    EXPECT_EQ(Actor->Second->Ticks, 3);
    EXPECT_FALSE(Actor->First->IsActive());
}

TEST_F(ComponentLife, IsFoundByClassAndTag)
{
    ACrane* Crane = Spawn<ACrane>();
    Crane->Tags.Add("Tall");
    Crane->Arm->ComponentTags.Add("Moving");
    EXPECT_TRUE(Crane->ActorHasTag("Tall"));
    EXPECT_FALSE(Crane->ActorHasTag("Moving"));
    EXPECT_EQ(Crane->FindComponentByTag<USceneComponent>("Moving"), Crane->Arm);
    EXPECT_EQ(Crane->FindComponentByTag<UShapeComponent>("Moving"), nullptr);
    EXPECT_EQ(Crane->FindComponentByClass(UShapeComponent::StaticClass()), Crane->Hook);

    TArray<USceneComponent*> Found{nullptr};
    Crane->GetComponents(Found);
    EXPECT_EQ(Found, (TArray<USceneComponent*>{Crane->Base, Crane->Arm, Crane->Hook}));
}

using ComponentTree = FSceneFixture;

TEST_F(ComponentTree, ComposesDownFromTheActor)
{
    ACrane* Crane = Spawn<ACrane>({1000, 0, 0}, QuarterTurn);
    Crane->SetActorScale3D(FVector(2));
    Crane->Arm->SetRelativeRotation(QuarterTurn);
    EXPECT_THAT(Crane->Arm->GetComponentLocation(), IsAt(1000, 200, 0));
    EXPECT_THAT(Crane->Hook->GetComponentLocation(), IsAt(900, 200, 0));
    EXPECT_EQ(Crane->Hook->GetComponentRotation(), FRotator(0, 180, 0));
    EXPECT_EQ(Crane->Hook->GetScaledSphereRadius(), 20);
    EXPECT_TRUE(Crane->Hook->IsAttachedTo(Crane->Base));
    EXPECT_EQ(Crane->Base->GetAttachChildren(), TArray<USceneComponent*>{Crane->Arm});
}

TEST_F(ComponentTree, AgreesWithTransformsAtAnyAngle)
{
    const FRandomStream Random(1);
    const auto Draw = [&]
    {
        const auto Angle = [&] { return Random.FRandRange(-180, 180); };
        return FTransform(FRotator{Angle(), Angle(), Angle()}, FVector{Angle(), Angle(), Angle()},
                          FVector(Random.FRandRange(0.5, 2)));
    };
    ACrane* Crane = Spawn<ACrane>();
    for (int32 Round = 0; Round < 50; ++Round)
    {
        const std::array Transforms{Draw(), Draw(), Draw(), Draw()};
        Crane->SetActorTransform(Transforms[0]);
        Crane->Arm->SetRelativeTransform(Transforms[1]);
        Crane->Hook->SetRelativeTransform(Transforms[2]);
        EXPECT_TRUE(Crane->Hook->GetComponentTransform().Equals(Transforms[2] * Transforms[1] * Transforms[0]));
        Crane->Hook->SetWorldTransform(Transforms[3]);
        EXPECT_TRUE(Crane->Hook->GetComponentTransform().Equals(Transforms[3]));
    }
}

TEST_F(ComponentTree, TheRootIsTheActor)
{
    ACrane* Crane = Spawn<ACrane>({1, 2, 3});
    EXPECT_EQ(Crane->Base->GetRelativeLocation(), FVector(1, 2, 3));
    Crane->Base->SetWorldLocation({4, 5, 6});
    Crane->Base->AddRelativeRotation(QuarterTurn);
    EXPECT_EQ(Crane->GetActorLocation(), FVector(4, 5, 6));
    EXPECT_EQ(Crane->GetActorRotation(), QuarterTurn);
}

TEST_F(ComponentTree, ChoosesARootAtSpawningOnly)
{
    ABoulder* Boulder = Spawn<ABoulder>();
    EXPECT_EQ(Boulder->GetRootComponent(), Boulder->Sphere);

    ABead* Bead = Spawn({100, 0, 0});
    USceneComponent* Late = AddSceneComponent(Bead, "Late", nullptr, {0, 10, 0});
    EXPECT_EQ(Bead->GetRootComponent(), nullptr);
    EXPECT_THAT(Late->GetComponentLocation(), IsAt(100, 10, 0));

    EXPECT_FALSE(Bead->SetRootComponent(Boulder->Sphere));
    EXPECT_TRUE(Bead->SetRootComponent(Late));
    EXPECT_THAT(Late->GetComponentLocation(), IsAt(100, 0, 0));
}

TEST_F(ComponentTree, ASubclassMayBringANewRoot)
{
    ARaisedSlab* Slab = Spawn<ARaisedSlab>({5, 0, 0});
    EXPECT_EQ(Slab->GetActorScale3D(), FVector(2));
    EXPECT_EQ(Slab->Box->GetAttachParent(), Slab->Plinth);
    EXPECT_THAT(Slab->Box->GetComponentLocation(), IsAt(5, 0, 200));
}

TEST_F(ComponentTree, FollowsTheRules)
{
    ACrane* Crane = Spawn<ACrane>({1000, 0, 0});
    ASSERT_TRUE(Crane->Hook->AttachToComponent(Crane->Base, KeepWorld));
    EXPECT_THAT(Crane->Hook->GetRelativeLocation(), IsAt(150, 0, 0));
    ASSERT_TRUE(Crane->Hook->AttachToComponent(Crane->Arm, KeepRelative));
    EXPECT_THAT(Crane->Hook->GetComponentLocation(), IsAt(1250, 0, 0));

    Crane->Arm->SetRelativeScale3D(FVector(4));
    Crane->Hook->SetWorldScale3D(FVector(2));
    ASSERT_TRUE(Crane->Hook->AttachToComponent(Crane->Arm, Snap));
    EXPECT_THAT(Crane->Hook->GetComponentLocation(), IsAt(1100, 0, 0));
    EXPECT_THAT(Crane->Hook->GetComponentScale(), IsAt(2, 2, 2));

    Crane->Hook->DetachFromComponent(FDetachmentTransformRules::KeepWorldTransform);
    Crane->Arm->DetachFromComponent(FDetachmentTransformRules::KeepRelativeTransform);
    Crane->SetActorLocation({});
    EXPECT_EQ(Crane->Hook->GetAttachParent(), nullptr);
    EXPECT_THAT(Crane->Hook->GetComponentLocation(), IsAt(1100, 0, 0));
    EXPECT_THAT(Crane->Arm->GetComponentLocation(), IsAt(100, 0, 0));
}

TEST_F(ComponentTree, AnAbsoluteRotationOrScaleIgnoresTheParents)
{
    ACrane* Crane = Spawn<ACrane>({}, QuarterTurn);
    Crane->SetActorScale3D(FVector(2));
    Crane->Arm->SetUsingAbsoluteRotation(true);
    Crane->Arm->SetUsingAbsoluteScale(true);
    EXPECT_THAT(Crane->Hook->GetComponentLocation(), IsAt(50, 200, 0));
}

TEST_F(ComponentTree, RefusesCyclesAndStrangers)
{
    const Troupe::FLogCapture Log;
    ACrane* Crane = Spawn<ACrane>();
    EXPECT_FALSE(Crane->Arm->AttachToComponent(Crane->Hook, Snap));
    EXPECT_FALSE(Crane->Arm->AttachToComponent(Crane->Arm, Snap));
    EXPECT_FALSE(Crane->Base->AttachToComponent(AddSceneComponent(Crane, "Loose", nullptr, {}), Snap));
    EXPECT_FALSE(Crane->Arm->AttachToComponent(nullptr, Snap));
    EXPECT_FALSE(Crane->Arm->AttachToComponent(Spawn<ACrane>()->Arm, Snap));
    EXPECT_THAT(Log.GetLines(),
                ElementsAre("Arm cannot be attached to Hook: that would form a cycle", HasSubstr("cycle"),
                            HasSubstr("cycle"), HasSubstr("null"), HasSubstr("only a root")));
    EXPECT_THAT(ErrorOf([&] { Crane->Arm->SetupAttachment(Crane->Hook); }), HasSubstr("cycle"));
    EXPECT_THAT(Crane->Hook->GetComponentLocation(), IsAt(150, 0, 0));
}

TEST_F(ComponentTree, ChildrenOfTheDestroyedStayWhereTheyAre)
{
    ACrane* Crane = Spawn<ACrane>({1000, 0, 0});
    Crane->Arm->DestroyComponent();
    Tick();
    EXPECT_EQ(Crane->Hook->GetAttachParent(), Crane->Base);
    EXPECT_THAT(Crane->Hook->GetComponentLocation(), IsAt(1150, 0, 0));

    Crane->Base->DestroyComponent();
    EXPECT_EQ(Crane->GetRootComponent(), nullptr);
    Tick();
    Crane->AddActorWorldOffset({0, 5, 0});
    EXPECT_THAT(Crane->Hook->GetComponentLocation(), IsAt(1150, 5, 0));
}
