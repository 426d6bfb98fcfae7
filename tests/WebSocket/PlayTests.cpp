#include "PortFixture.h"

#include "../../server/Private/SilentVisitors.h"
#include "Dtls/Identity.h"

#include <Troupe/Client/Client.h>
#include <Troupe/Pages/Pages.h>
#include <Troupe/Server/Server.h>
#include <Troupe/Transport/Ticket.h>
#include <Troupe/World/Pawn.h>

#include <openssl/pem.h>

#include <filesystem>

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

    FClient& AddBrowser(const std::string& Name, const std::string& Ticket = {})
    {
        auto Transport = std::make_unique<FBrowserTransport>(Server->GetWebSocketAddress());
        Browser = Transport.get();
        return Players.emplace_back(FClientSettings{.Name = Name, .Ticket = Ticket, .TimeoutSeconds = 120},
                                    std::move(Transport));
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

TEST_F(Browsers, ThatNeverSayHelloGiveWayToPlayersOnEitherPort)
{
    Start({.MaxPendingHandshakes = 3});
    std::list<FRawClient> Idlers;
    const auto AddIdler = [&](const std::string& From) -> FRawClient&
    {
        const uint64 Before = Server->GetStats().WebSockets;
        FRawClient& Idler = Idlers.emplace_back(Server->GetWebSocketAddress(), From);
        Idler.Write(MakeUpgradeRequest());
        PlayUntil([&] { return Server->GetStats().WebSockets > Before; });
        return Idler;
    };
    const auto IsClosed = [](FRawClient& Idler) { return Idler.Read(), Idler.Received.ends_with("\x88\x02\x03\xe8"); };
    FRawClient& Lone = AddIdler("127.0.0.3");
    FRawClient& First = AddIdler("127.0.0.2");
    FRawClient& Second = AddIdler("127.0.0.2");

    Await(AddNative("Ada"), EClientState::Joined);
    PlayUntil([&] { return IsClosed(First); });
    FRawClient& Third = AddIdler("127.0.0.2");
    Await(AddBrowser("Bob"), EClientState::Joined);
    PlayUntil([&] { return IsClosed(Second); });

    EXPECT_FALSE(IsClosed(Lone));
    EXPECT_FALSE(IsClosed(Third));
    EXPECT_EQ(Server->GetStats().HandshakesRefused, 2U);
}

TEST(SilentVisitors, AnIpv6NetworkIsOneHostAndTiesGoAgainstTheOldest)
{
    FSilentVisitors Visitors;
    Visitors.Add(FPeerId{9}, "[2001:db8:0:1::1]:1");
    Visitors.Add(FPeerId{8}, "[2001:db8::1]:1");
    Visitors.Add(FPeerId{7}, "[2001:db8::2:3]:2");

    for (const FPeerId Expected : {FPeerId{8}, FPeerId{9}, FPeerId{7}})
    {
        EXPECT_EQ(Visitors.FindOneToGiveWay(), Expected);
        Visitors.Remove(Expected);
    }
    EXPECT_FALSE(Visitors.FindOneToGiveWay());
}

TEST_F(Browsers, NeedAGoodTicketWhenTheServerHasAKey)
{
    const std::string Folder = testing::TempDir() + "troupe-tickets-" + std::to_string(getpid());
    const std::string Key = Folder + "/certificate.pem";
    FIdentity::LoadOrCreate(Folder);
    {
        const auto In = Own(BIO_new_file(Key.c_str(), "r"));
        const auto Out = Own(BIO_new_file((Key + ".pub").c_str(), "w"));
        PEM_write_bio_PUBKEY(Out.get(), Own(PEM_read_bio_PrivateKey(In.get(), nullptr, nullptr, nullptr)).get());
    }
    FServerSettings Settings;
    Settings.AuthPublicKeyFile = Key + ".pub";
    Start(Settings);
    const std::string Good = MintTicket(Key, "Ada", std::time(nullptr) + 3600);
    const std::string Expired = MintTicket(Key, "Ada", 1);
    std::filesystem::remove_all(Folder);

    EXPECT_TRUE(Mentions(Await(AddBrowser("Ada"), EClientState::Failed).GetReason(), "ticket"));
    EXPECT_TRUE(Mentions(Await(AddBrowser("Ada", Expired), EClientState::Failed).GetReason(), "expired"));
    Await(AddBrowser("Ada", Good), EClientState::Joined);

    EXPECT_EQ(Server->GetStats().RefusedTicket, 2U);
    EXPECT_EQ(Server->GetStats().Joins, 1U);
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
