#include "BusyMode.h"
#include "SendGovernor.h"

#include <Troupe/Client/Client.h>
#include <Troupe/Core/RandomStream.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Server/Server.h>
#include <Troupe/Transport/MemoryNetwork.h>

#include <gtest/gtest.h>

#include <deque>

using namespace Troupe;
using namespace std::chrono_literals;

namespace
{
/// A governor, and a made-up server whose costs are given in steps.
class Governing : public testing::Test
{
protected:
    struct FOutcome
    {
        double LowestShare = 1;
        double HighestShare = 0;
        double MeanLoad = 0;
        int32 Changes = 0;
    };

    /// `SendToAll` shrinks less than in proportion, since a client that waited longer needs more.
    FOutcome Run(int32 Seconds, double Fixed, double SendToAll, double Noise = 0)
    {
        FOutcome Outcome;
        const int32 Ticks = 30 * Seconds;
        for (int32 Tick = 0; Tick < Ticks; ++Tick)
        {
            const bool bWasOverloaded = Governor->IsOverloaded();
            const double Speed = Random.FRandRange(1 - Noise, 1 + Noise);
            const double Send = Speed * SendToAll * std::pow(Governor->GetShare(), 0.8);
            Governor->NoteTick((Speed * Fixed + Send) / 30, Send / 30);
            Outcome.LowestShare = std::min(Outcome.LowestShare, Governor->GetShare());
            Outcome.HighestShare = std::max(Outcome.HighestShare, Governor->GetShare());
            Outcome.MeanLoad += (Speed * Fixed + Send) / Ticks;
            Outcome.Changes += Governor->IsOverloaded() != bWasOverloaded ? 1 : 0;
        }
        return Outcome;
    }

    std::optional<FSendGovernor> Governor{FServerSettings()};
    FRandomStream Random{7};
};
}

TEST_F(Governing, TicksThatFitAreLeftAloneHoweverTightly)
{
    EXPECT_EQ(Run(600, 0.2, 0.79).LowestShare, 1);
    EXPECT_EQ(Run(600, 0.2, 0.7, 0.3).LowestShare, 1);
}

TEST_F(Governing, AHitchEverySecondIsNoOverload)
{
    for (int32 Second = 0; Second < 60; ++Second)
    {
        Governor->NoteTick(0.3, 0.29);
        ASSERT_EQ(Run(1, 0.2, 0.7).LowestShare, 1);
    }
}

TEST_F(Governing, AnOverloadOfAnySizeSettlesWhereTicksFit)
{
    for (const double SendToAll : {0.85, 1.2, 2.0, 2.8})
    {
        Governor.emplace(FServerSettings());
        EXPECT_EQ(Run(2, 0.2, SendToAll).Changes, 1) << SendToAll;
        Run(3, 0.2, SendToAll);
        const FOutcome Settled = Run(600, 0.2, SendToAll, 0.2);
        EXPECT_EQ(Settled.Changes, 0) << SendToAll;
        EXPECT_NEAR(Settled.MeanLoad, 0.9, 0.03) << SendToAll;
        EXPECT_LT(Settled.HighestShare / Settled.LowestShare, 1.4) << SendToAll;
    }
}

TEST_F(Governing, ALoadAtTheEdgeDoesNotFlap)
{
    EXPECT_EQ(Run(600, 0.2, 0.82, 0.2).Changes, 1);
}

TEST_F(Governing, FullRatesComeBackOnceTheLoadHasGone)
{
    Run(10, 0.2, 10);
    EXPECT_EQ(Run(8, 0.2, 0.6).Changes, 1);
    EXPECT_FALSE(Governor->IsOverloaded());
    EXPECT_EQ(Governor->GetShare(), 1);
}

TEST_F(Governing, TheSettingBoundsTheRateOrTurnsItOff)
{
    EXPECT_DOUBLE_EQ(Run(10, 0.8, 10).LowestShare, 5.0 / 30);

    Governor.emplace(FServerSettings{.MinSendRate = 30});
    const FOutcome Off = Run(10, 2, 10);
    EXPECT_EQ(Off.LowestShare, 1);
    EXPECT_EQ(Off.Changes, 0);
}

TEST_F(Governing, TheLowestRateIsByTheClockWhenTheGameAloneOutlastsItsStep)
{
    const FOutcome Outcome = Run(10, 3, 0.15);
    EXPECT_NEAR(Outcome.LowestShare * 30 / Outcome.MeanLoad, 5, 0.2);
}

TEST_F(Governing, ASlowGameWithLittleToSendStarvesNobody)
{
    EXPECT_EQ(Run(10, 2, 0.02).LowestShare, 1);
}

TEST(Overload, TheServerSaysWhenItBeginsAndEnds)
{
    const FLogCapture Log;
    FMemoryNetwork Network;
    FServer Server(ABusyMode::StaticClass(), {}, Network.Listen());
    FDuration PacketCost{};
    std::deque<FClient> Clients;
    while (Clients.size() < 12)
    {
        auto [Transport, Link] = Network.AddClient();
        Link.SetScript(ELinkDirection::ToClient,
                       [&](FBytesView /*Message*/)
                       {
                           Network.Advance(PacketCost);
                           return FMessageFate::Deliver();
                       });
        Clients.emplace_back(FClientSettings(), std::move(Transport));
    }
    const auto Play = [&](FDuration Duration)
    {
        const FTime End = Network.Now() + Duration;
        Server.Run(
            [&]
            {
                std::ranges::for_each(Clients, &FClient::Tick);
                for (TActorIterator<APawn> Pawn(&Server.GetWorld()); Pawn; ++Pawn)
                {
                    Pawn->SetActorLocation(FVector(10.0 * static_cast<double>(Server.GetStats().Ticks % 50), 0, 0));
                }
                return Network.Now() < End;
            });
        return Server.GetStats();
    };

    PacketCost = 2500us;
    EXPECT_EQ(Play(10s).TicksOverloaded, 0U);

    PacketCost = 6ms;
    const FServerStats Settled = Play(6s);
    EXPECT_LT(Settled.SendRatePercent, 50U);
    EXPECT_TRUE(Log.Contains("overloaded: ticks take longer than their 33.3 ms"));
    EXPECT_TRUE(Log.Contains(", overloaded: sending at "));
    const FServerStats Later = Play(10s);
    EXPECT_EQ(Later.TicksOverloaded - Settled.TicksOverloaded, Later.Ticks - Settled.Ticks);
    EXPECT_FALSE(Log.Contains("no longer overloaded"));

    PacketCost = 1ms;
    const FServerStats Recovered = Play(10s);
    EXPECT_TRUE(Log.Contains("no longer overloaded"));
    EXPECT_EQ(Recovered.SendRatePercent, 100U);
    EXPECT_EQ(Recovered.Overloads, 1U);
    EXPECT_EQ(Recovered.Connections, Clients.size());
}
