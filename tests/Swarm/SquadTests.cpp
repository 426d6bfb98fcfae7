#include "Bots/Squad.h"
#include "Report/Figures.h"

#include <CrowdBot.h>
#include <CrowdMode.h>
#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Server/Server.h>
#include <Troupe/Transport/MemoryNetwork.h>

#include <gmock/gmock.h>

namespace Troupe
{
namespace
{
constexpr double TickMs = 1000.0 / 30;

/// A squad that plays the crowd game on virtual time.
class Squad : public testing::Test
{
protected:
    void SetUp() override { Start({}); }

    void Start(FServerSettings ServerSettings)
    {
        ServerSettings.GameName = "crowd";
        Server.reset();
        Server.emplace(ACrowdMode::StaticClass(), ServerSettings, Network.Listen());
    }

    void Play(double Seconds)
    {
        for (const FTime End = Network.Now() + FromSeconds(Seconds); Network.Now() < End;)
        {
            Network.Advance(std::max(FDuration(), std::min({NextTick, Bots.GetSliceDue(), End}) - Network.Now()));
            if (Network.Now() >= NextTick)
            {
                Server->Tick();
                NextTick += TickTime;
            }
            if (Network.Now() >= Bots.GetSliceDue())
            {
                Bots.RunSlice();
            }
        }
    }

    FBotTotals Settle()
    {
        Bots.Settle();
        return Bots.TakeTotals();
    }

    void Fill(int32 Count)
    {
        Bots.Grow(Count, 1000);
        Play(2);
        ASSERT_EQ(Bots.TakeCensus().Playing, Count);
        Settle();
    }

    FValue Measure(double Seconds)
    {
        Play(Seconds);
        return FValue::Object(DescribeWindow({.Seconds = Seconds, .Bots = Settle()}));
    }

    std::unique_ptr<IClientTransport> Connect()
    {
        if (Links.size() == MaxSockets)
        {
            throw FError("no more sockets");
        }
        FMemoryClient Client = Network.AddClient();
        Client.Link.SetSettings(Link);
        Links.push_back(Client.Link);
        return std::move(Client.Transport);
    }

    const FLogCapture Quiet;
    FMemoryNetwork Network;
    std::optional<FServer> Server;
    FDuration TickTime = FromSeconds(1.0 / 30);
    FTime NextTick;

