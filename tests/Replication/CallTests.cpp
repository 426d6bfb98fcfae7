#include "SessionFixture.h"

namespace
{
/// Ada owns the probe, and Bob looks on.
class Calls : public FSessionFixture
{
protected:
    FTestClient& Ada = Join("Ada");
    FTestClient& Bob = Join("Bob");
    AProbe* Probe = Deliver(Ada);
};

class Callbacks : public FSessionFixture
{
protected:
    /// A short game in which every callback runs, with `Script` the first time that one of them does. Bob joins last,
    /// and must find a server that works.
    void Play(const char* Callback, const std::function<void(UObject&, FTestClient&)>& Script)
    {
        SCOPED_TRACE(Callback);
        Restart();
        FTestClient& Ada = Join("Ada");
        bool bRan = false;
        FJournal::Scripts[Callback] = [&](UObject& Object)
        {
            if (!std::exchange(bRan, true))
            {
                Script(Object, Ada);
            }
        };
        const FTestClient& Cy = Session().AddClient({.Name = "Cy"});
        const TWeakObjectPtr<AProbe> Probe = SpawnFor<ACart>(Ada);
        Spawn<ABanner>();
        Spawn<ASpy>();
        if (Probe.IsValid())
        {
            Probe->Health = 1;
            Probe->SetActorTickEnabled(true);
            Probe->ClientSay(1);
            Probe->SetLifeSpan(2);
        }
        Wait();
        for (ACart* Seen : TActorRange<ACart>(&Ada.GetWorld()))
        {
            Seen->ServerSay(1);
            Seen->ServerSay(2);
        }
        Wait(2);
        if (Cy.GetServerController() != nullptr)
        {
            Cy.GetServerController()->Kick("time is up");
        }
        FTestClient& Bob = Join("Bob");
        Session().RemoveFailed();
        ExpectConvergence(Bob);
        EXPECT_TRUE(bRan);
        FJournal::Scripts.clear();
    }

    static constexpr const char* OnTheServer[] = {
        "Server.BeginPlay", "Server.Engine.BeginPlay", "Server.Tick",  "Server.Validate",
        "Server.ServerSay", "Server.EndPlay",          "Server.Rule",  "Server.IsNetRelevantFor",
        "Server.PreLogin",  "Server.PostLogin",        "Server.Logout"};
    static constexpr const char* OnAClient[] = {"Client.Health", "Client.Engine.BeginPlay", "Client.BeginPlay",
                                                "Client.ClientSay", "Client.EndPlay"};
};

void Throw(UObject& /*Object*/)
{
    throw std::runtime_error("boom");
}
}

TEST_F(Calls, EachKindRunsWhereItShouldAndNowhereElse)
{
    Mirror(Ada, Probe).ServerSay(1);
    Mirror(Ada, Probe).ServerPing(2);
    Wait();
    Probe->ClientSay(3);
    Wait();
    Probe->ClientPing(4);
    Wait();
    Probe->MulticastSay(5);
    Wait();
    Probe->MulticastPing(6);
    Wait();
    std::ranges::sort(Probe->Heard);
    EXPECT_EQ(Probe->Heard, (FNumbers{1, 2, 5, 6}));
    EXPECT_EQ(Mirror(Ada, Probe).Heard, (FNumbers{3, 4, 5, 6}));
    EXPECT_EQ(Mirror(Bob, Probe).Heard, (FNumbers{5, 6}));
    EXPECT_EQ(Stats().CallsRun, 2U);
    EXPECT_NEAR(Ada.GetStats().RoundTripSeconds, 0.135, 0.035);
}

TEST_F(Calls, OneMadeOnTheSideWhereItRunsStaysThere)
{
    Probe->ServerSay(1);
    Mirror(Ada, Probe).ClientSay(2);
    Mirror(Ada, Probe).MulticastSay(3);
    Wait();
    EXPECT_EQ(Probe->Heard, FNumbers{1});
    EXPECT_EQ(Mirror(Ada, Probe).Heard, (FNumbers{2, 3}));
    EXPECT_EQ(Mirror(Bob, Probe).Heard, FNumbers{});
}

TEST_F(Calls, ReliableOnesRunOnceAndInOrderAcrossActorsAndSizesOnABadLink)
{
    AProbe* Other = Deliver(Ada);
    Ada.SetLink(BadLink);
    std::string Up;
    std::string Down;
    for (int32 Step = 0; Step < 300; ++Step)
    {
        AProbe* Target = Step % 3 == 0 ? Other : Probe;
        const int32 Length = Step % 50 == 0 ? 5000 + Step : Step;
        Mirror(Ada, Target).ServerTell(MakeText(Length));
        Target->ClientTell(MakeText(Length));
        Up += " ServerTell(" + std::to_string(Length) + ")";
        Down += " ClientTell(" + std::to_string(Length) + ")";
        Tick(Step % 2);
    }
    ExpectConvergence(Ada);
    EXPECT_EQ(" " + Journal(), Up);
    EXPECT_EQ(" " + Journal(Ada), Down);
}

