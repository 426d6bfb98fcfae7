#include "Field.h"

#include <Troupe/Core/Error.h>

namespace
{
using Troupe::FValue;

/// At the stock speed and tick rate.
constexpr double StepLength = 20;
constexpr int32 WindowTicks = 7;

FValue Forwards(uint32 Buttons = 0)
{
    return FValue::Object({{"Direction", FValue::Object({{"X", 1}})}, {"Buttons", Buttons}});
}

/// A client that writes its own stamps.
struct FForgedField : FField
{
    FForgedField() : FField({.Link = {.RoundTripMs = 150}}, false) {}

    void Send(uint32 Tick, int32 Count, const FValue& Input = Forwards(), FActorId Target = {})
    {
        const FValue Move = FValue::Object({{"Tick", Tick}, {"Count", Count}, {"Input", Input}});
        ASSERT_TRUE(
            Ada.Call(Target != FActorId{} ? Target : Ada.GetPawnId(), "Movement.ServerMove", {Move, Move, Move, Move}));
    }

    double Distance() const { return Pawn().GetActorLocation().X; }
};

TEST(MoveInputs, AClientThatSendsThreeTimesAsManyMovesNoFarther)
{
    FForgedField Honest;
    FForgedField Hasty;
    for (uint32 Tick = 1; Tick <= 150; ++Tick)
    {
        Honest.Send(Tick, 1);
        for (const uint32 Extra : {2, 1, 0})
        {
            Hasty.Send(3 * Tick - Extra, 1);
        }
        Honest.Session.Tick();
        Hasty.Session.Tick();
        ASSERT_EQ(Hasty.Distance(), Honest.Distance());
    }
    EXPECT_GT(Honest.Distance(), 140 * StepLength);
    EXPECT_EQ(Honest.Pawn().Movement->GetInputsDropped(), 0U);
    EXPECT_GT(Hasty.Pawn().Movement->GetInputsDropped(), 280U);
}

TEST(MoveInputs, SavingThemUpGainsAtMostTheWindow)
{
    for (const int32 Silence : {WindowTicks, 60})
    {
        FForgedField Field;
        Field.Send(1, 1);
        Field.Session.Tick(1 + Silence);
        for (uint32 Tick = 1; Tick <= 30; ++Tick)
        {
            Field.Send(1000 * Tick, 255);
            Field.Session.Tick();
        }
        // The last of them are still under way.
        const int32 TicksOfInput = 1 + 30 - 3;
        EXPECT_NEAR(Field.Distance() / StepLength, TicksOfInput + (Silence == 60 ? 0 : WindowTicks), 0.001);
    }
}

TEST(MoveInputs, RepeatedAndLateOnesAreIgnored)
{
    FForgedField Field;
    for (const uint32 Tick : {5, 5, 3, 6, 5, 0})
    {
        Field.Send(Tick, Tick == 6 ? 3 : 1);
        Field.Session.TickFor(0.5);
    }
    EXPECT_NEAR(Field.Distance(), 2 * StepLength, 0.001);
}

TEST(MoveInputs, OversizedAndNonFiniteOnesAreConfined)
{
    FField Field;
    for (const double Bad : {1e9, -1e300, double{INFINITY}, -double{INFINITY}, double{NAN}})
    {
        const FMoveInput Input{{Bad, 0, Bad}, {Bad, Bad, Bad}, RunnerButton::Fire, Bad};
        for (URunnerMovement* Movement : {Field.Mirror().Movement, Field.Pawn().Movement})
        {
            Movement->ServerSetInput(Input);
            for (int32 Tick = 0; Tick < 8; ++Tick)
            {
                const FVector Before = Field.Pawn().GetActorLocation();
                Field.Session.Tick();
                ASSERT_LE(FVector::Dist(Field.Pawn().GetActorLocation(), Before), StepLength + 0.001);
                ASSERT_LE(Field.Pawn().Movement->Seen.IsEmpty() ? 0 : Field.Pawn().Movement->Seen.Last().ViewSeconds,
                          Field.Now());
            }
        }
    }
    EXPECT_EQ(Field.Pawn().GetActorLocation().Z, 0);
    EXPECT_FALSE(Field.Pawn().GetActorRotation().ContainsNaN());
    EXPECT_NEAR(Field.Pawn().Movement->LongestRewind, 0.5, 1e-9);
    EXPECT_THROW(Field.Pawn().Movement->AddImpulse({NAN, 0, 0}), Troupe::FError);
}

TEST(MoveInputs, APressSurvivesBeingDropped)
{
    FForgedField Field;
    Field.Send(1, 1, Forwards(RunnerButton::Fire));
    Field.Send(50, 49);
    Field.Session.TickFor(1);
    ASSERT_EQ(Field.Pawn().Movement->Seen.Num(), WindowTicks);
    EXPECT_EQ(Field.Pawn().Movement->Seen[0].Buttons, RunnerButton::Fire);
    EXPECT_EQ(Field.Pawn().Movement->Seen[1].Buttons, 0U);
}

TEST(MoveInputs, ABacklogDoesNotStayAsDelay)
{
    FForgedField Field;
    Field.Send(WindowTicks, WindowTicks);
    for (uint32 Tick = 1; Tick <= 90; ++Tick)
    {
        Field.Session.Tick();
        Field.Send(WindowTicks + Tick, 1);
    }
    EXPECT_EQ(Field.Pawn().Movement->GetInputsDropped(), 3U);
}

TEST(MoveInputs, SilenceDoesNotDodgeAShove)
{
    FForgedField Field;
    Field.Send(1, 1);
    Field.Session.Tick(5);
    Field.Pawn().Movement->AddImpulse({0, 1200, 0});
    Field.Session.TickFor(1);
    EXPECT_NEAR(Field.Pawn().GetActorLocation().Y, 200, 0.01);
}

TEST(MoveInputs, ATrickleDelaysAShoveByAtMostTheWindow)
{
    constexpr int32 ShoveTicks = 9;
    // The second is just too slow to be waited for.
    for (const int32 Period : {WindowTicks, WindowTicks + 2})
    {
        FForgedField Field;
        for (int32 Tick = 0; Tick < 30 + ShoveTicks + WindowTicks; ++Tick)
        {
            if (Tick % Period == 0)
            {
                Field.Send(1 + Tick / Period, 1);
            }
            if (Tick == 30)
            {
                Field.Pawn().Movement->AddImpulse({0, 1200, 0});
            }
            Field.Session.Tick();
        }
        EXPECT_NEAR(Field.Pawn().GetActorLocation().Y, 200, 0.01) << Period;
    }
}

TEST(MoveInputs, NoPatternOfBurstsAndSilencesOutrunsTheWindow)
{
    FForgedField Field;
    FRandomStream Dice(1);
    uint32 Stamp = 0;
    double Lead = 0;
    double LongestLead = 0;
    for (int32 Round = 0; Round < 100; ++Round)
    {
        const int32 Count = Dice.RandRange(0, 1) * Dice.RandRange(1, 20);
        Field.Pawn().Movement->AddImpulse({0, Dice.RandRange(0, 1) * 600.0, 0});
        if (Dice.RandRange(0, 3) == 0)
        {
            Field.Ada.Call(Field.Ada.GetPawnId(), "Movement.ServerSetInput", {Forwards()});
        }
        for (int32 Left = Dice.RandRange(1, 2 * WindowTicks); Left > 0; --Left)
        {
            const double Before = Field.Distance();
            Field.Send(Stamp += Count, Count);
            Field.Session.Tick();
            // The most steps by which any span that ends here has outnumbered its ticks.
            Lead = std::max(0.0, Lead + (Field.Distance() - Before) / StepLength - 1);
            LongestLead = std::max(LongestLead, Lead);
        }
    }
    EXPECT_NEAR(LongestLead, WindowTicks, 0.001);
}

TEST(MoveInputs, OnlyThePossessingPlayerSteersAndTheNextStartsAfresh)
{
    FForgedField Field;
    ARunner& Pet = *Field.Session.GetWorld().SpawnActor<ARunner>({.Owner = Field.Ada.GetServerController()});
    Field.Session.TickFor(1);
    Field.Send(1, 1, Forwards(), Pet.GetActorId());
    Field.Ada.Call(Pet.GetActorId(), "Movement.ServerSetInput", {Forwards()});
    Field.Send(UINT32_MAX, 1);
    Field.Session.TickFor(1);
    EXPECT_EQ(Pet.GetActorLocation(), FVector());

    ARunner& Pawn = Field.Pawn();
    Troupe::FTestClient& Bob = Field.Session.Join("Bob");
    Bob.GetServerController()->Possess(&Pawn);
    Field.Session.TickFor(1);
    Bob.Find(&Pawn)->Movement->SetInput({.Direction = {0, 1, 0}});
    Field.Session.TickFor(1);
    EXPECT_GT(Pawn.GetActorLocation().Y, 20 * StepLength);
    EXPECT_EQ(Bob.GetStats().Corrections, 0U);
}

TEST(MoveInputs, AnInputByNameHoldsUntilTheLinkIsLost)
{
    FForgedField Field;
    Field.Ada.Call(Field.Ada.GetPawnId(), "Movement.ServerSetInput", {Forwards()});
    Field.Session.TickUntil([&] { return Field.Distance() > 0; });
    Field.Session.Tick(9);
    EXPECT_NEAR(Field.Distance(), 10 * StepLength, 0.001);

    Field.Ada.SetBlackout(true);
    ASSERT_TRUE(Field.Session.TickUntil([&] { return !Field.Ada.GetServerController()->IsConnected(); }));
    const double Stopped = Field.Distance();
    Field.Session.Tick(5);
    EXPECT_EQ(Field.Distance(), Stopped);
}

TEST(MoveInputs, TheServerDrivesAPawnWithoutAPlayerOutOfAWallButNotIntoIt)
{
    FField Field;
    Field.Session.GetWorld().SpawnActor<AFence>(FVector(0, 5000, 0));
    ARunner& Monster = *Field.Session.GetWorld().SpawnActor<ARunner>(FVector(60, 5000, 0));
    Monster.Movement->SetInput({.Direction = {-1, 0, 0}, .Facing = {0, 90, 0}});
    Field.Session.Tick(5);
    EXPECT_NEAR(Monster.GetActorLocation().X, 60, 0.001);
    EXPECT_EQ(Monster.GetActorRotation().Yaw, 90);
    Monster.Movement->SetInput({.Direction = {1, 0, 0}});
    Field.Session.Tick(5);
    EXPECT_NEAR(Monster.GetActorLocation().X, 60 + 5 * StepLength, 0.001);
}

TEST(MoveInputs, AGameMayThrowOrDestroyThePawnOverOne)
{
    FField Field;
    ARunner& Pawn = Field.Pawn();
    Pawn.Movement->OnInput = [&]
    {
        if (Pawn.Movement->Seen.Num() == 1)
        {
            throw std::runtime_error("the first input");
        }
        EXPECT_NEAR(Pawn.GetActorLocation().X, StepLength, 0.001);
        Pawn.Destroy();
    };
    Field.Mirror().Movement->SetInput({.Direction = {1, 0, 0}});
    EXPECT_TRUE(Field.Session.TickUntil([&] { return Field.Ada.GetPawnId() == FActorId{}; }));
    EXPECT_EQ(Field.Session.Converge(), "");
}
}
