#include "StageFixture.h"

namespace
{
class Timer : public FStageFixture
{
protected:
    AStagehand* Hand = Spawn<AStagehand>();
    FTimerHandle Handle;
    FTimerHandle Other;
};

TEST_F(Timer, CallsAMemberFunctionOnce)
{
    Hand->GetWorldTimerManager().SetTimer(Handle, Hand, &AStagehand::Ring, 0.1f);
    EXPECT_TRUE(Timers.IsTimerActive(Handle));
    EXPECT_EQ(Tick(7), "| | Ring | | | |");
    EXPECT_FALSE(Timers.TimerExists(Handle));
    EXPECT_EQ(Timers.GetTimerRemaining(Handle), -1);
}

TEST_F(Timer, LoopsAfterItsFirstDelayWithoutDrift)
{
    Timers.SetTimer(Handle, FTimerDelegate::CreateUObject(Hand, &AStagehand::Count, 7), 0.1f, true, 0);
    EXPECT_EQ(Tick(6), "Count7 | | Count7 | | | Count7");

    int32 Calls = 0;
    Timers.SetTimer(Handle, [&] { ++Calls; }, 0.05, true);
    EXPECT_THAT(Tick(300), testing::Not(testing::HasSubstr("Count")));
    EXPECT_EQ(Calls, 200);
}

TEST_F(Timer, CatchesUpWithinALimit)
{
    int32 Calls = 0;
    Timers.SetTimer(Handle, [&] { ++Calls; }, 0.01, true);
    Tick(1, 0.1);
    EXPECT_EQ(Calls, 10);
    Tick(1, 3600);
    Tick(1, 0.01);
    EXPECT_EQ(Calls, 111);

    Timers.SetTimer(Handle, [&] { ++Calls; }, 1e-30, true);
    Tick();
    EXPECT_EQ(Calls, 211);
}

TEST_F(Timer, TheEarliestRunsFirstAndThenTheOldest)
{
    FTimerHandle Third;
    Timers.SetTimer(Handle, Cue("A"), 0.02);
    Timers.SetTimer(Other, Cue("B"), 0.01);
    Timers.SetTimer(Third, Cue("C"), 0.02);
    EXPECT_EQ(Tick(), "B A C");
}

TEST_F(Timer, OneThatSetsItselfAgainWaitsForTheNextTick)
{
    FCues::Scripts["Ring"] = [&] { Timers.SetTimerForNextTick(Hand, &AStagehand::Ring); };
    FCues::Scripts["Knock"] = [&] { Timers.SetTimer(Handle, Hand, &AStagehand::Knock, 1e-9); };
    Hand->Ring();
    Hand->Knock();
    FCues::Take();
    EXPECT_EQ(Tick(2), "Ring Knock | Ring Knock");
}

TEST_F(Timer, StandsStillWhilePaused)
{
    Timers.SetTimer(Handle, Hand, Cue("Due"), 1);
    Tick(1, 0.25);
    Timers.PauseTimer(Handle);
    EXPECT_EQ(Tick(1, 5), "");
    Timers.PauseTimer(Handle);
    EXPECT_TRUE(Timers.IsTimerPaused(Handle));
    EXPECT_FALSE(Timers.IsTimerActive(Handle));
    EXPECT_EQ(Timers.GetTimerRemaining(Handle), 0.75f);
    EXPECT_EQ(Timers.GetTimerElapsed(Handle), 0.25f);
    EXPECT_EQ(Timers.GetTimerRate(Handle), 1);
    Timers.UnPauseTimer(Handle);
    EXPECT_EQ(Tick(3, 0.25), "| | Due");
}

TEST_F(Timer, ACallbackMayClearOrPauseAnyTimer)
{
    Timers.SetTimer(Handle, Cue("A"), 0.01, true);
    Timers.SetTimer(Other, Cue("B"), 0.02, true);
    FCues::Scripts["A"] = [&]
    {
        Timers.ClearTimer(Handle);
        Timers.PauseTimer(Other);
    };
    EXPECT_EQ(Tick(2), "A |");
    EXPECT_FALSE(Handle.IsValid());
}

TEST_F(Timer, ARateThatIsNotPositiveClears)
{
    for (const double Rate : {0.0, -1.0, std::nan("")})
    {
        Timers.SetTimer(Handle, 1, false);
        Timers.SetTimer(Handle, Cue("A"), Rate, true);
        EXPECT_FALSE(Handle.IsValid());
    }
    EXPECT_EQ(Tick(), "");
}

TEST_F(Timer, EndsWithItsObjectAndLetsGoOfItsCaptures)
{
    const auto Token = std::make_shared<int>();
    auto* Plain = NewObject<UObject>(World.get());
    Timers.SetTimer(Handle, Hand, [Token] { FCues::Note("A"); }, 0.01, true);
    Timers.SetTimer(Other, Plain, [Token] { FCues::Note("B"); }, 0.01, true);
    Timers.PauseTimer(Other);
    Hand->Destroy();
    EXPECT_EQ(Token.use_count(), 2);
    Plain->MarkAsGarbage();
    EXPECT_FALSE(Timers.TimerExists(Other));
    Timers.SetTimer(Handle, Hand, Cue("C"), 0.01);
    EXPECT_EQ(Tick(), "");
    EXPECT_EQ(Token.use_count(), 1);
}

TEST_F(Timer, ClearingAnObjectsTimersSparesTheRest)
{
    Timers.SetTimer(Handle, Hand, &AStagehand::Ring, 0.01);
    Timers.SetTimerByFunctionName(Hand, "Knock", 0.01);
    Timers.SetTimer(Other, Cue("Bare"), 0.01);
    Hand->StartLatent(
        []() -> FLatent
        {
            co_await NextTick();
            FCues::Note("Latent");
        });
    Timers.ClearAllTimersForObject(Hand);
    EXPECT_FALSE(Timers.FindTimerByFunctionName(Hand, "Knock").IsValid());
    EXPECT_EQ(Tick(), "Latent Bare");
}

TEST_F(Timer, AThrowingCallbackIsLoggedAndLoopsOn)
{
    Timers.SetTimer(Handle, Hand, Throw, 1.0 / 30, true);
    Tick(2);
    EXPECT_EQ(Log.GetLines().size(), 2);
}

TEST_F(Timer, AnActorHasOneNamedTimerForEachFunction)
{
    Timers.SetTimerByFunctionName(Hand, "Ring", 0.01);
    Handle = Timers.SetTimerByFunctionName(Hand, "Ring", 0.1f);
    EXPECT_EQ(Timers.FindTimerByFunctionName(Hand, "ring"), Handle);
    EXPECT_EQ(Tick(4), "| | Ring |");
    EXPECT_FALSE(Timers.FindTimerByFunctionName(Hand, "Ring").IsValid());

    EXPECT_EQ(ErrorOf([&] { Timers.SetTimerByFunctionName(Hand, "Rang", 1); }),
              "a timer cannot call AStagehand::Rang: it must be a UFUNCTION without parameters");
    EXPECT_THAT(ErrorOf([&] { Timers.SetTimerByFunctionName(Hand, "Count", 1); }), testing::HasSubstr("::Count"));
}

TEST_F(Timer, ACooldownCountsDownFromItsStart)
{
    FCooldown& Dash = Hand->Dash;
    EXPECT_TRUE(Dash.TryStart(Hand, 0.1f));
    EXPECT_EQ(Dash.GetProgress(Hand), 0);
    Tick(2);
    EXPECT_FALSE(Dash.TryStart(Hand, 5));
    EXPECT_NEAR(Dash.GetRemaining(Hand), 1.0 / 30, 1e-6);
    EXPECT_NEAR(Dash.GetProgress(Hand), 2.0 / 3, 1e-6);
    Tick();
    EXPECT_TRUE(Dash.TryStart(Hand, 5));
    Dash.Reset();
    EXPECT_EQ(Dash.GetProgress(Hand), 1);
    EXPECT_EQ(ErrorOf([&] { Dash.Start(nullptr, 1); }), "a cooldown needs an object that is in a world");
}
}
