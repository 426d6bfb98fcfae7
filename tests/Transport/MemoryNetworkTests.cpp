#include "Recorders.h"

#include <Troupe/Transport/MemoryNetwork.h>

#include <algorithm>
#include <deque>
#include <thread>

namespace Troupe
{
namespace
{
using namespace std::chrono_literals;
using enum ELinkDirection;

struct FLinkedClient : FRecordedClient
{
    explicit FLinkedClient(FMemoryClient Made) : FRecordedClient(std::move(Made.Transport)), Link(Made.Link) {}

    FMemoryLink Link;
};

struct FMemoryWorld
{
    FLinkedClient& Connect(const FLinkSettings& Settings = {})
    {
        FLinkedClient& Client = Clients.emplace_back(Network.AddClient());
        Client.Link.SetSettings(Settings);
        Client.Transport->Open();
        return Client;
    }

    FLinkedClient& Join(const FLinkSettings& Settings = {})
    {
        FLinkedClient& Client = Connect(Settings);
        Run(1s);
        EXPECT_EQ(Client.Opens, 1);
        return Client;
    }

    /// Polls everybody now, and after each 10 ms.
    void Run(FDuration Duration = {})
    {
        for (const FTime End = Network.Now() + Duration;; Network.Advance(10ms))
        {
            if (Server)
            {
                Server->Poll();
            }
            for (FLinkedClient& Client : Clients)
            {
                Client.Poll();
            }
            if (Network.Now() >= End)
            {
                return;
            }
        }
    }

    FPeerId GetPeer() const { return Server->Opened.back(); }
    FTexts& GetHeard() { return Server->Messages[GetPeer()]; }

