#include "SceneFixture.h"

#include <Troupe/Testing/TestSession.h>

#include <filesystem>

class SceneMirrors : public testing::Test
{
protected:
    template <class T = ABead>
    T* Spawn(const FVector& Location = {})
    {
        return Session.GetWorld().SpawnActor<T>(Location);
    }

    static constexpr FVector OutOfSight{50000, 0, 0};

    Troupe::FTestSession Session{ASceneMode::StaticClass()};
    Troupe::FTestClient& Ada = Session.Join("Ada");
};

TEST_F(SceneMirrors, ComponentsLiveAsOnTheServerAndAreActiveWhenItSays)
{
    auto* Actor = Session.GetWorld().SpawnActor<ADiarist>();
    Actor->First->Deactivate();
    FSceneDiary::Take();
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_THAT(FSceneDiary::Take(), testing::MatchesRegex("A.Register B.Register .*Pre A.Initialize B.Initialize "
                                                           ".*Post A.Begin B.Begin"));
    EXPECT_EQ(Ada.Find(Actor)->First->Ticks, 0);
    EXPECT_TRUE(Ada.Find(Actor)->Second->IsActive());

    Actor->First->Activate();
    auto* Late = NewObject<UDiaryComponent>(Actor, "C");
    Late->SetIsReplicated(true);
    Late->RegisterComponent();
    FSceneDiary::Take();
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_EQ(FSceneDiary::Take(), "C.Register C.Initialize C.Begin");
    EXPECT_GT(Ada.Find(Actor)->First->Ticks, 0);
}

TEST_F(SceneMirrors, ANewComponentBeginsPlayThoughAnotherDestroysOneOfTheClients)
{
    auto* Actor = Session.GetWorld().SpawnActor<ADiarist>();
    ASSERT_EQ(Session.Converge(), "");
    for (const char* Name : {"C", "D"})
    {
        auto* Late = NewObject<UDiaryComponent>(Actor, Name);
        Late->SetIsReplicated(true);
        Late->RegisterComponent();
    }
    FSceneDiary::Take();
    FSceneDiary::Cue = "C.Begin";
    FSceneDiary::Action = [](UObject& Late) { CastChecked<ADiarist>(Late.GetOuter())->Second->DestroyComponent(); };
    EXPECT_EQ(Session.Converge(), "");
    FSceneDiary::Cue.clear();
    EXPECT_THAT(FSceneDiary::Take(), testing::EndsWith("B.Unregister D.Register D.Initialize D.Begin"));
}

TEST_F(SceneMirrors, TreesReplicateThroughComponentsThatDoNot)
{
    ACrane* Crane = Spawn<ACrane>({1000, 0, 0});
    Crane->Arm->SetRelativeRotation(QuarterTurn);
    auto* Lamp = AddSceneComponent<UBoxComponent>(Crane, "Lamp", Crane->Hook, {0, 0, 0.25}, true);
    ASSERT_EQ(Session.Converge(), "");
    ACrane* Mirror = Ada.Find(Crane);
    auto* MirrorLamp = Mirror->FindComponentByClass<UBoxComponent>();
    EXPECT_EQ(MirrorLamp->GetAttachParent(), Mirror->Hook);
    EXPECT_THAT(MirrorLamp->GetComponentLocation(), IsAt(1100, 50, 0.25));

    Lamp->DetachFromComponent(FDetachmentTransformRules::KeepWorldTransform);
    ASSERT_TRUE(Crane->Arm->AttachToComponent(Lamp, Snap));
    Crane->SetActorLocation({});
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_EQ(Mirror->Arm->GetAttachParent(), MirrorLamp);
    EXPECT_THAT(Mirror->Hook->GetComponentLocation(), IsAt(1100, 100, 0.25));

    ASSERT_TRUE(Crane->SetRootComponent(Lamp));
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_EQ(Mirror->GetRootComponent(), MirrorLamp);
    EXPECT_THAT(Mirror->Hook->GetComponentLocation(), IsAt(50, 0, 0));
}

