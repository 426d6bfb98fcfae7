#include "SessionFixture.h"

#include <Troupe/Internal/ServerAccess.h>

namespace
{
class FWalkingFixture : public FSessionFixture
{
protected:
    /// Ticks for a second, and returns the bytes that the client was sent.
    size_t CountBytesWhile(FTestClient& Client, const std::function<void(int32 Step)>& Change)
    {
        const FTap Tap(Client);
        for (int32 Step = 0; Step < 30; ++Step)
        {
            Change(Step);
            Tick();
        }
        return Tap.CountBytes();
    }

    void LimitSendShare(double Share) { Troupe::Internal::FServerAccess::LimitSendShare(Session().GetServer(), Share); }
};

using Poses = FWalkingFixture;
using LoweredRates = FWalkingFixture;
}

TEST_F(Poses, AWalkTakesUnderTwoBytes)
{
    Settings.Server.CheckIntervalTicks = 0;
    FTestClient& Ada = Join("Ada");
    std::vector<AProbe*> Walkers(201);
    std::ranges::generate(Walkers, [&] { return Spawn(); });
    Wait(2);
    const auto CountBytesOf = [&](size_t Count)
    {
        const auto Walk = [&](int32 /*Step*/)
        {
            std::ranges::for_each(std::span(Walkers).first(Count),
                                  [](AProbe* W) { W->AddActorWorldOffset({3, -2, 0}); });
        };
        CountBytesWhile(Ada, Walk);
        return static_cast<double>(CountBytesWhile(Ada, Walk));
    };
    const double OfOne = CountBytesOf(1);
    EXPECT_NEAR((CountBytesOf(201) - OfOne) / (30 * 200), 15.0 / 8, 0.05);
    ExpectConvergence(Ada);
}

TEST_F(Poses, EachMixOfAxesArrivesAlsoWhenItGoesBack)
{
    FTestClient& Ada = Join("Ada");
    AProbe* Actor = Deliver(Ada);
    for (uint32 Axes = 1; Axes < 64; ++Axes)
    {
        const auto Along = [&](uint32 Axis) { return (Axes >> Axis & 1) != 0 ? 10.0 + Axis : 0.0; };
        const FVector Location(Along(0), Along(1), Along(2));
        const FRotator Rotation(Along(3), Along(4), Along(5));
        Actor->SetActorLocationAndRotation(Location, Rotation);
        Tick();
        Actor->SetActorLocationAndRotation({}, {});
        ASSERT_TRUE(Session().TickUntil(
            [&]
            {
                return Mirror(Ada, Actor).GetActorLocation() == Location &&
                       Mirror(Ada, Actor).GetActorRotation() == Rotation;
            },
            0.2))
            << Axes;
        Tick(6);
        ASSERT_EQ(Session().FindDifference(), "") << Axes;
    }
}

TEST_F(Poses, AnActorMayWalkToTheEdgeOfTheWorldAndStayThere)
{
    constexpr double Edge = 2147483648.0;
    FTestClient& Ada = Join("Ada");
    AProbe* Actor = Deliver(Ada);
    for (const double X : {Edge - 2, Edge - 1, Edge, Edge - 1, -Edge, Edge})
    {
        for (int32 Step = 0; Step < 8; ++Step)
        {
            Actor->SetActorLocation({X, static_cast<double>(Step), 0});
            Tick();
        }
        Tick(4);
        ASSERT_EQ(Mirror(Ada, Actor).GetActorLocation(), FVector(X, 7, 0));
    }
    ExpectConvergence(Ada);
}

TEST_F(Poses, AWalkerIsFollowedThroughALongerSilenceThanTheHistoryHolds)
{
    FTestClient& Ada = Join("Ada");
    AProbe* Actor = Deliver(Ada);
    Ada.SetScriptToServer(Always({0}));
    for (int32 Step = 1; Step <= 80; ++Step)
    {
        Actor->SetActorLocation({7.0 * Step, 1000.0 - Step, 0});
        Tick();
        const FVector Seen = Mirror(Ada, Actor).GetActorLocation();
        ASSERT_TRUE(Step <= 3 || (Seen.X >= 7 * (Step - 3) && Seen.X == 7 * (1000 - Seen.Y))) << Step;
    }
    ExpectConvergence(Ada);
}