    FLinkSettings Link{.RoundTripMs = 100};
    size_t MaxSockets = 1000;
    std::vector<FMemoryLink> Links;
    const FSwarmSettings Settings{.Games = {{"crowd", ACrowdMode::StaticClass(), UCrowdBot::StaticClass()}}};
    FBotMaker Maker{Settings, [this](const FClientSettings&) { return Connect(); }};
    FSquad Bots{Maker, [this] { return Network.Now(); }, {.MaxPending = 8}};
};
}

TEST_F(Squad, StepsEachBotOncePerTickAndGetsEveryMove)
{
    Fill(40);

    const FValue Window = Measure(3);

    EXPECT_NEAR(Window["steps_per_second"].AsDouble(), 30, 0.1);
    EXPECT_NEAR(Window["server_ticks_per_second"].AsDouble(), 30, 0.4);
    EXPECT_NEAR(Window["update_ratio"].AsDouble(), 1, 0.02);
    EXPECT_LT(Window["update_gap_max_ms"].AsDouble(), 3 * TickMs);
    EXPECT_EQ(Window["step_late_max_ms"].AsDouble(), 0);
}

TEST_F(Squad, InputLatencyIsTheRoundTripAndTheWaitsForBothTicks)
{
    Link.RoundTripMs = 250;
    Fill(5);

    const FValue Window = Measure(3);

    EXPECT_GE(Window["input_latency_p50_ms"].AsDouble(), 250);
    EXPECT_LE(Window["input_latency_max_ms"].AsDouble(), 250 + 2 * TickMs);
}

TEST_F(Squad, AStallOfTheServerShowsInTheInputLatency)
{
    Fill(20);
    Play(4);
    NextTick += FromSeconds(1.5);

    const FValue Window = Measure(6);

    EXPECT_LE(Window["input_latency_p50_ms"].AsDouble(), 100 + 2 * TickMs);
    EXPECT_GT(Window["input_latency_p99_ms"].AsDouble(), 1300);
}

TEST_F(Squad, JoinsAtItsRate)
{
    Bots.Grow(30, 10);

    Play(1.95);

    EXPECT_EQ(Links.size(), 20);
    EXPECT_EQ(Bots.TakeCensus().Playing + Bots.TakeCensus().Joining, 30);
    const FDurationHistogram Joins = Settle().JoinTimes;
    EXPECT_EQ(Joins.GetCount(), Bots.TakeCensus().Playing);
    EXPECT_GE(Joins.GetPercentileMs(1), 2 * 100);
    EXPECT_LE(Joins.GetPercentileMs(100), 2 * 100 + 6 * TickMs);
}

TEST_F(Squad, JoinsDoNotWaitForLongRounds)
{
    Start({.TickRate = 1});
    Fill(40);
    Bots.Grow(1, 1000);

    Play(0.5);

    EXPECT_EQ(Bots.TakeCensus().Playing, 41);
}

TEST_F(Squad, OnlyABurstSetsOutPastThoseWhoAreStillOnTheirWay)
{
    Bots.Grow(20, 1e6);
    Play(0.1);
    EXPECT_EQ(Links.size(), 8);

    Bots.Burst(30);
    EXPECT_EQ(Links.size(), 38);

    Play(2);
    const FBotTotals Totals = Settle();
    EXPECT_EQ(Totals.JoinTimes.GetCount(), 50);
    EXPECT_EQ(Totals.BurstJoinTimes.GetCount(), 30);
    EXPECT_EQ(Totals.Dropped, 0);
}

TEST_F(Squad, ChurnReplacesBotsAndDropsNone)
{
    Fill(10);

    Bots.SetChurn(5);
    Play(4);
    Bots.SetChurn(0);
    Play(1);

    const FBotTotals Totals = Settle();
    EXPECT_EQ(Totals.Churned, 20);
    EXPECT_EQ(Totals.JoinTimes.GetCount(), 20);
    EXPECT_EQ(Totals.Dropped + Totals.CountFailed(), 0);
    EXPECT_EQ(Server->GetStats().Connections, 10);
}

TEST_F(Squad, ResizingSendsBotsAwayOrReplacesThoseWhoFailed)
{
    MaxSockets = 6;
    Bots.Grow(8, 1000);
    Play(1);
    EXPECT_THAT(Settle().Failures, testing::ElementsAre(testing::Pair("no more sockets", 2)));

    MaxSockets = 1000;
    Bots.Resize(8, 1000);
    Play(1);
    EXPECT_EQ(Server->GetStats().Connections, 8);

    Bots.Resize(3, 1000);
    Play(1);
    EXPECT_EQ(Server->GetStats().Connections, 3);
    EXPECT_EQ(Settle().Dropped, 0);
}

TEST_F(Squad, ABotThatLosesItsLinkIsDroppedOnceThoughItComesBack)
{
    Fill(3);

    for (int32 Time = 0; Time < 2; ++Time)
    {
        Links[1].SetBlackout(true);
        Play(6);
        EXPECT_EQ(Bots.TakeCensus().Stranded.size(), 1);
        Links[1].SetBlackout(false);
        Play(8);
    }

    const FBotTotals Totals = Settle();
    EXPECT_EQ(Bots.TakeCensus().Playing, 3);
    EXPECT_EQ(Totals.Reconnections, 2);
    EXPECT_EQ(Totals.Dropped, 1);
}

TEST_F(Squad, AGapCountsWhetherOrNotItHasEnded)
{
    Fill(3);

    Links[1].SetBlackout(true);
    EXPECT_NEAR(Measure(2)["update_gap_max_ms"].AsDouble(), 2000, 400);

    Links[1].SetBlackout(false);
    EXPECT_NEAR(Measure(2)["update_gap_max_ms"].AsDouble(), 2000, 3 * TickMs);
    EXPECT_LT(Measure(2)["update_gap_max_ms"].AsDouble(), 3 * TickMs);
}

TEST_F(Squad, ASlowServerLowersTheUpdateRatioButNotTheSteps)
{
    Fill(5);
    TickTime *= 2;
    Measure(1);

    const FValue Window = Measure(4);

    EXPECT_NEAR(Window["server_ticks_per_second"].AsDouble(), 15, 0.3);
    EXPECT_NEAR(Window["update_ratio"].AsDouble(), 0.5, 0.02);
    EXPECT_NEAR(Window["steps_per_second"].AsDouble(), 30, 0.3);
}

TEST_F(Squad, TheMostBytesAreThoseOfOneBot)
{
    Fill(2);
    Links[0].SetBlackout(true);
    Measure(0.5);

    const FValue Window = Measure(3);

    const double Most = Window["busiest_bot_bytes_per_second"].AsDouble();
    EXPECT_NEAR(Most, 2 * Window["bytes_received_per_second"].AsDouble(), 0.1);
    EXPECT_NEAR(Window["busiest_second_bytes"].AsDouble(), Most, Most / 5);
}

TEST_F(Squad, MetersEachClassAfreshForEachWindow)
{
    Fill(10);

    Play(2);

    const FBotTotals Totals = Settle();
    ASSERT_THAT(Totals.Classes, testing::ElementsAre(testing::Key("ACrowdPawn")));
    const FClassTraffic& Pawns = Totals.Classes.at("ACrowdPawn");
    EXPECT_NEAR(Pawns.Updates, Totals.Moves, Totals.Moves / 20.0);
    EXPECT_GT(Pawns.StateBits, 8 * Pawns.Updates);
    EXPECT_LT(Pawns.StateBits / 8, Totals.BytesReceived);
}
}