TEST_F(SceneMirrors, AParentMayBeReplacedByItsNamesake)
{
    ABead* Bead = Spawn();
    USceneComponent* Old = AddSceneComponent(Bead, "Mount", nullptr, {100, 0, 0}, true);
    auto* Lamp = AddSceneComponent<UBoxComponent>(Bead, "Lamp", Old, {}, true);
    ASSERT_EQ(Session.Converge(), "");
    Old->DestroyComponent();
    ASSERT_TRUE(Lamp->AttachToComponent(AddSceneComponent(Bead, "Mount", nullptr, {200, 0, 0}, true), Snap));
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_THAT(Ada.Find(Bead)->FindComponentByClass<UBoxComponent>()->GetComponentLocation(), IsAt(200, 0, 0));
}

TEST_F(SceneMirrors, ARootsTransformIsSentOnlyAsItsActors)
{
    ABoulder* Boulder = Spawn<ABoulder>();
    ASSERT_EQ(Session.Converge(), "");
    Boulder->Sphere->SetRelativeLocation({700, 0, 0});
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_THAT(Ada.Find(Boulder)->Sphere->GetRelativeLocation(), IsAt(700, 0, 0));
    const Troupe::FMirror& Mirror = *Ada.FindMirror(Boulder->GetActorId());
    EXPECT_EQ(Mirror.GetProperty("Sphere.RelativeLocation")["X"].AsDouble(), 0);
}

TEST_F(SceneMirrors, QueriesWorkOnMirrors)
{
    ABoulder* Boulder = Spawn<ABoulder>({1000, 0, 0});
    ASSERT_EQ(Session.Converge(), "");
    const UWorld& World = Ada.GetWorld();
    EXPECT_EQ(World.OverlapSphere({1000, 0, 0}, 0), TArray<AActor*>{Ada.Find(Boulder)});

    Boulder->SetActorLocation({3000, 0, 0});
    Boulder->Sphere->SetSphereRadius(200);
    ASSERT_EQ(Session.Converge(), "");
    FHitResult Hit;
    ASSERT_TRUE(World.LineTraceSingle(Hit, {}, {5000, 0, 0}, {.RewindTo = 0}));
    EXPECT_THAT(Hit.Location, IsAt(2800, 0, 0));

    Boulder->SetActorLocation(OutOfSight);
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_TRUE(World.OverlapSphere({}, 1e9).IsEmpty());
}

TEST_F(SceneMirrors, ChildrenFollowOnTypedAndDynamicClientsEvenIfDormantOrSlow)
{
    Troupe::FTestClient& Bob = Session.Join({.Name = "Bob", .bTypedMirrors = false});
    ACrane* Crane = Spawn<ACrane>();
    ABoulder* Dormant = Spawn<ABoulder>();
    ABead* Slow = Spawn();
    Dormant->SetNetDormancy(DORM_DormantAll);
    Slow->NetUpdateFrequency = 0.1f;
    ASSERT_EQ(Session.Converge(), "");
    ASSERT_TRUE(Dormant->AttachToComponent(Crane->Hook, Snap) && Slow->AttachToActor(Crane, Snap));
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_EQ(Ada.Find(Dormant)->Sphere->GetAttachParent(), Ada.Find(Crane)->Hook);
    EXPECT_EQ(GetAttached(Ada.Find(Crane)).Num(), 2);

    for (int32 Ticks = 0; Ticks < 20; ++Ticks)
    {
        Crane->AddActorWorldOffset({0, 10, 0});
        Session.Tick();
        const FVector Seen = Ada.Find(Crane)->GetActorLocation();
        ASSERT_EQ(Ada.Find(Slow)->GetActorLocation(), Seen);
        ASSERT_EQ(Ada.Find(Dormant)->GetActorLocation(), Seen + FVector(150, 0, 0));
    }
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_EQ(Bob.FindMirror(Dormant->GetActorId())->GetLocation(), FVector(150, 200, 0));
    EXPECT_THAT(Ada.Find(Dormant)->Sphere->GetRelativeLocation(), IsAt(0, 0, 0));
}

