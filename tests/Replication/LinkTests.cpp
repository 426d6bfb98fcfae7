#include "SessionFixture.h"

namespace
{
class BadNetwork : public FSessionFixture
{
protected:
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Deliver(Ada);
};

using LargeUpdates = BadNetwork;
using LongRuns = FSessionFixture;
}

TEST_F(BadNetwork, AChangeASpawnAndADestroyThatWereLostForASecondArriveUntouched)
{
    AProbe* Doomed = Deliver(Ada);
    Ada.SetBlackout(true);
    Probe->Health = 1;
    Doomed->Destroy();
    const AProbe* Born = Spawn();
    Wait();
    ASSERT_EQ(Journal(Ada), "");
    ExpectConvergence(Ada);
    EXPECT_EQ(Mirror(Ada, Probe).Health, 1);
    EXPECT_NE(Ada.Find(Born), nullptr);
    EXPECT_EQ(Count<AProbe>(Ada.GetWorld()), 2);
}

TEST_F(BadNetwork, AnAckOfALaterChangeDoesNotHideALostOne)
{
    Probe->Health = 1;
    TickWith(Ada, {.Copies = 0});
    Probe->Ammo = 2;
    ExpectConvergence(Ada);
    EXPECT_EQ(Journal(Ada), "Health(100>1) Ammo(2)");
}

TEST_F(BadNetwork, AValueThatGoesBackBeforeItsAckArrivesGoesBackOnTheMirror)
{
    Ada.SetScriptToServer(Always({.Copies = 0}));
    Probe->Health = 1;
    Probe->Numbers = {1};
    Tick(5);
    Probe->Health = 100;
    Probe->Numbers = {};
    Tick(5);
    EXPECT_EQ(Journal(Ada), "Health(100>1) Health(1>100)");
    EXPECT_TRUE(Mirror(Ada, Probe).Numbers.IsEmpty());
    ExpectConvergence(Ada);
    EXPECT_EQ(Journal(Ada), "");
}

TEST_F(BadNetwork, APassingValueThatIsLostLateOrRepeatedNeverHasTheLastWord)
{
    for (const auto& [Delivery, Expected] : {std::pair{FDelivery{.Copies = 0}, ""},
                                             {{.ExtraDelayMs = 500}, ""},
                                             {{.Copies = 2}, "Health(100>1) Health(1>100)"}})
    {
        Probe->Health = 1;
        TickWith(Ada, Delivery);
        Probe->Health = 100;
        ExpectConvergence(Ada);
        EXPECT_EQ(Journal(Ada), Expected);
    }
    EXPECT_GE(Ada.GetStats().PacketsStale, 1U);
}

TEST_F(BadNetwork, TwoUpdatesInOneFrameInEitherOrderLeaveABaselineForTheThird)
{
    // A tick is 33 ms, so the first update lands just before the second, or just after.
    for (const double DelayMs : {25, 40})
    {
        for (int32 Gap = 1; Gap < 8; ++Gap)
        {
            Probe->Health += 1000;
            TickWith(Ada, {.ExtraDelayMs = DelayMs});
            Probe->Health -= 7;
            Tick();
            for (int32 Index = 1; Index < Gap; ++Index)
            {
                TickWith(Ada, {.Copies = 0});
            }
            Probe->Health += 3;
            Tick(4);
            ASSERT_EQ(Mirror(Ada, Probe).Health, Probe->Health) << DelayMs << " ms, " << Gap << " ticks";
            Wait();
        }
    }
    ExpectConvergence(Ada);
}

TEST_F(BadNetwork, AMirrorNeverTearsOrGoesBackInTime)
{
    auto* Cart = Deliver<ACart>(Ada);
    Cart->Health = Cart->Engine->Fuel = 0;
    Wait();
    Ada.SetLink(BadLink);
    int32 Newest = 0;
    for (int32 Step = 1; Step <= 600; ++Step)
    {
        Ada.SetBlackout(Step % 200 > 140);
        Cart->Ammo = Step;
        Cart->Health = Step / 7;
        Cart->Engine->Fuel = Step / 3;
        Tick();
        const ACart& Seen = Mirror(Ada, Cart);
        ASSERT_GE(Seen.Ammo, Newest);
        Newest = Seen.Ammo;
        ASSERT_EQ(std::pair(Seen.Health, Seen.Engine->Fuel), std::pair(Seen.Ammo / 7, Seen.Ammo / 3));
    }
    EXPECT_GT(Newest, 500);
    ExpectConvergence(Ada);
}

TEST_F(BadNetwork, AnActorThatFlickersInAndOutOfViewNeverHasTwoMirrors)
{
    Probe->SetOwner(nullptr);
    Ada.SetLink(BadLink);
    for (int32 Step = 0; Step < 601; ++Step)
    {
        Probe->SetActorLocation(Step % 2 == 0 ? FVector() : Far);
        Probe->Ammo = Step;
        Tick();
        ASSERT_LE(Count<AProbe>(Ada.GetWorld()), 1);
    }
    ExpectConvergence(Ada);
    EXPECT_EQ(Count<AProbe>(Ada.GetWorld()), 1);
    EXPECT_EQ(Mirror(Ada, Probe).Ammo, 600);
}

TEST_F(BadNetwork, ASpawnThatArrivesAfterItsRemovalAndItsSuccessorIsIgnored)
{
    AProbe* First = Spawn();
    TickWith(Ada, {.ExtraDelayMs = 4000});
    Wait();
    First->Destroy();
    Wait();
    AProbe* Successor = Spawn();
    Successor->Health = 5;
    Wait();
    EXPECT_EQ(Journal(Ada), "BeginPlay EndPlay(Destroyed) Health(100>5) BeginPlay");
    ExpectConvergence(Ada);
    EXPECT_EQ(Journal(Ada), "");
}