TEST_F(Calls, UnreliableOnesAreNeitherResentNorRunTwice)
{
    for (const int32 Copies : {0, 2})
    {
        Ada.SetScriptToClient(Always({.Copies = Copies}));
        Ada.SetScriptToServer(Always({.Copies = Copies}));
        Probe->ClientPing(Copies);
        Mirror(Ada, Probe).ServerPing(Copies);
        Tick(3);
    }
    ExpectConvergence(Ada);
    EXPECT_EQ(Probe->Heard, FNumbers{2});
    EXPECT_EQ(Mirror(Ada, Probe).Heard, FNumbers{2});
}

TEST_F(Calls, ArgumentsOfEveryTypeArriveInBothDirections)
{
    auto* Cargo = Deliver<ACargo>(Ada);
    FAllTypes Goods = FAllTypes::MakeFull();
    Mirror(Ada, Cargo).ServerLoad(Goods);
    Cargo->ClientLoad(Goods, EMood::Merry, {false, true});
    Wait();
    EXPECT_EQ(Cargo->Received, Goods);
    Goods.Mood = EMood::Merry;
    Goods.Bools = {false, true};
    EXPECT_EQ(Mirror(Ada, Cargo).Received, Goods);
}

TEST_F(Calls, AnActorArgumentIsTheReceiversOwnOrNull)
{
    AProbe* Doomed = Deliver(Ada);
    const std::string Pawn = AProbe::Describe(&PawnOf(Bob));
    Probe->ClientAim(&PawnOf(Bob));
    Probe->ClientAim(Bob.GetServerController());
    Mirror(Ada, Probe).ServerAim(Ada.Find(&PawnOf(Bob)));
    Mirror(Ada, Probe).ServerAim(Ada.GetWorld().SpawnActor<AActor>());
    Mirror(Ada, Probe).ServerAim(Ada.Find(Doomed));
    Doomed->Destroy();
    Wait();
    EXPECT_EQ(Journal(), "EndPlay(Destroyed) ServerAim(" + Pawn + ") ServerAim(null) ServerAim(null)");
    EXPECT_HOLDS(Journal(Ada), "ClientAim(" + Pawn + ") ClientAim(null)");
}

TEST_F(Calls, AFailedValidationDisconnectsTheCallerAndRunsNothingMore)
{
    for (const int32 Number : {1, -1, 2})
    {
        Mirror(Ada, Probe).ServerSay(Number);
    }
    EXPECT_HOLDS(AwaitFailure(Ada), "ServerSay");
    EXPECT_EQ(Journal(), "ServerSay(1) Logout(Ada)");
    EXPECT_EQ(Stats().KickedByValidation, 1U);
    EXPECT_HOLDS(Session().Converge(1), "Ada has failed");
    Session().Remove(Ada);
    ExpectConvergence(Bob);
}

TEST_F(Calls, ThoseMadeInTheTickThatTheirTargetGoesOutOfViewStillArrive)
{
    Probe->SetActorLocation(Far);
    Wait();
    Probe->ClientSay(1);
    Probe->MulticastSay(2);
    Probe->Health = 7;
    Probe->SetOwner(nullptr);
    TickWith(Ada, {.Copies = 0});
    Wait();
    EXPECT_EQ(Journal(Ada), "ClientSay(1) MulticastSay(2) EndPlay(RemovedFromWorld)");
}

TEST_F(Calls, ThoseOfMirrorsFromBeforeARestartNeverReachTheNewWorld)
{
    FJournal::Scripts["Client.EndPlay"] = [](UObject& Object) { CastChecked<AProbe>(&Object)->ServerSay(1); };
    Session().RestartServer();
    Wait(10);
    ASSERT_EQ(Ada.GetStats().Reconnections, 1U);
    EXPECT_EQ(Ada.GetStats().CallsDropped, 1U);
    EXPECT_EQ(Stats().CallsOnDeadTarget + Stats().CallsOnUnownedTarget + Stats().CallsMalformed + Stats().CallsRun, 0U);
}

