#include "Field.h"

#include <Troupe/Core/Error.h>

namespace
{
/// The largest error over that many ticks, in none of which a clock may go back.
double WatchClock(FField& Field, int32 Ticks)
{
    double Worst = 0;
    for (; Ticks > 0; --Ticks)
    {
        const double Time = Field.Ada.GetServerTimeSeconds();
        const double View = Field.Ada.GetViewTimeSeconds();
        Field.Session.Tick();
        EXPECT_GE(Field.Ada.GetServerTimeSeconds(), Time);
        EXPECT_GE(Field.Ada.GetViewTimeSeconds(), View);
        Worst = std::max(Worst, std::abs(Field.Ada.GetServerTimeSeconds() - Field.Now()));
    }
    return Worst;
}

TEST(ServerClock, IsRightInAnIdleWorldForAClientThatCallsNothing)
{
    for (const double RoundTripMs : {50, 150, 600})
    {
        FField Field({.Link = {.RoundTripMs = RoundTripMs}, .StartSeconds = 1e6}, false);
        Field.Session.TickFor(2);
        const uint64 Updates = Field.Ada.GetStats().Updates;
        EXPECT_LT(WatchClock(Field, 150), 0.005) << RoundTripMs;
        EXPECT_EQ(Field.Ada.GetStats().Updates, Updates);
        EXPECT_EQ(Field.Session.GetServer().GetStats().CallsRun, 0U);
    }
}

TEST(ServerClock, IsTheSameOnTheWorldAndTheGameState)
{
    const FField Field;
    const UWorld& World = Field.Ada.GetWorld();
    EXPECT_EQ(World.GetServerTimeSeconds(), Field.Ada.GetServerTimeSeconds());
    EXPECT_EQ(World.GetGameState()->GetServerWorldTimeSeconds(), Field.Ada.GetServerTimeSeconds());
    EXPECT_EQ(Field.Session.GetWorld().GetGameState()->GetServerWorldTimeSeconds(), Field.Now());
}

TEST(ServerClock, CopesWithJitterLossAndABlackout)
{
    FField Field({.Link = {.RoundTripMs = 150, .JitterMs = 60, .LossPercent = 20, .ReorderPercent = 5}});
    Field.AddKite().Velocity = {100, 0, 0};
    Field.Session.TickFor(3);
    EXPECT_LT(WatchClock(Field, 600), 0.04);
    Field.Ada.SetBlackout(true);
    EXPECT_LT(WatchClock(Field, 60), 0.04);
    Field.Ada.SetBlackout(false);
    EXPECT_LT(WatchClock(Field, 120), 0.04);
}

TEST(ServerClock, WaitsForAServerThatSkippedTicks)
{
    FField Field;
    Field.AddKite().Velocity = {100, 0, 0};
    Field.Session.AdvanceClock(2);
    Field.Ada.Tick();
    EXPECT_GT(WatchClock(Field, 180), 1.5);
    EXPECT_LT(WatchClock(Field, 30), 0.02);
}

TEST(ServerClock, FollowsTheWorldsTimeThroughARestart)
{
    const FMovementFolder Data;
    FField Field({.Server = {.DataDirectory = Data.Path}, .Link = {.RoundTripMs = 150}});
    Field.Session.TickFor(30);
    Field.Session.RestartServer();
    ASSERT_TRUE(Field.Session.TickUntil([&] { return Field.Ada.GetStats().Reconnections == 1; }));
    EXPECT_GT(Field.Now(), 30 + Field.Ada.GetServerTick() / 30.0);
    EXPECT_LT(WatchClock(Field, 90), 0.04);
}

TEST(ServerClock, RefusesAnInterpolationDelayOutOfRange)
{
    Troupe::FTestSession Session(ARunnerMode::StaticClass());
    EXPECT_THROW(Session.AddClient({.InterpolationSeconds = 1.5}), Troupe::FError);
    EXPECT_THROW(Session.AddClient({.InterpolationSeconds = NAN}), Troupe::FError);
}
}
