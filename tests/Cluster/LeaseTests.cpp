#include "ClusterFixture.h"
#include "PlayerBucket.h"

#include <future>
#include <latch>

namespace Troupe::Testing
{
namespace
{
using Leases = FClusterFixture;

TEST_F(Leases, WhileNatsIsAwayPlayGoesOnAndAllRecoversByItself)
{
    FServer& East = Serve("East");
    Serve("West");
    const FClient& Ada = Join(East, {.Name = "Ada"});
    FClient& Cy = Join(East, {.Name = "Cy"});
    FindPawn(East, Cy)->Pack->Items = {3};
    Nats.Kill();

    EXPECT_EQ(FailToTravel(East, Ada, "West"), EZoneTravelFailure::NoCluster);
    EXPECT_THAT(Join(East, {.Name = "Bob"}).GetReason(), HasSubstr("refused: the server cannot reach the rest"));
    EXPECT_THAT(Save(East), HasSubstr("not all players have reached NATS"));
    Cy.Disconnect();
    PlayUntil("Cy's logout", [&] { return East.GetStats().UnsavedBytes > 0; });
    EXPECT_EQ(GetZone(Ada), "East");

    Nats.Start();
    PlayUntil("NATS", [&] { return Servers.back().GetStats().ClusterUp + East.GetStats().ClusterUp == 2; });
    // For each to hear of the other again.
    PlayFor(1.5);
    const ATrekker* Back = FindPawn(East, Join(Servers.back(), {.Name = "Cy"}));
    ASSERT_NE(Back, nullptr) << Clients.back().GetReason();
    EXPECT_EQ(Back->Pack->Items, TArray<int64>{3});
    Travel(East, Ada, "West");
    PlayUntilIn(Ada, "West");
    EXPECT_EQ(Ada.GetStats().Reconnections, 0U);
}

TEST_F(Leases, WhenItRunsOutPlayersAreDroppedAndComeBackToTheirLastSave)
{
    LeaseSeconds = 3;
    FServer& East = Serve("East");
    const FClient& Ada = Join(East, {.Name = "Ada"});
    FindPawn(East, Ada)->Pack->Items = {1};
    ASSERT_EQ(Save(East), "");
    FindPawn(East, Ada)->Pack->Items.Add(2);

    Nats.Kill();
    PlayUntilIn(Ada, "");
    EXPECT_EQ(East.GetStats().KickedForLease, 1U);
    EXPECT_TRUE(East.GetPlayers().empty());

    Nats.Start();
    PlayUntilIn(Ada, "East");
    EXPECT_EQ(FindPawn(East, Ada)->Pack->Items, TArray<int64>{1});
}

TEST_F(Leases, AServerThatWasStuckPastItNeitherPlaysNorWrites)
{
    LeaseSeconds = 3;
    FServer& Stuck = Serve("East");
    const FClient& Ada = Join(Stuck, {.Name = "Ada"});
    FindPawn(Stuck, Ada)->Pack->Items = {1};
    ASSERT_EQ(Save(Stuck), "");
    FindPawn(Stuck, Ada)->Pack->Items.Add(2);
    const FServer& Other = Serve("East");
    Frozen = {&Stuck, &Ada};

    const FClient* Again = nullptr;
    PlayUntil("the take-over",
              [&] { return !GetZone(*(Again = &Join(Other, {.Name = "Ada", .TimeoutSeconds = 0.5}))).empty(); });
    EXPECT_EQ(FindPawn(Other, *Again)->Pack->Items, TArray<int64>{1});

    // Without a tick, in which it would have noticed.
    EXPECT_THAT(ErrorOf([&] { Stuck.Stop(); }), HasSubstr("the lease has run out"));
    const Cluster::FNats Observer({.Urls = Nats.GetUrl()});
    EXPECT_NE(Cluster::FPlayerBucket(Observer, "troupe-players").Read("guest:Ada").Holder, "");
}

TEST_F(Leases, OneThatNatsHasExpiredIsOverWhateverTheServersClockSays)
{
    const FServer& East = Serve("East");
    Join(East, {.Name = "Ada"});
    Cluster::FNats({.Urls = Nats.GetUrl()}).Request("$JS.API.STREAM.PURGE.KV_troupe-servers", "");

    PlayUntil("the eviction", [&] { return East.GetStats().KickedForLease == 1; });
    PlayUntil("Ada's return", [&] { return East.GetStats().Joins == 2; });
    EXPECT_FALSE(Logs.Contains("set back"));
}

TEST_F(Leases, ABucketOfPlayersThatWasDeletedIsMadeAnew)
{
    FServer& East = Serve("East");
    Join(East, {.Name = "Ada"});
    PlayFor(3.6);
    Cluster::FNats({.Urls = Nats.GetUrl()}).Request("$JS.API.STREAM.DELETE.KV_troupe-players", "");

    PlayUntil("Ada's return", [&] { return East.GetStats().Joins == 2; });
    EXPECT_TRUE(Logs.Contains("has been deleted"));
    EXPECT_EQ(Save(East), "");
}

TEST_F(Leases, ADrainWaitsForNats)
{
    FServer& East = Serve("East");
    Join(East, {.Name = "Ada"});
    Nats.Kill();
    PlayUntil("the outage", [&] { return East.GetStats().ClusterUp == 0; });
    East.Drain();
    EXPECT_TRUE(East.IsMovingPlayers());

    Nats.Start();
    PlayUntil("the drain's end", [&] { return !East.IsMovingPlayers(); });
    EXPECT_EQ(ErrorOf([&] { East.Stop(); }), "no error");
}

TEST_F(Leases, AServerStartsBeforeNatsDoes)
{
    Nats.Kill();
    const FServer& East = Serve("East");
    EXPECT_TRUE(Logs.Contains("NATS is away"));

    Nats.Start();
    PlayUntil("NATS", [&] { return East.GetStats().ClusterUp == 1; });
    EXPECT_EQ(GetZone(Join(East, {})), "East");
}

TEST_F(Leases, APlayerOfFormat1OpensAndOneThatCannotBeReadIsLeftAsItIs)
{
    const FServer& East = Serve("East");
    const Cluster::FNats Other({.Urls = Nats.GetUrl()});
    // The keys are guest:Ada and guest:Bob.
    Other.Put("troupe-players", "Z3Vlc3Q6QWRh", ReadFile(TROUPE_CLUSTER "/Player1.bin"));
    Other.Put("troupe-players", "Z3Vlc3Q6Qm9i", "rubbish");

    const ATrekker& Ada = *FindPawn(East, Join(East, {.Name = "Ada"}));
    EXPECT_EQ(Ada.Mule->Items, (TArray<int64>{4, 2}));
    EXPECT_EQ(Ada.GetActorLocation(), FVector(7, 8, 0));
    EXPECT_THAT(Join(East, {.Name = "Bob"}).GetReason(), HasSubstr("cannot restore this player's saved state"));
    EXPECT_TRUE(Logs.Contains("its value in NATS is damaged"));
    EXPECT_EQ(Other.GetLast("troupe-players", "Z3Vlc3Q6Qm9i").value_or(Cluster::FBucketValue()).Data, "rubbish");
}

TEST_F(Leases, APlayerTooLargeForNatsFailsTheSaveAndDoesNotTravel)
{
    FServer& East = Serve("East");
    Serve("West");
    const FClient& Ada = Join(East, {.Name = "Ada"});
    FindPawn(East, Ada)->Pack->Items.SetNum(200'000);

    EXPECT_THAT(Save(East), HasSubstr("guest:Ada: it is too large"));
    EXPECT_TRUE(Logs.Contains("max_payload"));
    EXPECT_EQ(FailToTravel(East, Ada, "West"), EZoneTravelFailure::TooLarge);
}

TEST(PlayerBucket, OfThoseWhoReplaceOneRevisionAtOnceExactlyOneWins)
{
    using namespace Cluster;
    constexpr size_t NumWriters = 4;
    const FNatsCluster Nats(3);
    std::list<FNats> Links;
    while (Links.size() < NumWriters)
    {
        Links.emplace_back(FClusterSettings{.Urls = Nats.GetUrl()});
    }
    const auto Open = [&]
    {
        Links.front().OpenBucket("players", {FPlayerBucket::History, {}, 3});
        FPlayerBucket(Links.front(), "players").Read("any");
    };
    WaitUntil("a leader", [&] { return ErrorOf(Open) == "no error"; });

    for (int32 Round = 0; Round < 200; ++Round)
    {
        const std::string Key = std::to_string(Round / 20);
        const FPlayerRecord Before = FPlayerBucket(Links.front(), "players").Read(Key);
        std::latch Start(NumWriters);
        std::vector<std::future<std::optional<FPlayerRecord>>> Tries;
        for (const FNats& Link : Links)
        {
            FPlayerRecord Mine = Before;
            Mine.Holder = std::to_string(Tries.size());
            Tries.push_back(
                std::async(std::launch::async, [&, Mine]
                           { return Start.arrive_and_wait(), FPlayerBucket(Link, "players").Replace(Key, Mine); }));
        }
        std::vector<std::string> Winners;
        for (auto& Try : Tries)
        {
            const std::optional<FPlayerRecord> Won = Try.get();
            Won ? Winners.push_back(Won->Holder) : void();
        }
        ASSERT_THAT(Winners, testing::ElementsAre(FPlayerBucket(Links.back(), "players").Read(Key).Holder)) << Round;
    }
}
}
}