TEST_F(BadNetwork, AnActorThatIsDestroyedBeforeItsSpawnIsAcknowledgedLeavesNoGhost)
{
    Ada.SetLink(BadLink);
    for (int32 Step = 0; Step < 200; ++Step)
    {
        AProbe* Spark = Spawn();
        Tick(Step % 4);
        Spark->Destroy();
    }
    ExpectConvergence(Ada);
    EXPECT_EQ(Count<AProbe>(Ada.GetWorld()), 1);
}

TEST_F(BadNetwork, AClientThatJoinsInTheTickOfAChangeTakesItFromNobody)
{
    const FTestClient& Bob = Session().AddClient({.Name = "Bob"});
    FJournal::Scripts["Server.PostLogin"] = [&](UObject&) { Probe->Health = 1; };
    Wait(2);
    EXPECT_EQ(Journal(Ada), "Health(100>1)");
    EXPECT_EQ(Journal(Bob), "Health(100>1) BeginPlay");
}

TEST_F(LargeUpdates, A100KilobyteStringArrivesWholeUnderLossAsAChangeAndInASpawn)
{
    const FRandomStream Random(3);
    FString Saga;
    while (Saga.Len() < 100'000)
    {
        Saga += FString::FromInt(Random.GetUnsignedInt());
    }
    Ada.SetLink(BadLink);
    AProbe* Born = Spawn();
    Probe->Story = Born->Story = Saga;
    EXPECT_EQ(Session().Converge(60), "");
    EXPECT_TRUE(Mirror(Ada, Probe).Story.Equals(Saga) && Mirror(Ada, Born).Story.Equals(Saga));
    ExpectConvergence(Ada);
}

TEST_F(LargeUpdates, AStringInTransitIsSentOnceAndNeitherTearsItsMirrorNorHoldsUpCalls)
{
    const FTap Tap(Ada);
    Probe->Story = MakeText(100'000);
    size_t HeardInTransit = 0;
    for (int32 Step = 0; Step < 150; ++Step)
    {
        --Probe->Health;
        Probe->ClientSay(Step);
        Tick();
        const AProbe& Seen = Mirror(Ada, Probe);
        ASSERT_EQ(Seen.Story.Len(), Seen.Health == 100 ? 0 : 100'000);
        HeardInTransit = Seen.Story.IsEmpty() ? Seen.Heard.size() : HeardInTransit;
    }
    EXPECT_GE(HeardInTransit, 5U);
    EXPECT_LE(Mirror(Ada, Probe).Health, Probe->Health + 3);
    EXPECT_LT(Tap.CountBytes(), 140'000U);
    ExpectConvergence(Ada);
    EXPECT_EQ(Mirror(Ada, Probe).Heard, CountTo(150));
}

TEST_F(LargeUpdates, AnActorMayLeaveOrDieWhileOneIsInTransit)
{
    for (int32 Delay = 1; Delay < 30; Delay += 4)
    {
        AProbe* Doomed = Spawn();
        AProbe* Wanderer = Spawn();
        Wait(Delay % 8 == 1 ? 1 : 0);
        Doomed->Story = Wanderer->Story = MakeText(30'000);
        Tick(Delay);
        Doomed->Destroy();
        Wanderer->SetActorLocation(Far);
        Tick(2);
        Wanderer->SetActorLocation({});
        Spawn()->Health = Delay;
        ExpectConvergence(Ada);
    }
}

TEST_F(LongRuns, AnActorAndTheCallStreamsWakeAfter70000Packets)
{
    FTestClient& Ada = Join("Ada");
    AProbe* Idle = Deliver(Ada);
    const auto Converse = [&](int32 Number)
    {
        Idle->Health = Number;
        Idle->Numbers.Add(Number);
        Idle->ClientSay(Number);
        Mirror(Ada, Idle).ServerSay(Number);
        ExpectConvergence(Ada);
    };
    Converse(0);
    APawn& Busy = PawnOf(Ada);
    for (int32 Step = 0; Step < 70'000; ++Step)
    {
        Busy.SetActorLocation(FVector(Step % 100, 0, 0));
        Tick();
    }
    ASSERT_GE(Ada.GetStats().Updates, 69'000U);
    Converse(1);
    EXPECT_EQ(Idle->Heard, CountTo(2));
    EXPECT_EQ(Mirror(Ada, Idle).Heard, CountTo(2));
}

TEST_F(LongRuns, RatesAndTimersAreTheSameOnAClockThatStartsAt30Days)
{
    const auto Run = [&](double StartSeconds)
    {
        Restart();
        Settings.StartSeconds = StartSeconds;
        FTestClient& Ada = Join("Ada");
        AProbe* Probe = Deliver(Ada);
        Probe->NetUpdateFrequency = 10;
        Probe->SetLifeSpan(3);
        std::string Story;
        for (int32 Step = 0; Step < 600; ++Step)
        {
            if (Step < 80)
            {
                ++Probe->Ammo;
            }
            Ada.SetBlackout(Step > 150);
            Tick();
            Story += Journal(Ada) + std::to_string(Stats().Timeouts);
        }
        return Story;
    };
    const std::string Young = Run(0);
    EXPECT_HOLDS(Young, "EndPlay(Destroyed)");
    EXPECT_TRUE(Young.ends_with('1'));
    EXPECT_EQ(Run(30 * 86400), Young);
}
