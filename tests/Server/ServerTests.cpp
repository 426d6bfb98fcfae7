#include "BusyMode.h"
#include "Grid.h"
#include "TickSchedule.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Server/Server.h>
#include <Troupe/Transport/MemoryNetwork.h>

#include <gtest/gtest.h>

#include <map>

using namespace Troupe;
using namespace std::chrono_literals;

namespace
{
class Running : public testing::Test
{
protected:
    /// Runs a new server for so many ticks, each of which takes what `Cost` says for its index.
    FServerStats Run(size_t Ticks, const std::function<FDuration(size_t)>& Cost)
    {
        const FTime Origin(30 * 24h);
        FMemoryNetwork Network(Origin);
        FServer Server(ABusyMode::StaticClass(), Settings, Network.Listen());
        Starts.clear();
        TActorIterator<ABusyMode>(&Server.GetWorld())->Work = [&]
        {
            Starts.push_back(Network.Now() - Origin);
            Network.Advance(Cost(Starts.size() - 1));
        };
        Server.Run([&] { return Starts.size() < Ticks; });
        return Server.GetStats();
    }

    FServerSettings Settings = {.TickRate = 50};
    std::vector<FDuration> Starts;
    const FLogCapture Log;
};

/// A grid, and a plain list of the same actors.
class Grids : public testing::Test
{
protected:
    struct FPlaced
    {
        FVector Location;
        float LeaveSquared = 0;
    };

    /// From a centimetre to beyond the edge of the world, with every magnitude as likely.
    double DrawLength(double MaxExponent = 33) const { return std::exp2(Random.FRandRange(0, MaxExponent)); }

    FVector DrawNear(const FVector& Centre, double Distance) const
    {
        return FGrid::Confine(Centre + Random.VRand() * Distance);
    }

    void Place(FActorIndex Actor, const FPlaced& Where)
    {
        Grid.Place(Actor, Where.Location, Where.LeaveSquared / 2, Where.LeaveSquared);
        Actors[Actor] = Where;
    }

    void ChangeOne(double Spread)
    {
        const FActorIndex Actor = Random.RandRange(0, 499);
        const int32 Choice = Random.RandRange(0, 4);
        if (Choice == 0)
        {
            Grid.Remove(Actor);
            Actors.erase(Actor);
        }
        else if (Choice == 1 && Actors.contains(Actor))
        {
            Place(Actor, {DrawNear(Actors[Actor].Location, DrawLength(10)), Actors[Actor].LeaveSquared});
        }
        else
        {
            const double Distance = DrawLength(Spread) - 1;
            Place(Actor, {DrawNear({}, DrawLength()), static_cast<float>(Distance * Distance)});
        }
    }

    std::vector<FActorIndex> AskGrid(const FVector& Low, const FVector& High) const
    {
        std::vector<FGrid::FCandidate> Memory;
        std::vector<FActorIndex> Found;
        for (const FGrid::FCandidate& Candidate : Grid.Query(Low, High, Memory))
        {
            const FPlaced& Actor = Actors.at(Candidate.Actor);
            EXPECT_EQ(FVector(Candidate.X, Candidate.Y, Candidate.Z),
                      FVector(static_cast<float>(Actor.Location.X - Low.X),
                              static_cast<float>(Actor.Location.Y - Low.Y),
                              static_cast<float>(Actor.Location.Z - Low.Z)));
            EXPECT_EQ(Candidate.EnterSquared, Actor.LeaveSquared / 2);
            Found.push_back(Candidate.Actor);
        }
        std::ranges::sort(Found);
        return Found;
    }

    std::vector<FActorIndex> AskEveryActor(const FVector& Low, const FVector& High) const
    {
        std::vector<FActorIndex> Found;
        for (const auto& [Index, Actor] : Actors)
        {
            const FVector& At = Actor.Location;
            const FVector Nearest(std::clamp(At.X, Low.X, High.X), std::clamp(At.Y, Low.Y, High.Y), At.Z);
            if (static_cast<float>(FVector::DistSquared(At, Nearest)) <= Actor.LeaveSquared)
            {
                Found.push_back(Index);
            }
        }
        return Found;
    }

    FRandomStream Random;
    FGrid Grid;
    std::map<FActorIndex, FPlaced> Actors;
};
}

