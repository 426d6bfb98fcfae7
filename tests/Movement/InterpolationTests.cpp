#include "Field.h"

namespace
{
constexpr double KiteSpeed = 600;
constexpr double KiteStep = KiteSpeed / 30;

TEST(Interpolation, ShowsTheViewTimeBetweenTicksAndLeavesTheStateAlone)
{
    for (const bool bTyped : {true, false})
    {
        FField Field({.Link = {.RoundTripMs = 150}}, bTyped);
        AKite& Kite = Field.AddKite();
        const double Start = Field.Now();
        Kite.Velocity = {KiteSpeed, 0, 0};
        for (int32 Frame = 0; Frame < 200; ++Frame)
        {
            Field.Session.AdvanceClock(1 / 120.0);
            if (Frame % 4 == 3)
            {
                Field.Session.GetServer().Tick();
            }
            Field.Ada.Tick();
            // It stood until then, which no update says.
            const double Expected = KiteSpeed * std::max(0.0, Field.Ada.GetViewTimeSeconds() - Start);
            ASSERT_NEAR(Field.Shown(Kite).X, Expected, 0.51) << Frame;
        }
        EXPECT_GT(Field.Ada.FindMirror(Kite.GetActorId())->GetLocation().X, Field.Shown(Kite).X + KiteStep);
        EXPECT_TRUE(!bTyped || Field.Ada.Find(&Kite)->GetDisplayLocation() == Field.Shown(Kite));
        EXPECT_EQ(Kite.GetDisplayLocation(), Kite.GetActorLocation());

        Kite.Velocity = {};
        EXPECT_EQ(Field.Session.Converge(), "");
        EXPECT_NEAR(Field.Shown(Kite).X, Kite.GetActorLocation().X, 0.51);
    }
}

/// How far it is drawn to move in each of so many frames.
std::vector<double> WatchSteps(FField& Field, const AKite& Kite, int32 Frames)
{
    std::vector<double> Steps;
    for (; Frames > 0; --Frames)
    {
        const double Before = Field.Shown(Kite).X;
        Field.Session.Tick();
        Steps.push_back(Field.Shown(Kite).X - Before);
    }
    return Steps;
}

TEST(Interpolation, GlidesAtALowUpdateFrequency)
{
    for (const float Frequency : {2.f, 7.f})
    {
        FField Field;
        AKite& Kite = Field.AddKite();
        Kite.NetUpdateFrequency = Frequency;
        Field.Session.TickFor(2);
        Kite.Velocity = {KiteSpeed, 0, 0};
        EXPECT_LE(std::ranges::max(WatchSteps(Field, Kite, 60)), KiteStep + 1);
        for (const double Step : WatchSteps(Field, Kite, 60))
        {
            ASSERT_NEAR(Step, KiteStep, 1) << Frequency;
        }
    }
}

TEST(Interpolation, BridgesLossAndJitter)
{
    FField Field({.Link = {.RoundTripMs = 150, .JitterMs = 30, .LossPercent = 10}});
    AKite& Kite = Field.AddKite();
    Kite.Velocity = {KiteSpeed, 0, 0};
    Field.Session.TickFor(2);
    const std::vector<double> Steps = WatchSteps(Field, Kite, 900);
    EXPECT_GE(std::ranges::min(Steps), 0);
    EXPECT_LT(std::ranges::max(Steps), 2 * KiteStep);
    EXPECT_LT(std::ranges::count_if(Steps, [](double Step) { return std::abs(Step - KiteStep) > 2; }), 18);
}

TEST(Interpolation, JumpsAtATeleport)
{
    FField Field;
    AKite& Kite = Field.AddKite();
    Kite.TeleportTo({1000, 0, 0}, {});
    const double Time = Field.Now() + 1 / 30.0;
    for (int32 Frame = 0; Frame < 80; ++Frame)
    {
        Field.Session.AdvanceClock(1 / 120.0);
        if (Frame % 4 == 3)
        {
            Field.Session.GetServer().Tick();
        }
        Field.Ada.Tick();
        ASSERT_EQ(Field.Shown(Kite).X, Field.Ada.GetViewTimeSeconds() < Time ? 0 : 1000) << Frame;
    }
    EXPECT_EQ(Field.Shown(Kite).X, 1000);
    EXPECT_EQ(Field.Ada.Dump().ToJson().find("Teleports"), std::string::npos);
}

TEST(Interpolation, TurnsTheShortWayRound)
{
    FField Field;
    AKite& Kite = Field.AddKite();
    Kite.NetUpdateFrequency = 10;
    Kite.YawRate = 390;
    Field.Session.TickFor(1);
    for (int32 Frame = 0; Frame < 90; ++Frame)
    {
        const double Before = Field.Ada.Find(&Kite)->GetDisplayRotation().Yaw;
        Field.Session.Tick();
        ASSERT_NEAR(FMath::FindDeltaAngleDegrees(Before, Field.Ada.Find(&Kite)->GetDisplayRotation().Yaw), 13, 0.1);
    }
}

TEST(Interpolation, DrawsWhatIsAttachedWithThePredictedPawn)
{
    FField Field;
    AKite& Lamp = Field.AddKite({100, 0, 0});
    AKite& Moth = Field.AddKite({100, 50, 0});
    Lamp.AttachToActor(&Field.Pawn(), FAttachmentTransformRules::KeepWorldTransform);
    Moth.AttachToActor(&Lamp, FAttachmentTransformRules::KeepWorldTransform);
    AKite& Local = *Field.Ada.GetWorld().SpawnActor<AKite>(FVector(0, -70, 0));
    Local.AttachToActor(&Field.Mirror(), FAttachmentTransformRules::KeepWorldTransform);
    Field.Session.TickFor(1);

    for (int32 Frame = 0; Frame < 60; ++Frame)
    {
        Field.Mirror().Movement->SetInput({.Direction = {1, 0, 0}, .Facing = {0, 5.0 * Frame, 0}});
        Field.Session.Tick();
        const FTransform Pawn(Field.Mirror().GetDisplayRotation(), Field.Mirror().GetDisplayLocation());
        ASSERT_LT(FVector::Dist(Field.Shown(Lamp), Pawn.TransformPosition({100, 0, 0})), 1.5) << Frame;
        ASSERT_LT(FVector::Dist(Field.Shown(Moth), Pawn.TransformPosition({100, 50, 0})), 1.5) << Frame;
        ASSERT_LT(FVector::Dist(Local.GetDisplayLocation(), Pawn.TransformPosition({0, -70, 0})), 1.5) << Frame;
    }
    EXPECT_GT(Field.Mirror().GetDisplayLocation().X, Field.Mirror().GetActorLocation().X + 50);
}
}