TEST_F(Poses, AWalkLooksTheSameWhetherOrNotASecretChanges)
{
    Settings.Server.CheckIntervalTicks = 0;
    FTestClient& Ada = Join("Ada");
    auto* Others = Spawn<AConditions>();
    auto* Own = SpawnFor<AConditions>(Ada);
    auto* Ruled = Spawn<ABanner>();
    Wait();
    const auto CountBytes = [&](bool bSecrets)
    {
        return CountBytesWhile(Ada,
                               [&](int32 Step)
                               {
                                   for (AActor* Actor : std::initializer_list<AActor*>{Others, Own, Ruled})
                                   {
                                       Actor->AddActorWorldOffset({1, 0, 0});
                                   }
                                   if (bSecrets)
                                   {
                                       Others->OwnerOnly = Own->SkipOwner = Ruled->Plan = std::to_string(Step);
                                   }
                               });
    };
    CountBytes(false);
    const size_t Without = CountBytes(false);
    EXPECT_EQ(CountBytes(true), Without);
}

TEST_F(LoweredRates, PlayersTakeTurnsAndEachGetsItsShare)
{
    std::vector<FTestClient*> Clients(12);
    for (size_t Number = 0; Number < Clients.size(); ++Number)
    {
        Clients[Number] = &Session().Join({.Name = std::to_string(Number)});
    }
    AProbe* Actor = Spawn();
    Wait();
    LimitSendShare(0.25);
    std::vector<FTap> Taps;
    std::ranges::for_each(Clients, [&](FTestClient* Client) { Taps.emplace_back(*Client); });
    size_t Sent = 0;
    for (int32 Step = 0; Step < 60; ++Step)
    {
        ++Actor->Health;
        Tick();
        const size_t Before = std::exchange(Sent, 0);
        std::ranges::for_each(Taps, [&](const FTap& Tap) { Sent += Tap.GetMessages().size(); });
        ASSERT_LE(Sent - Before, 6U);
    }
    for (const FTap& Tap : Taps)
    {
        EXPECT_EQ(Tap.GetMessages().size(), 15U);
    }
    ExpectConvergence(*Clients.front());
}

TEST_F(LoweredRates, NoChangeAndNoCallIsMissedWhicheverTickItFallsIn)
{
    FTestClient& Ada = Join("Ada");
    AProbe* Actor = Deliver(Ada);
    LimitSendShare(0.2);
    for (int32 Round = 0; Round < 10; ++Round)
    {
        Actor->Ammo = Round + 1;
        Actor->ClientPing(2 * Round);
        Tick(16);
        Actor->MulticastSay(2 * Round + 1);
        Tick(15);
        ASSERT_EQ(Mirror(Ada, Actor).Ammo, Round + 1);
    }
    EXPECT_EQ(Mirror(Ada, Actor).Heard, CountTo(20));
    EXPECT_EQ(Stats().CallsOverBudget + Stats().CallsOnIrrelevantTarget, 0U);
}

TEST_F(LoweredRates, LastCallsRunBeforeTheRemovalsThatShareTheirTurn)
{
    FTestClient& Ada = Join("Ada");
    LimitSendShare(0.2);
    for (int32 Phase = 0; Phase < 5; ++Phase)
    {
        std::vector<AProbe*> Bombs(100);
        std::ranges::generate(Bombs, [&] { return Spawn(); });
        Tick(31);
        for (AProbe* Bomb : Bombs)
        {
            Bomb->MulticastPing(1);
            Bomb->Destroy();
        }
        Tick(15);
    }
    EXPECT_EQ(Stats().CallsOverBudget + Stats().CallsOnIrrelevantTarget, 0U);
    EXPECT_EQ(Ada.GetStats().CallsDropped, 0U);
}

TEST_F(LoweredRates, ANewOwnerOfAWalkerGetsItsSecretsWhicheverTickThatFallsIn)
{
    FTestClient& Ada = Join("Ada");
    LimitSendShare(0.25);
    for (int32 Phase = 0; Phase < 4; ++Phase)
    {
        auto* Actor = Spawn<AConditions>();
        Actor->OwnerOnly = "secret";
        const auto Walk = [&](int32 /*Step*/) { Actor->AddActorWorldOffset({1, 0, 0}); };
        CountBytesWhile(Ada, Walk);
        Actor->SetOwner(Ada.GetServerController());
        CountBytesWhile(Ada, Walk);
        EXPECT_STREQ(*Mirror(Ada, Actor).OwnerOnly, "secret") << Phase;
        Tick();
    }
}

TEST_F(LoweredRates, UnreliableCallsBeyondTheBudgetAreNotKept)
{
    Settings.Server.MaxBytesPerSecond = 8000;
    FTestClient& Ada = Join("Ada");
    AProbe* Actor = Deliver(Ada);
    LimitSendShare(0.2);
    for (int32 Number = 0; Number < 3000; ++Number)
    {
        Actor->ClientPing(Number);
        Tick(Number % 300 == 0 ? 1 : 0);
    }
    Wait();
    EXPECT_GT(Stats().CallsOverBudget, 2500U);
    EXPECT_EQ(Mirror(Ada, Actor).Heard.size() + Stats().CallsOverBudget, 3000U);
}