TEST_F(Running, TicksOfUnevenLengthNeverDriftAtARateThatNoClockDividesEvenly)
{
    Settings.TickRate = 30;
    const FServerStats Stats = Run(108'001, [](size_t Index) { return Index % 31 * 1ms; });
    EXPECT_EQ(Stats.TicksSkipped, 0U);
    for (size_t Second = 0; Second <= 3600; ++Second)
    {
        ASSERT_EQ(Starts[30 * Second], Second * 1s) << Second;
    }
}

TEST_F(Running, AShortStallIsCaughtUpOn)
{
    EXPECT_EQ(Run(7, [](size_t Index) { return Index == 1 ? 70ms : 0ms; }).TicksSkipped, 0U);
    EXPECT_EQ(Starts, (std::vector<FDuration>{0ms, 20ms, 90ms, 90ms, 90ms, 100ms, 120ms}));
}

TEST_F(Running, ALongStallIsSkippedAndCountedAndTheBeatKept)
{
    EXPECT_EQ(Run(5, [](size_t Index) { return Index == 1 ? 10'010ms : 0ms; }).TicksSkipped, 499U);
    EXPECT_EQ(Starts, (std::vector<FDuration>{0ms, 20ms, 10'030ms, 10'040ms, 10'060ms}));
}

TEST_F(Running, TicksThatStayTooSlowBuildUpNoDebt)
{
    constexpr size_t SlowTicks = 1000;
    for (const FDuration Cost : {21ms, 50ms, 333ms})
    {
        const FServerStats Stats = Run(SlowTicks + 20, [&](size_t Index) { return Index < SlowTicks ? Cost : 0ms; });
        EXPECT_EQ(Starts[SlowTicks], SlowTicks * Cost);
        EXPECT_LE(static_cast<uint64>(std::ranges::count(Starts, Starts[SlowTicks])),
                  FTickSchedule::MaxTicksBehind + 1);
        EXPECT_EQ(Starts.back(), (Stats.Ticks + Stats.TicksSkipped - 1) * 20ms);
    }
}

TEST_F(Running, EachStatusLineSumsUpTheTicksSinceTheLast)
{
    Settings.StatusIntervalSeconds = 1;
    Run(100, [](size_t Index) { return Index == 60 ? 412ms : 2ms; });
    const std::string Traffic = ", 0 kB/s out, 0 kB/s in, 0 datagrams dropped";
    EXPECT_EQ(Log.GetLines(),
              (std::vector<std::string>{
                  "tick 51: 0 players, 1 actors, 50.9 Hz, 2.00 ms mean, 2.00 ms longest, 0 skipped" + Traffic,
                  "tick 82: 0 players, 1 actors, 31.0 Hz, 15.23 ms mean, 412.00 ms longest, 19 skipped" + Traffic}));
}

TEST_F(Running, TimeGoesToThePhaseThatTookIt)
{
    FMemoryNetwork Network;
    FServer Server(ABusyMode::StaticClass(), Settings, Network.Listen());
    TActorIterator<ABusyMode>(&Server.GetWorld())->Work = [&] { Network.Advance(7ms); };
    Server.Tick();
    Network.Advance(1s);
    Server.Tick();

    const FTickSample Tick = Server.GetLastTick();
    EXPECT_EQ(Tick.GameSeconds, 0.007);
    EXPECT_EQ(Tick.SerialSeconds, 0.007);
    EXPECT_EQ(Tick.ReceiveSeconds + Tick.CallsSeconds + Tick.RelevancySeconds + Tick.CaptureSeconds + Tick.SendSeconds +
                  Tick.CleanUpSeconds,
              0);
}

TEST_F(Running, AnIntervalOfZeroMeansNoStatusLines)
{
    Settings.StatusIntervalSeconds = 0;
    Run(1000, [](size_t) { return 2ms; });
    EXPECT_EQ(Log.GetLines(), std::vector<std::string>());
}

TEST_F(Grids, FindWhatAskingEveryActorFindsAtAnyScale)
{
    size_t Hits = 0;
    for (int32 Seed = 1; Seed <= 33; ++Seed)
    {
        Random.Initialize(Seed);
        Grid = {};
        Actors.clear();
        Place(500, {});
        for (int32 Step = 0; Step < 200; ++Step)
        {
            for (int32 Change = 0; Change < 10; ++Change)
            {
                ChangeOne(Seed);
            }
            // About the rim of some actor's reach, where a cell too few would show.
            const FPlaced& Near = Actors.lower_bound(Random.RandRange(0, 500))->second;
            const FVector Low = DrawNear(Near.Location, std::sqrt(Near.LeaveSquared) * Random.FRandRange(0.9, 1.2));
            const FVector High = FGrid::Confine(Low + FVector(DrawLength(), DrawLength(), 0) * (Step % 2));
            const std::vector<FActorIndex> Expected = AskEveryActor(Low, High);
            ASSERT_EQ(AskGrid(Low, High), Expected) << "seed " << Seed << ", step " << Step;
            Hits += Expected.size();
        }
    }
    EXPECT_GT(Hits, 10'000U);
}

TEST_F(Grids, PlacesThatAreNoNumberOrPastTheEdgeAreFoundWhereTheyTravelTo)
{
    const double Edge = std::exp2(31);
    Place(1, {FGrid::Confine({std::nan(""), HUGE_VAL, 0}), 100});
    Place(2, {FGrid::Confine({-1e300, -HUGE_VAL, 0}), 0});
    Place(3, {{}, std::numeric_limits<float>::max()});
    EXPECT_EQ(AskGrid({0, Edge, 0}, {0, Edge, 0}), (std::vector<FActorIndex>{1, 3}));
    EXPECT_EQ(AskGrid({-Edge, -Edge, 0}, {-Edge, -Edge, 0}), (std::vector<FActorIndex>{2, 3}));
}
