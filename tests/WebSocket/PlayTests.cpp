#include "PortFixture.h"

#include <Troupe/Client/Client.h>
#include <Troupe/Pages/Pages.h>
#include <Troupe/Server/Server.h>
#include <Troupe/World/Pawn.h>

namespace Troupe
{
namespace
{
/// A real server with both ports and two threads, whose players are the C++ client on either.
class Browsers : public testing::Test
{
protected:
    void Start(FServerSettings Settings = {})
    {
        Settings.Listen = Settings.WebSocketListen = "127.0.0.1:0";
        Settings.Threads = 2;
        Settings.TimeoutSeconds = 120;
        Server.emplace(AGameModeBase::StaticClass(), Settings);
    }

    FClient& AddBrowser(const std::string& Name)
    {
        auto Transport = std::make_unique<FBrowserTransport>(Server->GetWebSocketAddress());
        Browser = Transport.get();
        return Players.emplace_back(FClientSettings{.Name = Name, .TimeoutSeconds = 120}, std::move(Transport));
    }

    FClient& AddNative(const std::string& Name)
    {
        return Players.emplace_back(
            FClientSettings{.Connect = Server->GetAddress(), .Name = Name, .TimeoutSeconds = 120});
    }

    void PlayUntil(const std::function<bool()>& Condition)
    {
        RepeatUntil(
            [&]
            {
                Server->Tick();
                std::ranges::for_each(Players, &FClient::Tick);
                return Condition();
            });
    }

    FClient& Await(FClient& Client, EClientState State)
    {
        PlayUntil([&] { return Client.GetState() == State; });
        return Client;
    }

    /// Spawns an actor, and waits until every player has it.
    void AwaitSharedWorld()
    {
        const FActorId Id = Server->GetWorld().SpawnActor<APawn>()->GetActorId();
        PlayUntil([&]
                  { return std::ranges::all_of(Players, [&](const FClient& Each) { return Each.FindMirror(Id); }); });
    }

    std::optional<FServer> Server;
    std::list<FClient> Players;
    /// The last one's.
    FBrowserTransport* Browser = nullptr;
};

TEST_F(Browsers, ShareAWorldAndItsTravelsWithNativePlayers)
{
    Start({.LevelTexts = {{"Second", "format = 1"}}});
    AddNative("Ada");
    AddBrowser("Bob");
    const FClient& Last = AddBrowser("Cyd");
    AwaitSharedWorld();

    Server->Travel("Second");
    AwaitSharedWorld();

    EXPECT_EQ(Last.GetMapName(), "Second");
    EXPECT_EQ(Server->GetStats().Joins, 3U);
    EXPECT_EQ(Server->GetStats().Resumes, 0U);
    EXPECT_EQ(Server->GetStats().WebSockets, 2U);
}

TEST_F(Browsers, CountAgainstTheSameLimitOfPlayers)
{
    Start({.MaxConnections = 2});
    Await(AddNative("Ada"), EClientState::Joined);
    Await(AddBrowser("Bob"), EClientState::Joined);

    EXPECT_TRUE(Mentions(Await(AddBrowser("Cyd"), EClientState::Failed).GetReason(), "the server is full"));
    EXPECT_TRUE(Mentions(Await(AddNative("Dan"), EClientState::Failed).GetReason(), "the server is full"));
}

TEST_F(Browsers, ResumeWhenTheirSocketBreaks)
{
    Start();
    const FClient& Client = Await(AddBrowser("Ada"), EClientState::Joined);
    const FActorId Controller = Client.GetControllerId();

    Browser->Socket->EndWriting();
    PlayUntil([&] { return Client.GetStats().Reconnections == 1; });
    AwaitSharedWorld();

    EXPECT_EQ(Client.GetControllerId(), Controller);
    EXPECT_EQ(Server->GetStats().Resumes, 1U);
}

TEST_F(Browsers, HearWhyTheyWereKickedAndThatTheServerStops)
{
    Start();
    FClient& Kicked = Await(AddBrowser("Ada"), EClientState::Joined);
    FClient& Other = Await(AddBrowser("Bob"), EClientState::Joined);

    Server->Kick(Kicked.GetControllerId(), "for a test");
    EXPECT_TRUE(Mentions(Await(Kicked, EClientState::Failed).GetReason(), "for a test"));
    Server.reset();
    RepeatUntil([&] { return Other.Tick(), Other.GetState() != EClientState::Joined; });

    EXPECT_TRUE(Mentions(Other.GetReason(), "stopping"));
}

TEST_F(Browsers, AreClosedForAMessageThatIsNoPacket)
{
    Start();
    const std::string Nonsense = FRawFrame{.Payload = "nonsense"}.Encode();
    FClient& Player = Await(AddBrowser("Ada"), EClientState::Joined);
    FRawClient Stranger(Server->GetWebSocketAddress());

    Browser->Socket->Write(Nonsense);
    Stranger.Write(MakeUpgradeRequest() + Nonsense);

    EXPECT_TRUE(Mentions(Await(Player, EClientState::Failed).GetReason(), "not a Packet"));
    PlayUntil([&] { return !Stranger.Read(); });
    EXPECT_EQ(Server->GetStats().MessagesMalformed, 2U);
}

TEST_F(Browsers, GetThePlayPageButNotTheEditor)
{
    Start();
    const auto Fetch = [&](const std::string& Path)
    {
        FRawClient Client(Server->GetWebSocketAddress());
        Client.Write("GET " + Path + " HTTP/1.1\r\n\r\n");
        RepeatUntil([&] { return !Client.Read(); });
        return Client.Received;
    };

    EXPECT_TRUE(Fetch("/").ends_with(FindPageFile("play", "index.html")->Body));
    EXPECT_TRUE(Mentions(Fetch("/"), "Content-Security-Policy: default-src 'none'"));
    EXPECT_TRUE(Mentions(Fetch("/page.js"), "Content-Type: text/javascript"));
    EXPECT_TRUE(Mentions(Fetch("/../editor/page.js"), "404 Not Found"));
}
}
}