TEST_F(SceneMirrors, AChildIsSeenByThoseWhoSeeItsParent)
{
    ABead* Parent = Spawn();
    ABead* Child = Spawn(OutOfSight);
    ABead* Secret = Spawn();
    Secret->bOnlyRelevantToOwner = true;
    ASSERT_TRUE(Child->AttachToActor(Parent, KeepWorld) && Secret->AttachToActor(Parent, Snap));
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_NE(Ada.Find(Child), nullptr);
    EXPECT_EQ(Ada.Find(Secret), nullptr);

    Parent->SetActorLocation(-OutOfSight);
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_EQ(Ada.Find(Child), nullptr);

    Parent->SetReplicates(false);
    ASSERT_EQ(Session.Converge(), "");
    ASSERT_NE(Ada.Find(Child), nullptr);
    EXPECT_EQ(Ada.Find(Child)->GetAttachParentActor(), nullptr);
}

TEST_F(SceneMirrors, AnOwnerMayRideWhatSharesItsRelevancy)
{
    ABead* Rider = Spawn();
    ABead* Horse = Spawn();
    Horse->SetOwner(Rider);
    Horse->bNetUseOwnerRelevancy = true;
    ASSERT_TRUE(Rider->AttachToActor(Horse, Snap));
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_EQ(Ada.Find(Rider)->GetAttachParentActor(), Ada.Find(Horse));
    Horse->SetActorLocation(OutOfSight);
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_EQ(Ada.Find(Horse), nullptr);
}

TEST_F(SceneMirrors, AParentMayComeLateLeaveAndBeDestroyed)
{
    ABead* Parent = Spawn(OutOfSight);
    ABead* Child = Spawn({10, 0, 0});
    Child->bAlwaysRelevant = true;
    ASSERT_TRUE(Child->AttachToActor(Parent, KeepRelative));
    ASSERT_EQ(Session.Converge(), "");
    const ABead* Mirror = Ada.Find(Child);
    EXPECT_EQ(Mirror->GetActorLocation(), OutOfSight + FVector(10, 0, 0));

    for (const FVector& Place : {FVector(), OutOfSight, FVector(100, 0, 0)})
    {
        Parent->SetActorLocation(Place);
        ASSERT_EQ(Session.Converge(), "");
        EXPECT_EQ(Mirror->GetAttachParentActor(), Ada.Find(Parent));
        EXPECT_EQ(Mirror->GetActorLocation(), Place + FVector(10, 0, 0));
    }
    Parent->Destroy();
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_EQ(Mirror->GetActorLocation(), FVector(110, 0, 0));
    EXPECT_EQ(Mirror->ParentsHeardOf, (TArray<bool>{true, false, true, false}));
}

TEST_F(SceneMirrors, AClientsOwnActorFollowsAMirrorButAMirrorFollowsNoClient)
{
    ABead* Bead = Spawn();
    ASSERT_EQ(Session.Converge(), "");
    auto* Effect = Ada.GetWorld().SpawnActor<ABead>(FVector(0, 0, 5));
    const Troupe::FLogCapture Log;
    EXPECT_FALSE(Ada.Find(Bead)->AttachToActor(Effect, Snap));
    ASSERT_TRUE(Effect->AttachToActor(Ada.Find(Bead), KeepRelative));
    Bead->SetActorLocation({300, 0, 0});
    ASSERT_EQ(Session.Converge(), "");
    EXPECT_THAT(Effect->GetActorLocation(), IsAt(300, 0, 5));
}