TEST_F(Calls, OnlyWhoeverOwnsTheActorWhenTheCallArrivesIsHeard)
{
    Mirror(Bob, Probe).ServerSay(-1);
    Mirror(Bob, Probe).ServerPing(1);
    Wait();
    Mirror(Ada, Probe).ServerSay(2);
    Mirror(Bob, Probe).ServerSay(3);
    Probe->SetOwner(&PawnOf(Bob));
    Wait();
    EXPECT_EQ(Probe->Heard, FNumbers{3});
    EXPECT_EQ(Stats().CallsOnUnownedTarget, 3U);
    EXPECT_EQ(Bob.GetState(), EClientState::Joined);
}

TEST_F(Calls, OneOnADeadUnownedOrIrrelevantTargetIsDroppedAndCounted)
{
    Mirror(Ada, Probe).ServerSay(1);
    Probe->Destroy();
    Wait();
    EXPECT_EQ(Stats().CallsOnDeadTarget, 1U);

    Spawn()->ClientSay(2);
    Wait();
    EXPECT_EQ(Stats().CallsOnUnownedTarget, 1U);

    AProbe* Local = SpawnFor(Ada);
    Local->SetReplicates(false);
    Local->ClientSay(3);
    Wait();
    EXPECT_EQ(Stats().CallsOnIrrelevantTarget, 1U);
    EXPECT_EQ(Journal(Ada), "EndPlay(Destroyed) BeginPlay");
    EXPECT_EQ(Stats().CallsRun, 0U);
}

TEST_F(Calls, AMulticastReachesNobodyOutOfViewNotEvenLater)
{
    PawnOf(Bob).SetActorLocation(Far);
    Wait();
    Probe->MulticastSay(1);
    Wait();
    PawnOf(Bob).SetActorLocation({});
    Wait();
    EXPECT_EQ(Mirror(Ada, Probe).Heard, FNumbers{1});
    EXPECT_EQ(Mirror(Bob, Probe).Heard, FNumbers{});
}

TEST_F(Calls, OneInTheTickOfTheSpawnRunsAfterBeginPlayAndOneInThatOfTheDestroyBeforeEndPlay)
{
    Journal(Bob);
    for (int32 LifeTicks = 0; LifeTicks < 12; ++LifeTicks)
    {
        SCOPED_TRACE(LifeTicks);
        Ada.SetLink(BadLink);
        AProbe* Spark = SpawnFor(Ada);
        Spark->Health = 5;
        Spark->ClientSay(1);
        Tick(LifeTicks);
        Spark->MulticastSay(2);
        Spark->Destroy();
        ExpectConvergence(Ada);
        EXPECT_EQ(Journal(Ada), "Health(100>5) BeginPlay ClientSay(1) MulticastSay(2) EndPlay(Destroyed)");
        EXPECT_EQ(Journal(Bob), "Health(100>5) BeginPlay MulticastSay(2) EndPlay(Destroyed)");
    }
}

TEST_F(Calls, AnUnreliableOneInTheTickOfTheSpawnRunsAfterBeginPlay)
{
    Spawn()->MulticastPing(1);
    Wait();
    EXPECT_EQ(Journal(Ada), "BeginPlay MulticastPing(1)");
}

TEST_F(Calls, ThoseMadeFromPostLoginBeginPlayAndEndPlayArrive)
{
    FJournal::Scripts["Server.BeginPlay"] = [](UObject& Actor) { Cast<AProbe>(&Actor)->ClientSay(1); };
    FJournal::Scripts["Server.EndPlay"] = [](UObject& Actor) { Cast<AProbe>(&Actor)->ClientSay(3); };
    FJournal::Scripts["Server.PostLogin"] = [&](UObject& Player)
    { World().SpawnActor<AProbe>({.Owner = Cast<AActor>(&Player)})->SetLifeSpan(0.5); };
    FJournal::Scripts["Client.ClientSay"] = [](UObject& Actor) { Cast<AProbe>(&Actor)->ServerSay(2); };
    Probe->SetActorLocation(Far);
    const FTestClient& Cy = Join("Cy");
    Wait();
    EXPECT_EQ(Journal(Cy), "BeginPlay ClientSay(1) ClientSay(3) EndPlay(Destroyed)");
    EXPECT_HOLDS(Journal(), "ServerSay(2)");
}

TEST_F(Calls, ADelayedOneNeverReachesTheActorThatTookItsTargetsPlace)
{
    Ada.SetScriptToServer(Always({.ExtraDelayMs = 3000}));
    Mirror(Ada, Probe).ServerPing(1);
    Mirror(Ada, Probe).ServerSay(2);
    Probe->ClientPing(3);
    TickWith(Ada, {.ExtraDelayMs = 3000});
    Ada.SetScriptToServer({});
    Probe->Destroy();
    Wait();
    const AProbe* Successor = Deliver(Ada);
    ExpectConvergence(Ada);
    EXPECT_EQ(Successor->Heard, FNumbers{});
    EXPECT_EQ(Mirror(Ada, Successor).Heard, FNumbers{});
}

