#include "Performers.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Testing/TestSession.h>

#include <gmock/gmock.h>

#include <filesystem>
#include <optional>

namespace
{
using testing::HasSubstr;
using testing::Not;

/// A server that saves, with one player.
class FlowSession : public testing::Test
{
protected:
    FlowSession()
    {
        std::string Pattern = testing::TempDir() + "troupe-flow-XXXXXX";
        Settings.Server.DataDirectory = mkdtemp(Pattern.data());
        Restart();
    }

    ~FlowSession() override
    {
        FCues::Scripts.clear();
        Session.reset();
        FCues::Take();
        Troupe::ResetClassDefaults();
        std::filesystem::remove_all(Settings.Server.DataDirectory);
    }

    void Restart()
    {
        Session.reset();
        Session.emplace(AStageMode::StaticClass(), Settings);
    }

    ASentry* Join()
    {
        Ada = &Session->Join("Ada");
        return CastChecked<ASentry>(Ada->GetServerController()->GetPawn());
    }

    FTimerManager& GetTimers() const { return Session->GetWorld().GetTimerManager(); }
    FTimerHandle FindTimer(const AActor* Actor, const FName& Name) const
    {
        return GetTimers().FindTimerByFunctionName(Actor, Name);
    }

    void StartWaits(AStagehand* Hand) const
    {
        Hand->Dash.Start(Hand, 10);
        Hand->Tricks.Add("Vanish", {}).Cooldown.Start(Hand, 20);
        Hand->Tricks.Add("Bow", {});
        GetTimers().SetTimerByFunctionName(Hand, "Ring", 2, true, 5);
        GetTimers().PauseTimer(GetTimers().SetTimerByFunctionName(Hand, "Knock", 3));
        GetTimers().SetTimer(Hand->Timer, Hand, [] { FCues::Note("Lambda"); }, 4);
    }

    /// Leaving and joining take a few ticks of play.
    void ExpectWaitsGoOn(AStagehand* Hand)
    {
        EXPECT_NEAR(Hand->Dash.GetRemaining(Hand), 9.7, 0.31);
        EXPECT_NEAR(Hand->Tricks["Vanish"].Cooldown.GetRemaining(Hand), 19.7, 0.31);
        EXPECT_TRUE(Hand->Tricks["Bow"].Cooldown.IsReady(Hand));
        EXPECT_NEAR(GetTimers().GetTimerRemaining(FindTimer(Hand, "Ring")), 4.7, 0.31);
        EXPECT_FLOAT_EQ(GetTimers().GetTimerRemaining(FindTimer(Hand, "Knock")), 3);
        EXPECT_FALSE(Hand->Timer.IsValid());
        FCues::Take();
        Session->TickFor(8);
        EXPECT_EQ(FCues::Take(), "Ring Ring");
    }

