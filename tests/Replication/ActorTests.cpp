#include "SessionFixture.h"

namespace
{
class FOnePlayer : public FSessionFixture
{
protected:
    static UPart* AddPart(AActor* Actor, const char* Name)
    {
        UPart* Part = NewObject<UPart>(Actor, Name);
        Part->RegisterComponent();
        return Part;
    }

    FTestClient& Ada = Join("Ada");
};

using References = FOnePlayer;
using Components = FOnePlayer;
using Framework = FOnePlayer;
}

TEST_F(References, FollowAnActorThatArrivesLeavesAndReturnsWithANotifyEachTime)
{
    AProbe* Probe = Deliver(Ada);
    auto* Wanderer = Spawn<ACargo>(Far);
    Probe->Target = Probe->Leash.Holder = Wanderer;
    Probe->Targets = {Probe, Wanderer};
    Wait();
    const AProbe& Seen = Mirror(Ada, Probe);
    EXPECT_EQ(Seen.Target, nullptr);
    EXPECT_EQ(Seen.Targets, (TArray<AActor*>{Ada.Find(Probe), nullptr}));
    Journal(Ada);

    for (const bool bNear : {true, false, true})
    {
        Wanderer->SetActorLocation(bNear ? FVector() : Far);
        Wait();
        const FString Id = AProbe::Describe(bNear ? Wanderer : nullptr);
        EXPECT_EQ(Journal(Ada), *FString::Printf("Target(%s) Targets(%s) Leash(%s)", *Id, *Id, *Id));
        EXPECT_EQ(Seen.Target, Ada.Find(Wanderer));
    }
    Wanderer->Destroy();
    ExpectConvergence(Ada);
    EXPECT_EQ(Journal(Ada), "Target(null) Targets(null) Leash(null)");
}

TEST_F(References, ActorsThatArriveTogetherMayPointAtEachOther)
{
    AProbe* A = Spawn();
    AProbe* B = Spawn();
    A->Target = B;
    B->Target = A;
    B->SetOwner(A);
    Wait();
    EXPECT_EQ(Mirror(Ada, A).Target, &Mirror(Ada, B));
    EXPECT_EQ(Mirror(Ada, B).Target, &Mirror(Ada, A));
    EXPECT_EQ(Mirror(Ada, B).GetOwner(), &Mirror(Ada, A));
}

TEST_F(References, OneThatMovedOnIsNotFilledInByItsFormerTarget)
{
    AProbe* Probe = Deliver(Ada);
    AActor* Former = Spawn<ACargo>(Far);
    Probe->Target = Former;
    Wait();
    Probe->Target = Probe;
    Wait();
    Former->SetActorLocation({});
    ExpectConvergence(Ada);
    EXPECT_EQ(Journal(Ada), "Target(" + AProbe::Describe(Probe) + ")");
}

TEST_F(References, OneToWhatDoesNotReplicateIsNullUntilItDoes)
{
    AProbe* Probe = Deliver(Ada);
    Probe->Target = Spawn<AActor>();
    Probe->Part = NewObject<UPart>(Probe, "Late");
    ExpectConvergence(Ada);
    EXPECT_TRUE(Mirror(Ada, Probe).Target == nullptr && Mirror(Ada, Probe).Part == nullptr);

    Probe->Target->SetReplicates(true);
    Probe->Part->RegisterComponent();
    ExpectConvergence(Ada);
    EXPECT_EQ(Mirror(Ada, Probe).Target, &Mirror(Ada, Probe->Target));
    EXPECT_NE(Mirror(Ada, Probe).Part, nullptr);
}

TEST_F(References, AComponentOfAnotherActorIsFoundWheneverThatActorIsThere)
{
    AProbe* Probe = Deliver(Ada);
    auto* Cart = Spawn<ACart>(Far);
    Probe->Part = Cart->Engine;
    Cart->Engine->Next = AddPart(Cart, "Wheel");
    Wait();
    EXPECT_EQ(Mirror(Ada, Probe).Part, nullptr);

    Cart->SetActorLocation({});
    Wait();
    const UPart* Engine = Mirror(Ada, Cart).Engine;
    EXPECT_EQ(Mirror(Ada, Probe).Part, Engine);
    EXPECT_EQ(Engine->Next, Mirror(Ada, Cart).GetComponents().Last());

    Cart->Engine->DestroyComponent();
    ExpectConvergence(Ada);
    EXPECT_EQ(Mirror(Ada, Probe).Part, nullptr);
}

