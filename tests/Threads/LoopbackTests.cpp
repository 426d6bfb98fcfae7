#include "../WebSocket/RawClient.h"
#include "Commotion.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Server/Server.h>

#include <gtest/gtest.h>

#include <filesystem>
#include <list>
#include <unistd.h>

using namespace Troupe;

namespace
{
/// Every thread that a server has is busy here at once: those of the tick, the handshakes', the WebSockets' and the
/// save's. It is mostly for ThreadSanitizer to watch.
TEST(Threads, PlayersComePlayAndGoOverUdpAndWebSocketsWhileTheWorldIsSaved)
{
    constexpr size_t Present = 40;
    constexpr uint64 Joins = 60;
    // Nobody may time out on a machine that is busy.
    constexpr double Patience = 120;

    SetLogLevel(ELogLevel::Warning);
    const std::string Directory = testing::TempDir() + "troupe-threads-" + std::to_string(getpid());
    FServer Server(ASimMode::StaticClass(), {.Listen = "127.0.0.1:0",
                                             .TickRate = 60,
                                             .Threads = 3,
                                             .DataDirectory = Directory,
                                             .SaveIntervalSeconds = 0.2,
                                             .TimeoutSeconds = Patience,
                                             .WebSocketListen = "127.0.0.1:0"});
    FCommotion Commotion(1);
    std::list<FClient> Clients;
    uint64 Added = 0;
    const auto HasPlayed = [](const FClient& Client) { return Client.GetStats().MirrorChecks >= 3; };
    const auto Deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(Patience);
    Server.Run(
        [&]
        {
            if (Added < Joins && Clients.size() == Present && HasPlayed(Clients.front()))
            {
                EXPECT_EQ(Clients.front().GetStats().MirrorMismatches, 0U);
                Clients.pop_front();
            }
            if (Added < Joins && Clients.size() < Present)
            {
                const FClientSettings Settings{.Connect = Server.GetAddress(),
                                               .Name = std::to_string(Added++),
                                               .bTypedMirrors = false,
                                               .TimeoutSeconds = Patience};
                Added % 3 == 0
                    ? Clients.emplace_back(Settings, std::make_unique<FBrowserTransport>(Server.GetWebSocketAddress()))
                    : Clients.emplace_back(Settings);
            }
            for (FClient& Client : Clients)
            {
                Commotion.Stir(Client);
                Client.Tick();
            }
            Commotion.Stir(Server.GetWorld());
            const bool bDone = Added == Joins && std::ranges::all_of(Clients, HasPlayed);
            return (!bDone || Server.GetStats().SavesWritten == 0) && std::chrono::steady_clock::now() < Deadline;
        });

    for (const FClient& Client : Clients)
    {
        EXPECT_TRUE(HasPlayed(Client)) << Client.GetReason();
        EXPECT_EQ(Client.GetStats().MirrorMismatches, 0U);
    }
    const FServerStats Stats = Server.GetStats();
    EXPECT_EQ(Stats.Joins, Joins);
    EXPECT_EQ(Stats.Connections, Present);
    EXPECT_GT(Stats.CallsRun, Joins);
    EXPECT_GT(Stats.SavesWritten, 0U);
    Server.Stop();
    std::filesystem::remove_all(Directory);
}
}