    Troupe::FLogCapture Log;
    Troupe::FTestSettings Settings;
    std::optional<Troupe::FTestSession> Session;
    Troupe::FTestClient* Ada = nullptr;
};

TEST_F(FlowSession, AnInputThatChangesTheStateIsHandledByTheNewStateInTheSameTick)
{
    ASentry* Sentry = Join();
    ASSERT_EQ(Session->Converge(), "");
    FCues::Take();
    Ada->Find(Sentry)->ServerSteer(true);
    ASSERT_TRUE(Session->TickUntil([&] { return Sentry->IsInState(ASentry::States::Walk); }));
    EXPECT_EQ(FCues::Take(), "Idle.End Walk.Begin(Idle) Walk.Steer Walk.Tick");
}

TEST_F(FlowSession, AMirrorFollowsTheNameAndRunsNoStateOfItsOwn)
{
    ASentry* Sentry = Join();
    ASSERT_EQ(Session->Converge(), "");
    ASentry* Mirror = Ada->Find(Sentry);
    Mirror->GotoState(ASentry::States::Nap);
    EXPECT_TRUE(Mirror->IsInState(ASentry::States::Idle));

    Sentry->SetActorTickEnabled(false);
    Sentry->GotoState(ASentry::States::Run);
    FCues::Take();
    ASSERT_EQ(Session->Converge(), "");
    EXPECT_EQ(FCues::Take(), "OnRep_State(Idle)");
    EXPECT_TRUE(Mirror->IsInState(ASentry::States::Walk));
    EXPECT_EQ(Mirror->GetSpeed(), 200);
}

TEST_F(FlowSession, ADormantActorsStateIsSent)
{
    Join();
    auto* Gate = Session->GetWorld().SpawnActor<AGate>();
    ASSERT_EQ(Session->Converge(), "");
    Gate->GotoState(AGate::States::Open);
    Session->TickFor(0.5);
    EXPECT_TRUE(Ada->Find(Gate)->IsInState(AGate::States::Open));
}

TEST_F(FlowSession, ACooldownIsSentOnceAndCountsDownOnTheClient)
{
    Session->TickFor(20);
    ASentry* Sentry = Join();
    Session->TickFor(2);
    const ASentry* Mirror = Ada->Find(Sentry);
    FCues::Take();
    Sentry->Dash.Start(Sentry, 3);
    for (int32 Second = 1; Second <= 2; ++Second)
    {
        Session->TickFor(1);
        EXPECT_NEAR(Mirror->Dash.GetRemaining(Mirror), 3 - Second, 0.07);
    }
    Session->TickFor(1.1);
    EXPECT_TRUE(Mirror->Dash.IsReady(Mirror));
    EXPECT_EQ(FCues::Take(), "OnRep_Dash");
}

TEST_F(FlowSession, ARestoredStateDoesNotBeginAgainButItsCodeDoes)
{
    auto* Sentry = Session->GetWorld().SpawnActor<ASentry>();
    Sentry->GotoState(ASentry::States::Nap);
    Sentry->Victim = Sentry;
    const FActorId Id = Sentry->GetActorId();
    FCues::Take();
    Restart();
    EXPECT_EQ(FCues::Take(), "EndPlay Nap.Unwind BeginPlay Nap.Start");

    Sentry = CastChecked<ASentry>(Session->GetWorld().FindActor(Id));
    EXPECT_EQ(Sentry->Victim->Hurt(1), 3);
    Sentry->GotoState(ASentry::States::Idle);
    EXPECT_EQ(FCues::Take(), "End(Idle) Nap.Unwind Idle.Begin");
}

TEST_F(FlowSession, ARestoredStateOutranksTheConstructorsChoice)
{
    auto* Patroller = Session->GetWorld().SpawnActor<APatroller>();
    EXPECT_EQ(FCues::Take(), "BeginPlay Walk.Begin(None)");
    Patroller->GotoState(ASentry::States::Nap);
    FCues::Take();
    Restart();
    EXPECT_EQ(FCues::Take(), "EndPlay Nap.Unwind BeginPlay Nap.Start");
}

TEST_F(FlowSession, ASavedTimerWithoutARateIsDropped)
{
    UObject* Hand = Session->GetWorld().SpawnActor<AStagehand>();
    Hand->GetClass()->FindPropertyByName("ActorTimers")->ImportText(Hand, "((Function=Ring,bLoop=true))");
    Restart();
    Session->TickFor(0.1);
    EXPECT_EQ(FCues::Take(), "");
    EXPECT_TRUE(Log.Contains("loses its saved timer: the rate of Ring is not positive"));
}

TEST_F(FlowSession, AStateOrTimerThatTheClassNoLongerHasIsDropped)
{
    auto* Sentry = Session->GetWorld().SpawnActor<ASentry>();
    const FActorId Id = Sentry->GetActorId();
    Sentry->GetClass()->FindPropertyByName("ActorState")->ImportText(static_cast<UObject*>(Sentry), "Sulk");
    Sentry->GetClass()
        ->FindPropertyByName("ActorTimers")
        ->ImportText(static_cast<UObject*>(Sentry), "((Function=Sigh))");
    Restart();
    EXPECT_TRUE(Session->GetWorld().FindActor(Id)->IsInState(ASentry::States::Idle));
    EXPECT_TRUE(Log.Contains("was saved in the state Sulk, which ASentry no longer has"));
    EXPECT_TRUE(Log.Contains("loses its saved timer: ASentry has no UFUNCTION Sigh"));
}

TEST_F(FlowSession, TheWorldsWaitsGoOnAfterARestart)
{
    Session->TickFor(7);
    auto* Hand = Session->GetWorld().SpawnActor<AStagehand>();
    const FActorId Id = Hand->GetActorId();
    StartWaits(Hand);
    Restart();
    ExpectWaitsGoOn(CastChecked<AStagehand>(Session->GetWorld().FindActor(Id)));
}

TEST_F(FlowSession, APlayersWaitsStandStillWhileItIsAway)
{
    StartWaits(Join());
    Session->Remove(*Ada);
    Session->TickFor(60);
    EXPECT_THAT(FCues::Take(), Not(HasSubstr("Ring")));
    ExpectWaitsGoOn(Join());
}

TEST_F(FlowSession, APlayersWaitsGoOnInAWorldWithAnEarlierClock)
{
    Troupe::SetClassDefault("StageMode.bSaveWorld=false");
    Restart();
    Session->TickFor(60);
    StartWaits(Join());
    Restart();
    ExpectWaitsGoOn(Join());
}
}
