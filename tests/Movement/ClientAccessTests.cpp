#include "Field.h"

#include <Troupe/Internal/ClientAccess.h>

namespace
{
using Troupe::FClientAccess;

TEST(ClientAccess, MetersEachUpdateUnderItsClassForAllOfItsClients)
{
    Troupe::FTrafficMeter Meter;
    Troupe::FTestSession Session(ARunnerMode::StaticClass(), {.Link = {}});
    for (const bool bTyped : {true, false})
    {
        FClientAccess::SetMeter(Session.AddClient({.bTypedMirrors = bTyped}), Meter);
    }
    AKite& Kite = *Session.GetWorld().SpawnActor<AKite>();
    Session.TickFor(3);
    const auto Before = Meter.GetTotals();
    EXPECT_GT(Before.at("AKite").StateBits, 0U);

    Kite.Velocity = {300, 0, 0};
    Session.Tick(20);
    const Troupe::FClassTraffic& Kites = Meter.GetTotals().at("AKite");
    const uint64 Updates = Kites.Updates - Before.at("AKite").Updates;
    EXPECT_EQ(Updates, 2U * 20);
    // Each holds one small difference.
    EXPECT_GE(Kites.StateBits - Before.at("AKite").StateBits, Updates * 7);
    EXPECT_LE(Kites.StateBits - Before.at("AKite").StateBits, Updates * 24);
    EXPECT_EQ(Meter.GetTotals().at("AFence").Updates, 0U);
}

TEST(ClientAccess, SurveysWhatMovesAndHowLongItWaited)
{
    FField Field({.Link = {}}, false);
    AKite& Kite = Field.AddKite();
    EXPECT_EQ(FClientAccess::SurveyMotion(Field.Ada).Moving, 0);

    for (const int32 Wait : {1, 7, 2})
    {
        Field.Session.Tick(Wait - 1);
        Kite.AddActorWorldOffset({10, 0, 0});
        Field.Session.Tick();
    }
    const Troupe::FMotionSurvey Survey = FClientAccess::TakeMotionSurvey(Field.Ada);
    EXPECT_EQ(Survey.Moving, 1);
    EXPECT_EQ(Survey.OldestMovedTick, Field.Ada.GetServerTick());
    EXPECT_EQ(Survey.LongestGapTicks, 7U);
    EXPECT_EQ(FClientAccess::SurveyMotion(Field.Ada).LongestGapTicks, 0U);

    Field.Session.TickFor(2.5);
    EXPECT_EQ(FClientAccess::SurveyMotion(Field.Ada).Moving, 0);
}

TEST(ClientAccess, TimesAnInputUntilTheMirrorsShowIt)
{
    FField Field({.Link = {.RoundTripMs = 150}});
    std::vector<double> Seconds;
    const auto Keep = [&](Troupe::FDuration Latency) { Seconds.push_back(Troupe::ToSeconds(Latency)); };
    for (int32 Tick = 0; Tick < 60; ++Tick)
    {
        Field.Mirror().Movement->SetInput({.Direction = {1, 0, 0}});
        Field.Session.Tick();
    }
    FClientAccess::TakeInputLatencies(Field.Ada, Keep);
    FClientAccess::TakeInputLatencies(Field.Ada, Keep);

    EXPECT_NEAR(static_cast<double>(Seconds.size()), 7, 1);
    // Each way, 75 ms is rounded up to three ticks.
    std::ranges::for_each(Seconds, [](double Each) { EXPECT_NEAR(Each, 6 / 30.0, 1e-6); });
}

TEST(ClientAccess, PrefetchingLeavesAClientAloneAtEveryStage)
{
    Troupe::FTestSession Session(ARunnerMode::StaticClass());
    Troupe::FTestClient& Ada = Session.AddClient();
    for (int32 Tick = 0; Tick < 90; ++Tick)
    {
        for (int32 Lead = FClientAccess::MaxLead; Lead > 0; --Lead)
        {
            FClientAccess::Prefetch(Ada, Lead);
        }
        Session.Tick();
        if (Tick == 60)
        {
            Ada.GetServerController()->GetPawn()->Destroy();
        }
    }
    EXPECT_EQ(Session.Converge(), "");
    EXPECT_EQ(Ada.GetPawnId(), FActorId{});
}
}