TEST_F(Components, ADefaultSubobjectIsTheClientsOwnAndHasItsValuesBeforePlayBegins)
{
    auto* Cart = Spawn<ACart>();
    Cart->Engine->Fuel = 3;
    Wait();
    EXPECT_EQ(Journal(Ada), "Engine.Fuel(3) Engine.BeginPlay BeginPlay");
    EXPECT_EQ(Mirror(Ada, Cart).GetComponents(), TArray<UActorComponent*>{Mirror(Ada, Cart).Engine});
    Cart->Engine->Fuel = 0;
    Wait();
    Cart->Destroy();
    Wait();
    EXPECT_EQ(Journal(Ada), "Engine.Fuel(0) EndPlay(Destroyed) Engine.EndPlay");
}

TEST_F(Components, OneThatIsAddedOrRemovedInPlayFollowsAlsoForALateJoiner)
{
    auto* Cart = Deliver<ACart>(Ada);
    AddPart(Cart, "Wheel")->Fuel = 4;
    Wait();
    EXPECT_EQ(Journal(Ada), "Wheel.Fuel(4) Wheel.BeginPlay");
    Cart->Engine->DestroyComponent();
    Wait();
    EXPECT_EQ(Journal(Ada), "Engine.EndPlay");
    EXPECT_EQ(Journal(Join("Bob")), "Wheel.Fuel(4) Wheel.BeginPlay BeginPlay");
    ExpectConvergence(Ada);
}

TEST_F(Components, OneThatIsReplacedByItsNamesakeUnderLossStartsAfresh)
{
    AProbe* Probe = Deliver(Ada);
    Ada.SetLink(BadLink);
    for (int32 Step = 0; Step < 100; ++Step)
    {
        UPart* Part = AddPart(Probe, "Wheel");
        Part->Fuel = 1000;
        Tick(Step % 5);
        Part->DestroyComponent();
        ASSERT_LE(Mirror(Ada, Probe).GetComponents().Num(), 1);
    }
    AddPart(Probe, "Wheel");
    ExpectConvergence(Ada);
    EXPECT_EQ(Mirror(Ada, Probe).FindComponentByClass<UPart>()->Fuel, 10);
}

TEST_F(Components, OneThatDoesNotReplicateStaysOnTheServerUntilItDoes)
{
    AProbe* Probe = Deliver(Ada);
    UPart* Part = AddPart(Probe, "Wheel");
    Part->SetIsReplicated(false);
    Wait();
    EXPECT_EQ(Journal(Ada), "");
    Part->SetIsReplicated(true);
    Wait();
    EXPECT_EQ(Journal(Ada), "Wheel.BeginPlay");
}

TEST_F(Components, ConditionsAndCallsGoByTheActorsOwner)
{
    FTestClient& Bob = Join("Bob");
    const FTap ToBob(Bob);
    auto* Cart = Deliver<ACart>(Ada);
    Cart->Engine->Code = "ignition code";
    Mirror(Ada, Cart).Engine->ServerRev(1);
    Mirror(Bob, Cart).Engine->ServerRev(2);
    Wait();
    EXPECT_EQ(Journal(), "Engine.ServerRev(1)");
    EXPECT_STREQ(*Mirror(Ada, Cart).Engine->Code, "ignition code");
    EXPECT_FALSE(ToBob.Saw("ignition code"));

    Cart->SetOwner(Bob.GetServerController());
    Wait();
    EXPECT_TRUE(ToBob.Saw("ignition code"));
}

TEST_F(Components, ACallInTheTickThatAddsOneRunsAfterItsBeginPlay)
{
    AProbe* Probe = Deliver(Ada);
    for (const int32 Copies : {1, 0})
    {
        const std::string Name = "Wheel" + std::to_string(Copies);
        AddPart(Probe, Name.c_str())->MulticastRev(1);
        TickWith(Ada, {.Copies = Copies});
        Wait(2);
        EXPECT_EQ(Journal(Ada), (Name + ".BeginPlay ").append(Name).append(".MulticastRev(1)"));
    }
}

