#include "RollCall.h"

#include <Troupe/Client/Client.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Server/Server.h>

#include <gtest/gtest.h>

#include <deque>
#include <thread>

using namespace Troupe;

ARollCallMode::ARollCallMode()
{
    PlayerControllerClass = ARollCallController::StaticClass();
}

void ARollCallController::ServerCall_Implementation(int32 Number)
{
    TActorIterator<ARollCallMode>(GetWorld())->Numbers.push_back(Number);
}

TEST(Receiving, CallsRunInOrderOfJoiningWhicheverThreadReceivedThem)
{
    const FLogCapture Log;
    FServer Server(ARollCallMode::StaticClass(), {.Listen = "127.0.0.1:0", .Threads = 3, .TimeoutSeconds = 600});
    std::deque<FClient> Clients;
    while (Clients.size() < 12)
    {
        const FClient& Newest =
            Clients.emplace_back(FClientSettings{.Connect = Server.GetAddress(), .TimeoutSeconds = 600});
        while (Newest.GetState() != EClientState::Joined || Newest.FindMirror(Newest.GetControllerId()) == nullptr)
        {
            ASSERT_NE(Newest.GetState(), EClientState::Failed) << Newest.GetReason();
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            Server.Tick();
            std::ranges::for_each(Clients, &FClient::Tick);
        }
    }

    std::vector<int32> Expected;
    for (int32 Index = 11; Index >= 0; --Index)
    {
        for (const int32 Number : {2 * Index, 2 * Index + 1})
        {
            ASSERT_TRUE(Clients[Index].Call(Clients[Index].GetControllerId(), "ServerCall", {Number}));
            Clients[Index].Flush();
            Expected.push_back(static_cast<int32>(Expected.size()));
        }
    }
    // Loopback nearly always delivers them all for one tick. Where it does not, each tick's must still be in order.
    std::vector<int32>& Numbers = TActorIterator<ARollCallMode>(&Server.GetWorld())->Numbers;
    while (Numbers.size() < Expected.size())
    {
        const std::ptrdiff_t Before = std::ssize(Numbers);
        Server.Tick();
        ASSERT_TRUE(std::is_sorted(Numbers.begin() + Before, Numbers.end()));
        std::ranges::for_each(Clients, &FClient::Tick);
    }
    std::ranges::sort(Numbers);
    EXPECT_EQ(Numbers, Expected);
}
