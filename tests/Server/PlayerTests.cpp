#include "BusyMode.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Testing/TestSession.h>

#include <gtest/gtest.h>

using namespace Troupe;

namespace
{
class Operating : public testing::Test
{
protected:
    /// Has every player sent a packet in each tick of that many seconds.
    void Play(int32 Seconds)
    {
        for (int32 Tick = 0; Tick < 30 * Seconds; ++Tick)
        {
            for (TActorIterator<APawn> Pawn(&Session.GetWorld()); Pawn; ++Pawn)
            {
                Pawn->SetActorLocation(FVector(10.0 * (Tick % 50), 0, 0));
            }
            Session.Tick();
        }
    }

    static double GetLoss(const FPlayerInfo& Player)
    {
        return static_cast<double>(Player.PacketsLost) / (Player.PacketsLost + Player.PacketsDelivered);
    }

    const FLogCapture Log;
    FTestSession Session{ABusyMode::StaticClass()};
    FServer& Server = Session.GetServer();
};
}

TEST_F(Operating, EachPlayerIsListedWithItsOwnLink)
{
    const FTestClient& Ada = Session.Join("Ada");
    Session.Join("Bob").SetLink({.RoundTripMs = 380});
    Play(10);

    const std::vector<FPlayerInfo> Players = Server.GetPlayers();
    ASSERT_EQ(Players.size(), 2U);
    EXPECT_EQ(Players[0].Id, Ada.GetControllerId());
    EXPECT_EQ(Players[1].Name, "Bob");
    EXPECT_NE(Players[0].Address, Players[1].Address);
    EXPECT_NEAR(Players[1].SecondsSinceJoin, 10, 0.5);
    EXPECT_NEAR(Players[0].RoundTripSeconds, 4 / 30.0, 0.001) << "each way takes whole ticks";
    EXPECT_NEAR(Players[1].RoundTripSeconds, 12 / 30.0, 0.001);

    const double First = Server.GetLastTick().RoundTripSeconds;
    Session.Tick();
    EXPECT_NEAR(std::abs(Server.GetLastTick().RoundTripSeconds - First), 8 / 30.0, 0.001) << "they take turns";
}

TEST_F(Operating, APlayersBytesAreThoseOfItsMessages)
{
    uint64 ToClient = 0;
    uint64 ToServer = 0;
    const auto CountInto = [](uint64& Total)
    {
        return [&Total](std::span<const uint8> Message)
        {
            Total += Message.size();
            return FDelivery{};
        };
    };
    FTestClient& Ada = Session.Join("Ada");
    const FPlayerInfo Before = Server.GetPlayers().at(0);
    Ada.SetScriptToClient(CountInto(ToClient));
    Ada.SetScriptToServer(CountInto(ToServer));
    Play(10);

    EXPECT_EQ(Server.GetPlayers().at(0).BytesSent - Before.BytesSent, ToClient);
    EXPECT_NEAR(Server.GetPlayers().at(0).BytesReceived - Before.BytesReceived, ToServer, ToServer / 50.0);
    Session.Remove(Ada);
}

TEST_F(Operating, LossIsWhatTheNetworkLostAndNotWhatItReordered)
{
    Session.Join("Clean");
    Session.Join("Lossy").SetLink({.RoundTripMs = 100, .LossPercent = 20});
    Session.Join("Shuffled").SetLink({.RoundTripMs = 100, .ReorderPercent = 30});
    Play(60);

    const std::vector<FPlayerInfo> Players = Server.GetPlayers();
    EXPECT_EQ(Players.at(0).PacketsLost, 0U);
    EXPECT_NEAR(Players.at(0).PacketsDelivered, 1800, 50);
    EXPECT_NEAR(GetLoss(Players.at(1)), 0.2, 0.03);
    EXPECT_LT(GetLoss(Players.at(2)), 0.01);
    EXPECT_EQ(Server.GetStats().PacketsLost, Players[1].PacketsLost + Players[2].PacketsLost);
}

TEST_F(Operating, AKickByIdTellsThePlayerWhy)
{
    const FTestClient& Ada = Session.Join("Ada");
    const FActorId Id = Ada.GetControllerId();

    EXPECT_TRUE(Server.Kick(Id, "bedtime"));
    Session.TickFor(1);

    EXPECT_PRED_FORMAT2(testing::IsSubstring, "bedtime", Ada.GetReason());
    EXPECT_EQ(Server.GetStats().KickedByAdmin, 1U);
    EXPECT_EQ(Server.GetStats().KickedByGame, 0U);
    EXPECT_FALSE(Server.Kick(Id, "again"));
}

TEST_F(Operating, APlayerWhoseLinkIsDownIsListedAndCanBeKicked)
{
    Session.Join("Ada").SetBlackout(true);
    Session.TickFor(11);
    const FPlayerInfo Ada = Server.GetPlayers().at(0);
    EXPECT_FALSE(Ada.bConnected);

    EXPECT_TRUE(Server.Kick(Ada.Id, "gone"));
    Session.Tick();

    EXPECT_TRUE(Server.GetPlayers().empty());
}