TEST_F(Calls, AHandlerOrATickThatThrowsIsLoggedAndNotRepeated)
{
    FJournal::Scripts = {{"Server.ServerSay", Throw}, {"Client.ClientSay", Throw}, {"Server.Tick", Throw}};
    Probe->SetActorTickEnabled(true);
    Tick();
    Probe->SetActorTickEnabled(false);
    for (const int32 Number : CountTo(2))
    {
        Mirror(Ada, Probe).ServerSay(Number);
        Probe->ClientSay(Number);
    }
    ExpectConvergence(Ada);
    EXPECT_EQ(Probe->Heard, CountTo(2));
    EXPECT_EQ(Mirror(Ada, Probe).Heard, CountTo(2));
    EXPECT_TRUE(Log.Contains(*("AProbe::Tick of " + Probe->GetName() + " threw: boom")));
    EXPECT_TRUE(Log.Contains(*("AProbe::ServerSay of " + Probe->GetName() + " threw: boom")));
    EXPECT_TRUE(Log.Contains("AProbe::ClientSay of "));
}

TEST_F(Calls, AValidationThatThrowsDoesNotLetTheCallThrough)
{
    FJournal::Scripts["Server.Validate"] = Throw;
    Mirror(Ada, Probe).ServerSay(1);
    Wait();
    EXPECT_EQ(Probe->Heard, FNumbers{});
    EXPECT_TRUE(Log.Contains("boom"));
}

TEST_F(Callbacks, AnyOnTheServerMaySpawnAndDestroy)
{
    const auto Churn = [&](UObject&, FTestClient&)
    {
        for (AProbe* Probe : TActorRange<AProbe>(&World()))
        {
            Probe->Destroy();
        }
        for (int32 Index = 0; Index < 20; ++Index)
        {
            Spawn<ABanner>();
            Spawn<ASpy>();
        }
    };
    for (const char* Callback : OnTheServer)
    {
        Play(Callback, Churn);
    }
}

TEST_F(Callbacks, AnActorThatItsOwnRuleOrRelevancyDestroysLeavesNoGhost)
{
    FTestClient& Ada = Join("Ada");
    Cast<ATeamController>(Ada.GetServerController())->Team = 1;
    for (const char* Callback : {"Server.Rule", "Server.IsNetRelevantFor"})
    {
        AProbe* const Actors[] = {Spawn<ABanner>(), Spawn<ASpy>()};
        Wait(2);
        FJournal::Scripts = {{Callback, [&](UObject&)
                              {
                                  for (AProbe* Actor : Actors)
                                  {
                                      Actor->MulticastSay(1);
                                      Actor->Destroy();
                                  }
                              }}};
        Journal(Ada);
        Tick();
        FJournal::Scripts.clear();
        ExpectConvergence(Ada);
        EXPECT_EQ(Journal(Ada), "MulticastSay(1) MulticastSay(1) EndPlay(Destroyed) EndPlay(Destroyed)") << Callback;
    }
}

TEST_F(Callbacks, AnyOnTheServerMayKickOrDestroyEveryPlayer)
{
    for (const char* Callback : OnTheServer)
    {
        for (const bool bDestroy : {false, true})
        {
            Play(Callback,
                 [&](UObject&, FTestClient&)
                 {
                     for (APlayerController* Player : TActorRange<APlayerController>(&World()))
                     {
                         bDestroy ? Player->MarkAsGarbage() : Player->Kick("out");
                     }
                 });
            EXPECT_GE(Stats().KickedByGame, 1U) << Callback;
            EXPECT_EQ(Stats().Connections, static_cast<uint64>(Count<APlayerController>(World()))) << Callback;
        }
    }
}

TEST_F(Callbacks, AnyOnAClientMaySpawnThrowOrDisconnectButNotDestroyAMirror)
{
    for (const char* Callback : OnAClient)
    {
        Play(Callback,
             [](UObject& Object, FTestClient&)
             {
                 Object.GetWorld()->SpawnActor<ACart>()->SetLifeSpan(0.1f);
                 Object.MarkAsGarbage();
                 EXPECT_TRUE(IsValid(&Object));
                 Throw(Object);
             });
        Play(Callback, [](UObject&, FTestClient& Ada) { Ada.Disconnect(); });
    }
}