TEST_F(SceneMirrors, ChurnOnABadLinkNeverShowsARingAndConverges)
{
    const Troupe::FLogCapture RefusedCycles;
    Ada.SetLink({.RoundTripMs = 150, .JitterMs = 60, .LossPercent = 25});
    std::vector<ABead*> Beads;
    std::generate_n(std::back_inserter(Beads), 6, [this] { return Spawn<ABoulder>(); });
    const FRandomStream Random(3);
    for (int32 Round = 1; Round <= 400; ++Round)
    {
        ABead*& Bead = Beads[Random.RandRange(0, 5)];
        switch (Random.RandRange(0, 6))
        {
        case 0: std::exchange(Bead, Spawn<ABoulder>())->Destroy(); break;
        case 1: Bead->DetachFromActor(FDetachmentTransformRules::KeepWorldTransform); break;
        case 2: Bead->SetActorLocation({Random.FRandRange(-20000, 20000), 0, 0}); break;
        default: Bead->AttachToActor(Beads[Random.RandRange(0, 5)], KeepWorld); break;
        }
        Session.Tick();
        if (Round % 100 == 0)
        {
            ASSERT_EQ(Session.Converge(), "");
        }
        for (const ABead* Each : Beads)
        {
            const AActor* Mirror = Ada.Find(Each);
            const AActor* Parent = Each->GetAttachParentActor();
            ASSERT_TRUE(Mirror == nullptr || !Mirror->IsAttachedTo(Mirror));
            ASSERT_TRUE(Mirror == nullptr || Round % 100 != 0 ||
                        Mirror->GetAttachParentActor() == (Parent != nullptr ? Ada.Find(Parent) : nullptr));
        }
    }
}

TEST_F(SceneMirrors, AParentAndItsChildMayChangePlacesInOneTick)
{
    ABead* Upper = Spawn();
    ABead* Lower = Spawn();
    for (int32 Round = 0; Round < 3; ++Round)
    {
        std::swap(Upper, Lower);
        Upper->DetachFromActor(FDetachmentTransformRules::KeepWorldTransform);
        ASSERT_TRUE(Lower->AttachToActor(Upper, KeepWorld));
        ASSERT_EQ(Session.Converge(), "");
        EXPECT_EQ(Ada.Find(Lower)->GetAttachParentActor(), Ada.Find(Upper));
        EXPECT_EQ(Ada.Find(Upper)->GetAttachParentActor(), nullptr);
    }
}

class SceneSaves : public testing::Test
{
protected:
    SceneSaves()
    {
        std::string Pattern = std::filesystem::temp_directory_path() / "troupe-scene-XXXXXX";
        Folder = mkdtemp(Pattern.data());
        Troupe::FTestSettings Settings;
        Settings.Server.DataDirectory = Folder;
        Session.emplace(ASceneMode::StaticClass(), Settings);
    }

    ~SceneSaves() override
    {
        Session.reset();
        std::filesystem::remove_all(Folder);
    }

    template <class T = ABead>
    T* Spawn(const FVector& Location = {})
    {
        return Session->GetWorld().SpawnActor<T>(Location);
    }

    /// Restarts, and points each argument at its restored self.
    template <class... T>
    void Restart(T*&... Actors)
    {
        const std::array Ids{Actors->GetActorId()...};
        Session->RestartServer();
        auto Id = Ids.begin();
        ((Actors = CastChecked<T>(Session->GetWorld().FindActor(*Id++))), ...);
    }

    std::string Folder;
    std::optional<Troupe::FTestSession> Session;
};