    FMemoryNetwork Network;
    std::optional<FRecordedServer> Server{Network.Listen()};
    std::deque<FLinkedClient> Clients;
};

class MemoryNetwork : public testing::Test, protected FMemoryWorld
{
protected:
    using FMemoryWorld::Run;
};

TEST_F(MemoryNetwork, TimeStartsWhereAskedAndMovesOnlyWhenTold)
{
    const FTime Start(30 * 24h);
    FMemoryNetwork Late(Start);
    const auto Transport = Late.Listen();
    Late.Advance(1s);
    Transport->WaitUntil(Start);
    EXPECT_EQ(Transport->Now(), Start + 1s);
    Transport->WaitUntil(Start + 3s);
    EXPECT_EQ(Late.AddClient().Transport->Now(), Start + 3s);
    EXPECT_TRUE(FailsWith("cannot go back", [&] { Late.Advance(-1ns); }));
}

TEST_F(MemoryNetwork, OpensInOneRoundTrip)
{
    const FLinkedClient& Client = Connect({.RoundTripMs = 300});
    Run(290ms);
    EXPECT_EQ(Client.Opens, 0);
    Run(10ms);
    EXPECT_EQ(Client.Opens, 1);
    Run(1s);
    EXPECT_EQ(Client.Opens, 1);
    EXPECT_EQ(Server->Opened.size(), 1U);
}

TEST_F(MemoryNetwork, EachClientOpensOnceThroughATerribleLink)
{
    for (int32 Index = 0; Index < 50; ++Index)
    {
        Connect({.RoundTripMs = 200, .JitterMs = 300, .LossPercent = 60, .DuplicatePercent = 50});
    }
    Run(20s);
    EXPECT_EQ(Server->Opened.size(), Clients.size());
    EXPECT_TRUE(std::ranges::all_of(Clients, [](const auto& Client) { return Client.Opens == 1; }));
}

TEST_F(MemoryNetwork, TheServersMessagesWaitForFlush)
{
    const FLinkedClient& Client = Join();
    Server->Transport->Send(0, GetPeer(), AsBytes("held"));
    Run(1s);
    EXPECT_TRUE(Client.Messages.empty());
    Server->Transport->Flush(0);
    Run();
    EXPECT_EQ(Client.Messages, FTexts{"held"});
}

TEST_F(MemoryNetwork, CountsBytesAsTheRealWireWould)
{
    const FLinkedClient& Client = Join();
    const uint64 Before = Client.Transport->GetStats().BytesSent;
    Client.Say(std::string(MaxMessageBytes, 'x'));
    Run();
    EXPECT_EQ(Client.Transport->GetStats().BytesSent - Before, MaxMessageBytes + 37);
    EXPECT_EQ(Server->Transport->GetStats().BytesReceived, Client.Transport->GetStats().BytesSent);
    EXPECT_TRUE(FailsWith("not 1151", [&] { Client.Say(std::string(MaxMessageBytes + 1, 'x')); }));
}

TEST_F(MemoryNetwork, EachDirectionHasItsOwnSettings)
{
    const FLinkedClient& Client = Join();
    Client.Link.SetSettings(ToClient, {.LossPercent = 100});
    Client.Say("up");
    Server->Say(GetPeer(), "down");
    Run(1s);
    EXPECT_EQ(GetHeard(), FTexts{"up"});
    EXPECT_TRUE(Client.Messages.empty());
}

TEST_F(MemoryNetwork, AScriptSeesEachMessageAndDecidesItsFate)
{
    const FLinkedClient& Client = Join();
    FTexts Seen;
    const std::map<std::string, FMessageFate> Fates{{"late", FMessageFate::Delay(50ms)},
                                                    {"lost", FMessageFate::Drop()},
                                                    {"twice", FMessageFate::Duplicate(100ms)},
                                                    {"plain", FMessageFate::Deliver()}};
    Client.Link.SetScript(ToClient, [&](FBytesView Message) { return Fates.at(Seen.emplace_back(AsText(Message))); });
    const FTexts Sent{"late", "lost", "twice", "plain"};
    for (const std::string& Text : Sent)
    {
        Server->Say(GetPeer(), Text);
    }
    EXPECT_EQ(Seen, Sent);
    Run(1s);
    EXPECT_EQ(Client.Messages, (FTexts{"twice", "plain", "late", "twice"}));
}

TEST_F(MemoryNetwork, AScriptMayRemoveItselfAndSubstituteAMessage)
{
    const FLinkedClient& Client = Join();
    Client.Link.SetScript(ToServer,
                          [&, Substitute = std::string(40, 's')](FBytesView)
                          {
                              Client.Link.SetScript(ToServer, nullptr);
                              Client.Link.Inject(ToServer, AsBytes(Substitute));
                              return FMessageFate::Drop();
                          });
    Client.Say("first");
    Client.Say("second");
    Run();
    EXPECT_EQ(GetHeard(), (FTexts{std::string(40, 's'), "second"}));
}

TEST_F(MemoryNetwork, ABlackoutLosesEverythingButInjectedMessages)
{
    const FLinkedClient& Client = Join();
    Client.Link.SetBlackout(true);
    Client.Say("lost");
    Server->Say(GetPeer(), "lost");
    Client.Link.Inject(ToServer, AsBytes("up"));
    Client.Link.Inject(ToClient, AsBytes("down"));
    Client.Link.Inject(ToClient, FBytes(MaxMessageBytes + 1));
    Client.Link.SetBlackout(false);
    Client.Say("after");
    Run();
    EXPECT_EQ(GetHeard(), (FTexts{"up", "after"}));
    EXPECT_EQ(Client.Messages, FTexts{"down"});
    EXPECT_EQ(Client.Transport->GetStats().DatagramsDropped, 1U);
}

TEST_F(MemoryNetwork, AChangedAddressSilencesTheSessionUntilOpen)
{
    const FLinkedClient& Client = Join({.RoundTripMs = 100});
    Server->Say(GetPeer(), "in flight");
    Client.Link.ChangeAddress();
    Client.Say("lost");
    Server->Say(GetPeer(), "lost");
    Run(1s);
    EXPECT_TRUE(GetHeard().empty() && Client.Messages.empty() && Client.Closes.empty());

    Client.Transport->Open();
    Run(1s);
    Client.Say("back");
    Run(1s);
    EXPECT_EQ(GetHeard(), FTexts{"back"});
    EXPECT_NE(Server->Addresses[0], Server->Addresses[1]);
}

TEST_F(MemoryNetwork, AMessageOfAnOldSessionNeverReachesANewOne)
{
    const FLinkedClient& Client = Join();
    const FPeerId Old = GetPeer();
    Client.Link.SetSettings({.RoundTripMs = 1000});
    Client.Say("old");
    Server->Say(Old, "old");
    Client.Link.SetSettings({});
    Client.Transport->Open();
    Run();
    Server->Say(Old, "old");
    Run(1s);
    EXPECT_EQ(Client.Opens, 2);
    EXPECT_TRUE(Client.Messages.empty());
    EXPECT_TRUE(GetHeard().empty());
    EXPECT_EQ(Server->Messages[Old], FTexts{"old"});
}

TEST_F(MemoryNetwork, AClientsCloseOutrunsTheDelay)
{
    const FLinkedClient& Client = Join({.RoundTripMs = 200, .JitterMs = 200});
    Client.Say("one");
    Client.Say("two");
    Client.Transport->Close();
    Run();
    EXPECT_EQ(GetHeard(), (FTexts{"one", "two"}));
    EXPECT_EQ(Server->Closed, Server->Opened);
    EXPECT_TRUE(Client.Closes.empty());
}

TEST_F(MemoryNetwork, TheServersCloseFollowsWhatAnyThreadSent)
{
    const FLinkedClient& Client = Join();
    Server->Transport->Send(3, GetPeer(), AsBytes("farewell"));
    Server->Transport->Close(GetPeer());
    Server->Say(GetPeer(), "too late");
    Run();
    EXPECT_EQ(Client.Messages, FTexts{"farewell"});
    EXPECT_EQ(Client.Closes.size(), 1U);
    EXPECT_TRUE(Server->Closed.empty());
}

TEST_F(MemoryNetwork, ARestartSilencesOldSessions)
{
    const FLinkedClient& Client = Join();
    EXPECT_TRUE(FailsWith("already listening", [&] { Network.Listen(); }));
    Server.reset();
    const FLinkedClient& TooEarly = Connect();
    Run(1s);
    EXPECT_EQ(TooEarly.Closes, FTexts{"nothing is listening at memory:7777"});

    Server.emplace(Network.Listen());
    Client.Say("anybody?");
    Run(1s);
    EXPECT_TRUE(Server->Opened.empty() && Server->Messages.empty() && Client.Closes.empty());
    Client.Transport->Open();
    Run();
    EXPECT_EQ(Client.Opens, 2);
}

TEST_F(MemoryNetwork, ALinkOutlivesItsClientAndItsNetwork)
{
    const FMemoryLink Link = Join().Link;
    Clients.clear();
    Link.Inject(ToServer, AsBytes("from beyond"));
    Run();
    EXPECT_EQ(GetHeard(), FTexts{"from beyond"});

    const FMemoryLink Orphan = FMemoryNetwork().AddClient().Link;
    Orphan.Inject(ToClient, AsBytes("to nobody"));
    Orphan.ChangeAddress();
}

TEST(MemoryNetworkReplay, TheSameSeedGivesTheSameRunOnAnyNumberOfThreads)
{
    const auto Play = [](uint64 Seed, int32 Threads)
    {
        FMemoryWorld World;
        for (int32 Index = 0; Index < 8; ++Index)
        {
            World.Connect({.JitterMs = 80, .LossPercent = 20, .DuplicatePercent = 20, .Seed = Seed});
        }
        World.Run(3s);
        for (int32 Tick = 0; Tick < 30; ++Tick, World.Run(30ms))
        {
            std::vector<std::jthread> Senders(Threads);
            for (int32 Thread = 0; Thread < Threads; ++Thread)
            {
                Senders[Thread] = std::jthread(
                    [&, Thread]
                    {
                        for (size_t Index = Thread; Index < World.Server->Opened.size(); Index += Threads)
                        {
                            World.Server->Transport->Send(Thread, World.Server->Opened[Index],
                                                          AsBytes(std::to_string(Tick)));
                        }
                        World.Server->Transport->Flush(Thread);
                    });
            }
        }
        std::vector<FTexts> Heard;
        std::ranges::transform(World.Clients, std::back_inserter(Heard), &FRecordedClient::Messages);
        return Heard;
    };
    const std::vector<FTexts> Heard = Play(1, 1);
    EXPECT_EQ(Play(1, 4), Heard);
    EXPECT_NE(Play(2, 1), Heard);
    EXPECT_NE(Heard[0], Heard[1]);
}
}
}
