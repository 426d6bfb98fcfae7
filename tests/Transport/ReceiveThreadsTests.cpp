#include "Loopback.h"

#include <numeric>
#include <thread>

namespace Troupe
{
namespace
{
/// A server whose threads receive at once before each Poll.
class ReceivingOnThreads : public FLoopbackTest
{
protected:
    static constexpr int32 Threads = 3;
    /// The kernel's choice is random. With so many, it leaves a thread out once in ten thousand million runs.
    static constexpr size_t ClientCount = 60;

    struct FRecordedThread : IServerTransport::IReceiver
    {
        bool Accepts(FPeerId Peer) const override { return Peer != Declined; }
        void OnMessage(FPeerId Peer, FBytesView Message) override { Messages[Peer].push_back(AsText(Message)); }

        FPeerId Declined{};
        std::map<FPeerId, FTexts> Messages;
    };

    /// Until the server has read that many more datagrams.
    void Receive(size_t Count)
    {
        IServerTransport& Transport = *Server->Transport;
        const uint64 Wanted = Transport.GetStats().DatagramsReceived + Count;
        const FTime Deadline = Transport.Now() + std::chrono::minutes(1);
        while (Transport.GetStats().DatagramsReceived < Wanted && Transport.Now() < Deadline)
        {
            std::vector<std::jthread> Team(Threads);
            for (int32 Thread = 0; Thread < Threads; ++Thread)
            {
                Team[Thread] = std::jthread([&, Thread] { Transport.Receive(Thread, Receivers[Thread]); });
            }
            Team.clear();
            Server->Poll();
        }
    }

    /// The first message tells the server at which socket the client is heard.
    FRecordedClient& JoinAndSettle(FUdpClientSettings Settings = {})
    {
        FRecordedClient& Client = Join(std::move(Settings));
        AwaitExchange(Client);
        Server->Messages.clear();
        return Client;
    }

    void SayToAll(const std::string& Text) const
    {
        std::ranges::for_each(Clients, [&](const FRecordedClient& Client) { Client.Say(Text); });
    }

    /// One that two threads heard counts twice.
    size_t CountPeersHeardByThreads() const
    {
        return std::accumulate(Receivers.begin(), Receivers.end(), size_t{0},
                               [](size_t Sum, const FRecordedThread& Each) { return Sum + Each.Messages.size(); });
    }

    std::array<FRecordedThread, Threads> Receivers;
};

TEST_F(ReceivingOnThreads, EachPeerIsHeardByOneThreadAndInOrder)
{
    Listen({.Threads = Threads});
    while (Clients.size() < ClientCount)
    {
        JoinAndSettle();
    }
    const FTexts Texts{"one", "two", "three"};
    for (const std::string& Text : Texts)
    {
        SayToAll(Text);
    }
    Receive(ClientCount * Texts.size());

    for (const FRecordedThread& Receiver : Receivers)
    {
        EXPECT_FALSE(Receiver.Messages.empty());
        for (const auto& [Peer, Messages] : Receiver.Messages)
        {
            EXPECT_EQ(Messages, Texts);
        }
    }
    EXPECT_EQ(CountPeersHeardByThreads(), ClientCount);
}

TEST_F(ReceivingOnThreads, WhatAReceiverDeclinesAndAClosingGoToTheListener)
{
    Listen({.Threads = Threads});
    const FRecordedClient& Client = JoinAndSettle();
    const FPeerId Peer = Server->Opened.back();
    std::ranges::for_each(Receivers, [&](FRecordedThread& Receiver) { Receiver.Declined = Peer; });
    Client.Say("for the listener");
    Client.Transport->Close();
    Receive(2);

    EXPECT_EQ(Server->Messages[Peer], FTexts{"for the listener"});
    EXPECT_EQ(Server->Closed, std::vector{Peer});
}

TEST_F(ReceivingOnThreads, APeerThatTheKernelMovesGoesThroughTheListenerToItsNewThread)
{
    const FEndpoint Address =
        Resolve(FHostAndPort::Parse(Listen({.Threads = Threads}).Transport->GetAddress())).front();
    // While it is in the group, the kernel deals the senders out differently.
    const int Extra = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    const int On = 1;
    ASSERT_EQ(setsockopt(Extra, SOL_SOCKET, SO_REUSEPORT, &On, sizeof On), 0);
    while (Clients.size() < ClientCount)
    {
        JoinAndSettle();
    }
    ASSERT_EQ(bind(Extra, Address.GetNative(), Address.GetNativeSize()), 0);
    SayToAll("while there are four");
    Await([&] { return !Server->Messages.empty(); });
    Server->Poll();
    close(Extra);

    Server->Messages.clear();
    SayToAll("moved");
    Receive(ClientCount);
    EXPECT_FALSE(Server->Messages.empty());
    EXPECT_EQ(CountPeersHeardByThreads() + Server->Messages.size(), ClientCount);

    SayToAll("settled");
    Receive(ClientCount);
    EXPECT_EQ(CountPeersHeardByThreads(), ClientCount);
}

TEST_F(ReceivingOnThreads, APortInUseIsRefusedWhateverEitherServersThreads)
{
    for (const int32 First : {1, Threads})
    {
        const std::string Address = Listen({.Threads = First}).Transport->GetAddress();
        for (const int32 Second : {1, Threads})
        {
            EXPECT_TRUE(FailsWith("already in use", [&] { ListenUdp({.Listen = Address, .Threads = Second}); }));
        }
    }
}
}
}
