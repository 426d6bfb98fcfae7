#include "Field.h"

#include <fstream>

namespace
{
/// Turns all the time, and sprints, walks, ambles and stands by turns.
FMoveInput Wander(int32 Frame)
{
    const FRotator Heading(0, 7.3 * Frame, 0);
    const int32 Gait = Frame / 17 % 4;
    return {.Direction = Heading.Vector() * std::array{1.0, 1.0, 0.37, 0.0}[Gait],
            .Facing = Heading * (Gait == 3 ? 0 : -1.7),
            .Buttons = Gait == 0 ? RunnerButton::Sprint : 0};
}

void Play(FField& Field, int32 Frames)
{
    for (int32 Frame = 0; Frame < Frames; ++Frame)
    {
        Field.Mirror().Movement->SetInput(Wander(Frame));
        Field.Session.Tick();
    }
}

void ExpectToSettle(FField& Field)
{
    Field.Mirror().Movement->SetInput({});
    Field.Session.TickFor(2);
    EXPECT_EQ(Field.Session.Converge(), "");
    EXPECT_LT(FVector::Dist(Field.Mirror().GetDisplayLocation(), Field.Pawn().GetActorLocation()), 0.01);
}

TEST(Prediction, NeedsNoCorrectionOnACleanLinkAt150Ms)
{
    FField Field;
    Play(Field, 600);
    ExpectToSettle(Field);
    EXPECT_EQ(Field.Corrections(), 0U);
    EXPECT_EQ(Field.Pawn().Movement->GetInputsDropped(), 0U);
    EXPECT_GT(Field.Pawn().GetActorLocation().Size(), 100);

    const uint64 Calls = Field.Session.GetServer().GetStats().CallsRun;
    Field.Session.TickFor(1);
    EXPECT_EQ(Field.Session.GetServer().GetStats().CallsRun, Calls) << "a player at rest sends nothing";
}

TEST(Prediction, MovesAtOnceAndLeavesTheMirrorAlone)
{
    FField Field;
    Field.Mirror().Movement->SetInput({.Direction = {1, 0, 0}});
    Field.Session.Tick(2);
    EXPECT_NEAR(Field.Mirror().GetDisplayLocation().X, 30, 0.1);
    EXPECT_EQ(Field.Shown(Field.Pawn()), Field.Mirror().GetDisplayLocation());
    EXPECT_EQ(Field.Mirror().GetActorLocation(), FVector());
    EXPECT_EQ(Field.Pawn().GetActorLocation(), FVector());
}

TEST(Prediction, SettlesAfterAShove)
{
    for (const double Walk : {1, 0})
    {
        FField Field;
        Field.Mirror().Movement->SetInput({.Direction = {Walk, 0, 0}});
        Field.Session.TickFor(1);
        Field.Pawn().Movement->AddImpulse({0, 1200, 0});
        for (int32 Frame = 0; Frame < 30; ++Frame)
        {
            const double Before = Field.Mirror().GetDisplayLocation().Y;
            Field.Session.Tick();
            const double Step = Field.Mirror().GetDisplayLocation().Y - Before;
            ASSERT_TRUE(Step > -0.01 && Step < 70) << Step;
        }
        const uint64 Corrections = Field.Corrections();
        EXPECT_GE(Corrections, 1U);
        EXPECT_TRUE(Walk == 0 || Corrections == 1) << Corrections;
        EXPECT_NEAR(Field.Pawn().GetActorLocation().Y, 200, 0.01);
        EXPECT_NEAR(Field.Mirror().GetDisplayLocation().Y, 200, 1);

        Play(Field, 60);
        ExpectToSettle(Field);
        EXPECT_EQ(Field.Corrections(), Corrections);
    }
}

TEST(Prediction, StaysRightUnderLoss)
{
    for (const uint64 Seed : {1, 2, 3})
    {
        FField Field(
            {.Link = {.RoundTripMs = 150, .JitterMs = 20, .LossPercent = 10, .DuplicatePercent = 10, .Seed = Seed}});
        for (uint32 Frame = 1; Frame <= 400; ++Frame)
        {
            FMoveInput Input = Wander(Frame);
            Input.Buttons |= Frame << 8;
            Field.Mirror().Movement->SetInput(Input);
            Field.Session.Tick();
        }
        ExpectToSettle(Field);
        EXPECT_EQ(Field.Corrections(), 0U) << Seed;
        const TArray<FMoveInput>& Seen = Field.Pawn().Movement->Seen;
        ASSERT_EQ(Seen.Num(), 400);
        for (int32 Index = 0; Index < Seen.Num(); ++Index)
        {
            ASSERT_EQ(Seen[Index].Buttons >> 8, Index + 1U);
        }
    }
}

TEST(Prediction, RecoversFromABlackoutAndFromAResume)
{
    for (const int32 Frames : {30, 200})
    {
        FField Field;
        Play(Field, 20);
        Field.Ada.SetBlackout(true);
        Play(Field, Frames);
        Field.Ada.SetBlackout(false);
        Field.Session.TickFor(8);
        ASSERT_EQ(Field.Ada.GetStats().Reconnections, Frames == 200 ? 1U : 0U);
        ExpectToSettle(Field);

        const uint64 Corrections = Field.Corrections();
        const FVector Before = Field.Pawn().GetActorLocation();
        Field.Mirror().Movement->SetInput({.Direction = {1, 0, 0}});
        Field.Session.Tick(10);
        ExpectToSettle(Field);
        EXPECT_NEAR(Field.Pawn().GetActorLocation().X - Before.X, 200, 0.01);
        EXPECT_EQ(Field.Corrections(), Corrections);
    }
}

TEST(Prediction, GoesOnAfterATravel)
{
    const FMovementFolder Levels;
    std::ofstream(Levels.Path / "Meadow.toml") << "format = 1\n";
    FField Field({.Server = {.LevelDirectory = Levels.Path}, .Link = {.RoundTripMs = 150}});
    Play(Field, 30);
    ASSERT_TRUE(Field.Session.GetWorld().ServerTravel("Meadow"));
    Field.Session.TickFor(2);
    ASSERT_EQ(Field.Ada.GetMapName(), "Meadow");
    EXPECT_NEAR(Field.Ada.GetServerTimeSeconds(), Field.Now(), 0.01);

    const uint64 Corrections = Field.Corrections();
    const FVector Before = Field.Pawn().GetActorLocation();
    Field.Mirror().Movement->SetInput({.Direction = {1, 0, 0}});
    Field.Session.Tick(10);
    ExpectToSettle(Field);
    EXPECT_NEAR(Field.Pawn().GetActorLocation().X - Before.X, 200, 0.01);
    EXPECT_EQ(Field.Corrections(), Corrections);
}

TEST(Prediction, JumpsAtATeleport)
{
    FField Field;
    Field.Mirror().Movement->SetInput({.Direction = {1, 0, 0}});
    Field.Session.TickFor(1);
    Field.Pawn().TeleportTo({0, 3000.25, 0}, {});
    Field.Session.TickUntil([&] { return Field.Mirror().GetDisplayLocation().Y != 0; });
    EXPECT_EQ(Field.Mirror().GetDisplayLocation().Y, 3000.25);
    ExpectToSettle(Field);
    EXPECT_EQ(Field.Corrections(), 0U);
}

TEST(Prediction, SlidesAlongAWallAndStopsInACorner)
{
    FField Field;
    Field.Session.GetWorld().SpawnActor<AFence>(FVector(300, 0, 0));
    Field.Session.GetWorld().SpawnActor<AFence>(FVector(0, 700, 0), FRotator(0, 90, 0));
    Field.Session.TickFor(1);
    Field.Mirror().Movement->SetInput({.Direction = {1, 1, 0}});
    Field.Session.TickFor(3);
    ExpectToSettle(Field);
    EXPECT_TRUE(Field.Pawn().GetActorLocation().Equals({250 - ARunner::Radius, 650 - ARunner::Radius, 0}, 0.1))
        << *Field.Pawn().GetActorLocation().ToString();
    EXPECT_EQ(Field.Corrections(), 0U);
}

TEST(Prediction, KeepsUnderTheRateLimitAtAnyTickRateAndFrameRate)
{
    for (const auto& [TickRate, FrameRate] : {std::pair{1000, 1000}, {1000, 10}, {30, 600}, {30, 10}, {5, 60}})
    {
        FField Field({.Server = {.TickRate = 1.0 * TickRate, .MaxCallsPerSecond = 61, .MaxCallBurst = 3}});
        Field.Mirror().Movement->SetInput({.Direction = {1, 0, 0}});
        const int32 Rate = std::max(TickRate, FrameRate);
        for (int32 Step = 1; Step <= 2 * Rate; ++Step)
        {
            Field.Session.AdvanceClock(1.0 / Rate);
            if (Step % (Rate / TickRate) == 0)
            {
                Field.Session.GetServer().Tick();
            }
            if (Step % (Rate / FrameRate) == 0)
            {
                Field.Ada.Tick();
            }
        }
        ExpectToSettle(Field);
        SCOPED_TRACE(std::to_string(TickRate) + " Hz, " + std::to_string(FrameRate) + " frames");
        EXPECT_NEAR(Field.Pawn().GetActorLocation().X, 1200, 11);
        EXPECT_EQ(Field.Corrections(), 0U);
        EXPECT_EQ(Field.Session.GetServer().GetStats().CallsOverRate, 0U);
    }
}

TEST(Rewind, AShotAtAnInterpolatedTargetHitsAt150Ms)
{
    for (const bool bTyped : {true, false})
    {
        FField Field({.Link = {.RoundTripMs = 150}}, bTyped);
        AKite& Kite = Field.AddKite({1000, -1000, 0});
        Kite.Velocity = {0, 600, 0};
        const auto Give = [&](const FRotator& Aim, uint32 Buttons)
        {
            if (bTyped)
            {
                return Field.Mirror().Movement->SetInput({.Facing = Aim, .Buttons = Buttons});
            }
            using Troupe::FValue;
            Field.Ada.Call(Field.Ada.GetPawnId(), "Movement.ServerSetInput",
                           {FValue::Object({{"Facing", FValue::Object({{"Yaw", Aim.Yaw}})},
                                            {"Buttons", Buttons},
                                            {"ViewSeconds", Field.Ada.GetViewTimeSeconds()}})});
        };
        for (int32 Shot = 0; Shot < 5; ++Shot)
        {
            Field.Session.TickFor(0.5);
            // The click is over, and the aim elsewhere, before the next tick.
            Give(Field.Shown(Kite).Rotation(), RunnerButton::Fire);
            Give({0, 180, 0}, 0);
        }
        Field.Session.TickFor(0.5);
        EXPECT_EQ(Field.Pawn().Movement->Seen.Num(), 5);
        EXPECT_EQ(Field.Pawn().Movement->RewoundHits, 5);
        EXPECT_EQ(Field.Pawn().Movement->PresentHits, 0);
    }
}
}