TEST_F(SceneSaves, KeepTreesAttachmentsAndShapes)
{
    ABoulder* Load = Spawn<ABoulder>({0, 0, -20});
    ACrane* Crane = Spawn<ACrane>({1000, 0, 0});
    auto* Slab = Spawn<ARaisedSlab>({0, 5000, 0});
    Crane->Arm->SetRelativeRotation(QuarterTurn);
    Crane->Tags.Add("Tall");
    Load->Sphere->SetSphereRadius(32);
    auto* Lamp = AddSceneComponent<UBoxComponent>(Crane, "Lamp", Crane->Hook, {0, 0, 500}, true);
    ASSERT_TRUE(Load->AttachToComponent(Crane->Hook, KeepRelative));

    Restart(Load, Crane, Slab);
    Lamp = Crane->FindComponentByClass<UBoxComponent>();
    EXPECT_EQ(Lamp->GetAttachParent(), Crane->Hook);
    EXPECT_EQ(Load->Sphere->GetAttachParent(), Crane->Hook);
    EXPECT_EQ(Load->Sphere->GetUnscaledSphereRadius(), 32);
    EXPECT_EQ(Slab->GetActorScale3D(), FVector(2));
    EXPECT_TRUE(Crane->ActorHasTag("Tall"));
    Crane->SetActorLocation({});
    EXPECT_THAT(Load->GetActorLocation(), IsAt(100, 50, -20));
    EXPECT_EQ(Session->GetWorld().OverlapSphere({100, 50, 500}, 0), TArray<AActor*>{Crane});

    Troupe::FTestClient& Ada = Session->Join("Ada");
    ASSERT_EQ(Session->Converge(), "");
    EXPECT_EQ(Ada.Find(Load)->Sphere->GetAttachParent(), Ada.Find(Crane)->Hook);
    EXPECT_THAT(Ada.Find(Crane)->FindComponentByClass<UBoxComponent>()->GetComponentLocation(), IsAt(100, 50, 500));
}

TEST_F(SceneSaves, ARingOfComponentsIsCut)
{
    ABead* Load = Spawn();
    ACrane* Crane = Spawn<ACrane>();
    ASSERT_TRUE(Load->AttachToComponent(Crane->Hook, Snap));
    Session->TickFor(0.1);
    const FProperty* Parent = USceneComponent::StaticClass()->FindPropertyByName("AttachParent");
    *Parent->ContainerPtrToValuePtr<USceneComponent*>(static_cast<UObject*>(Crane->Arm)) = Crane->Hook;

    Restart(Load, Crane);
    EXPECT_EQ(Crane->Arm->GetAttachParent(), Crane->Base);
    EXPECT_THAT(Crane->Hook->GetComponentLocation(), IsAt(150, 0, 0));
    EXPECT_THAT(Load->GetActorLocation(), IsAt(150, 0, 0));
}

TEST_F(SceneSaves, KeepWhatIsActiveAndWhatIsRoot)
{
    auto* Diarist = Spawn<ADiarist>();
    auto* Boulder = Spawn<ABoulder>();
    Diarist->First->Deactivate();
    AddSceneComponent(Diarist, "Late", nullptr, {});

    Restart(Diarist, Boulder);
    Session->Tick(2);
    EXPECT_FALSE(Diarist->First->IsActive());
    EXPECT_EQ(Diarist->First->Ticks, 0);
    EXPECT_TRUE(Diarist->Second->IsActive());
    EXPECT_EQ(Diarist->Second->Ticks, 2);
    EXPECT_EQ(Diarist->GetRootComponent(), nullptr);
    EXPECT_EQ(Boulder->GetRootComponent(), Boulder->Sphere);
}

TEST_F(SceneSaves, APlayerComesBackToItsSeatWithWhatItOwns)
{
    Troupe::FTestClient& Ada = Session->Join("Ada");
    APawn* Pawn = Ada.GetServerController()->GetPawn();
    ABead* Ferry = Spawn();
    ABead* Orb = Spawn({0, 100, 0});
    ABead* Borrowed = Spawn();
    Orb->SetOwner(Pawn);
    ASSERT_TRUE(Pawn->AttachToActor(Ferry, Snap) && Orb->AttachToActor(Pawn, KeepRelative) &&
                Borrowed->AttachToActor(Pawn, Snap));

    Session->Remove(Ada);
    Restart(Ferry, Borrowed);
    EXPECT_EQ(Borrowed->GetAttachParentActor(), nullptr);
    Ferry->SetActorLocation({700, 0, 0});
    Pawn = Session->Join("Ada").GetServerController()->GetPawn();
    EXPECT_EQ(Pawn->GetAttachParentActor(), Ferry);
    ASSERT_EQ(GetAttached(Pawn).Num(), 1);
    EXPECT_THAT(GetAttached(Pawn)[0]->GetActorLocation(), IsAt(700, 100, 0));
}