TEST_F(Components, ACallInTheTickThatRemovesOneRunsBeforeItsEndPlay)
{
    for (const int32 Copies : {1, 0})
    {
        auto* Cart = Deliver<ACart>(Ada);
        Cart->Engine->MulticastRev(1);
        Cart->Engine->DestroyComponent();
        TickWith(Ada, {.Copies = Copies});
        Wait(2);
        EXPECT_EQ(Journal(Ada), "Engine.MulticastRev(1) Engine.EndPlay");
    }
}

TEST_F(Components, ACallOnOneThatIsGoneIsDroppedAndCounted)
{
    auto* Cart = Deliver<ACart>(Ada);
    Mirror(Ada, Cart).Engine->ServerRev(1);
    Cart->Engine->DestroyComponent();
    AddPart(Cart, "Engine");
    Wait();
    EXPECT_EQ(Journal(), "Engine.EndPlay Engine.BeginPlay");
    EXPECT_EQ(Stats().CallsOnDeadTarget, 1U);
}

TEST_F(Framework, AClientHasItsOwnControllerAndPawnAndNeverTheGameMode)
{
    const FTestClient& Bob = Join("Bob");
    const APlayerController* Own = Ada.GetWorld().GetFirstPlayerController();
    ASSERT_EQ(Own, &Mirror(Ada, Ada.GetServerController()));
    EXPECT_TRUE(Own->IsLocalController() && Own->GetPawn()->IsLocallyControlled());
    EXPECT_EQ(Ada.GetControllerId(), Own->GetActorId());
    EXPECT_EQ(Ada.GetPawnId(), PawnOf(Ada).GetActorId());
    EXPECT_EQ(Ada.Find(Bob.GetServerController()), nullptr);
    EXPECT_EQ(Mirror(Ada, &PawnOf(Bob)).GetController(), nullptr);
    EXPECT_EQ(Count<AGameModeBase>(Ada.GetWorld()), 0);
}

TEST_F(Framework, RolesFollowPossession)
{
    const FTestClient& Bob = Join("Bob");
    APawn* Pawn = &PawnOf(Ada);
    EXPECT_EQ(std::pair(Pawn->GetLocalRole(), Pawn->GetRemoteRole()), std::pair(ROLE_Authority, ROLE_AutonomousProxy));
    EXPECT_EQ(Pawn->GetNetMode(), NM_DedicatedServer);
    EXPECT_EQ(Mirror(Ada, Pawn).GetLocalRole(), ROLE_AutonomousProxy);
    EXPECT_EQ(Mirror(Bob, Pawn).GetLocalRole(), ROLE_SimulatedProxy);
    EXPECT_EQ(Mirror(Bob, Pawn).GetRemoteRole(), ROLE_Authority);
    EXPECT_EQ(Mirror(Bob, Pawn).GetNetMode(), NM_Client);
    EXPECT_FALSE(Mirror(Ada, Pawn).HasAuthority());

    Bob.GetServerController()->Possess(Pawn);
    Wait();
    EXPECT_EQ(Mirror(Ada, Pawn).GetLocalRole(), ROLE_SimulatedProxy);
    EXPECT_EQ(Mirror(Bob, Pawn).GetLocalRole(), ROLE_AutonomousProxy);
    EXPECT_EQ(Bob.GetPawnId(), Pawn->GetActorId());
}

TEST_F(Framework, TheGameStateAndEveryPlayerStateReachEveryoneAnywhere)
{
    FTestClient& Bob = Join("Bob");
    PawnOf(Ada).SetActorLocation(Far);
    World().GetGameState<AMatchState>()->Round = 2;
    Bob.GetServerController()->PlayerState->SetScore(1.5f);
    Wait();
    const AMatchState& State = *Ada.GetWorld().GetGameState<AMatchState>();
    EXPECT_EQ(State.Round, 2);
    ASSERT_EQ(State.PlayerArray.Num(), 2);
    EXPECT_STREQ(*State.PlayerArray[1]->GetPlayerName(), "Bob");
    EXPECT_EQ(State.PlayerArray[1]->GetScore(), 1.5f);
    EXPECT_EQ(State.PlayerArray[1]->GetPlayerId(), 2);

    Session().Remove(Bob);
    Wait();
    EXPECT_EQ(State.PlayerArray, TArray<APlayerState*>{Ada.GetWorld().GetFirstPlayerController()->PlayerState});
}
