#include "Loopback.h"

#include <fcntl.h>
#include <sys/resource.h>

#include <algorithm>
#include <set>
#include <thread>

namespace Troupe
{
namespace
{
using UdpTransport = FLoopbackTest;

class UdpTransportWithIpv6 : public FLoopbackTest
{
    void SetUp() override
    {
        if (FailsWith("cannot listen", [] { FSocket::Bind({"::1", 0}); }))
        {
            GTEST_SKIP() << "this machine has no IPv6 loopback";
        }
    }
};

/// Holds a port, and is connected elsewhere, so that the kernel tells everybody else that the port is closed.
FSocket HoldClosedPort(const FSocket& Elsewhere)
{
    return FSocket::Connect(Elsewhere.GetLocalEndpoint());
}

/// Sets the soft limit on file descriptors for as long as it lives.
class FDescriptorLimit
{
public:
    explicit FDescriptorLimit(rlim_t Wanted)
    {
        getrlimit(RLIMIT_NOFILE, &Before);
        const rlimit Limit{std::min(Wanted, Before.rlim_max), Before.rlim_max};
        setrlimit(RLIMIT_NOFILE, &Limit);
    }

    ~FDescriptorLimit() { setrlimit(RLIMIT_NOFILE, &Before); }

private:
    rlimit Before{};
};

TEST_F(UdpTransport, CarriesMessagesOfEverySizeBothWays)
{
    Listen().AfterMessage = [&](FPeerId Peer, FBytesView Message) { Server->Say(Peer, AsText(Message)); };
    FRecordedClient& Client = Join();
    FTexts Sent;
    for (size_t Size = 1; Size <= MaxMessageBytes; ++Size)
    {
        Client.Say(Sent.emplace_back(Size, static_cast<char>(Size)));
        Await([&] { return Client.Messages.size() + 16 > Sent.size(); });
    }
    Await([&] { return Client.Messages.size() == Sent.size(); });
    EXPECT_EQ(Client.Messages, Sent);
}

TEST_F(UdpTransport, RefusesToSendAnEmptyOrOversizedMessage)
{
    Listen();
    FRecordedClient& Client = Join();
    EXPECT_TRUE(FailsWith("not 0", [&] { Client.Say(""); }));
    EXPECT_TRUE(FailsWith("not 1151", [&] { Server->Say(Server->Opened[0], std::string(MaxMessageBytes + 1, 'x')); }));
    AwaitExchange(Client);
}

TEST_F(UdpTransport, CountsBytesWithTheCiphersOverhead)
{
    Listen();
    FRecordedClient& Client = Join();
    AwaitExchange(Client);
    const FTransportStats Before = Client.Transport->GetStats();
    const uint64 ReceivedBefore = Server->Transport->GetStats().BytesReceived;
    AwaitExchange(Client);
    const size_t WireBytes = Client.Messages.back().size() + 37;
    EXPECT_EQ(Client.Transport->GetStats().BytesSent - Before.BytesSent, WireBytes);
    EXPECT_EQ(Client.Transport->GetStats().BytesReceived - Before.BytesReceived, WireBytes);
    EXPECT_EQ(Server->Transport->GetStats().BytesReceived - ReceivedBefore, WireBytes);
    Await([&] { return Server->Transport->GetStats().BytesSent == Client.Transport->GetStats().BytesReceived; });
}

TEST_F(UdpTransportWithIpv6, ServesBothFamiliesOnADualStackSocket)
{
    Listen({.Listen = "[::]:0"});
    AwaitExchange(Join({.Connect = GetAddressAt("::1")}));
    AwaitExchange(Join({.Connect = GetAddressAt("127.0.0.1")}));
    EXPECT_TRUE(Server->Transport->GetAddress().starts_with("[::]:"));
    EXPECT_TRUE(Server->Addresses[0].starts_with("[::1]:")) << Server->Addresses[0];
    EXPECT_TRUE(Server->Addresses[1].starts_with("127.0.0.1:")) << Server->Addresses[1];
}

TEST_F(UdpTransportWithIpv6, AnswersFromTheAddressThatTheClientWroteTo)
{
    for (const char* Wildcard : {"0.0.0.0:0", "[::]:0"})
    {
        Listen({.Listen = Wildcard});
        FRecordedClient& Client = Join({.Connect = GetAddressAt("127.0.0.9")});
        AwaitExchange(Client);
        EXPECT_EQ(Client.Messages.size(), 1U);
    }
}

TEST_F(UdpTransportWithIpv6, LocalhostFindsAServerOnEitherLoopback)
{
    for (const std::string Host : {"127.0.0.1", "[::1]", "localhost"})
    {
        Listen({.Listen = Host + ":0"});
        AwaitExchange(Join({.Connect = GetAddressAt("localhost")}));
        EXPECT_TRUE(Server->Addresses[0].starts_with(Host == "[::1]" ? "[::1]:" : "127.0.0.1:"));
    }
}

TEST_F(UdpTransportWithIpv6, MovesOnFromASilentAddress)
{
    const FSocket Silent = FSocket::Bind({"127.0.0.1", 0});
    const uint16 Port = FHostAndPort::Parse(Silent.GetLocalEndpoint().ToString()).Port;
    Listen({.Listen = FHostAndPort{"::1", Port}.ToString()});
    EXPECT_GE(Join({.Connect = GetAddressAt("localhost")}).Transport->GetStats().HandshakesFailed, 1U);
}

TEST_F(UdpTransport, SaysWhenNothingIsListening)
{
    const FSocket Elsewhere = FSocket::Bind({"127.0.0.1", 0});
    const FSocket Closed = HoldClosedPort(Elsewhere);
    const std::string Port = std::to_string(FHostAndPort::Parse(Closed.GetLocalEndpoint().ToString()).Port);
    for (const std::string& Address : {"127.0.0.1:" + Port, "localhost:" + Port})
    {
        FRecordedClient& Client = Connect({.Connect = Address});
        Await([&] { return !Client.Closes.empty(); });
        EXPECT_EQ(Client.Closes, FTexts{"nothing is listening at " + Address});
        EXPECT_FALSE(Client.bFinal);
    }
}

TEST_F(UdpTransport, SaysWhenFileDescriptorsRunOut)
{
    Listen();
    FRecordedClient& Client = Join();
    // UBSan needs descriptors of its own the first time that it meets a std::system_error.
    EXPECT_TRUE(FailsWith("in use", [&] { ListenUdp({.Listen = Server->Transport->GetAddress()}); }));
    {
        const FDescriptorLimit Limit(3);
        Client.Transport->Open();
    }
    Client.Poll();
    ASSERT_EQ(Client.Closes.size(), 1U);
    EXPECT_TRUE(Mentions(Client.Closes[0], "ulimit -n"));
    EXPECT_TRUE(Client.bFinal);
}

TEST_F(UdpTransport, CountsWhatTheKernelHadNoRoomFor)
{
    const IServerTransport& Transport = *Listen().Transport;
    const FSocket Sender = FSocket::Connect(Resolve(FHostAndPort::Parse(Transport.GetAddress())).front());
    EXPECT_EQ(Transport.GetStats().KernelDrops, 0U);

    // More than the largest buffer that the server asks for.
    constexpr uint64 Count = 700;
    const FBytes Junk(60'000);
    for (uint64 Index = 0; Index < Count; ++Index)
    {
        ASSERT_GT(send(Sender.GetHandle(), Junk.data(), Junk.size(), 0), 0);
    }

    Await([&] { return Transport.GetStats().DatagramsReceived + Transport.GetStats().KernelDrops == Count; });
    EXPECT_GT(Transport.GetStats().KernelDrops, 0U);
}

TEST_F(UdpTransport, SocketsAreClosedOnExec)
{
    const FSocket Bound = FSocket::Bind({"127.0.0.1", 0});
    EXPECT_EQ(fcntl(Bound.GetHandle(), F_GETFD), FD_CLOEXEC);
    EXPECT_EQ(fcntl(FSocket::Connect(Bound.GetLocalEndpoint()).GetHandle(), F_GETFD), FD_CLOEXEC);
}

TEST_F(UdpTransport, NamesWhatIsWrongWithAnAddress)
{
    const std::pair<const char*, const char*> Cases[] = {
        {"", "has no port"},
        {"localhost", "has no port"},
        {"[::1]", "has no port"},
        {"::1:7777", "goes in brackets"},
        {":7777", "no valid host"},
        {"a\nb:7777", "no valid host"},
        {"127.0.0.1:", "from 0 to 65535"},
        {"127.0.0.1:65536", "from 0 to 65535"},
        {"127.0.0.1:-1", "from 0 to 65535"},
        {"127.0.0.1:77x", "from 0 to 65535"},
        // An empty label is refused without asking any name server.
        {"no..such:7777", "cannot find the host \"no..such\""},
    };
    for (const auto& Case : Cases)
    {
        EXPECT_TRUE(FailsWith(Case.second, [&] { ListenUdp({.Listen = Case.first}); }));
        EXPECT_TRUE(FailsWith(Case.second, [&] { ConnectUdp({.Connect = Case.first}); }));
    }
    EXPECT_TRUE(FailsWith("port 0", [] { ConnectUdp({.Connect = "127.0.0.1:0"}); }));
}

TEST_F(UdpTransport, NamesABadSetting)
{
    EXPECT_TRUE(FailsWith("Threads", [&] { Listen({.Threads = 0}); }));
    EXPECT_TRUE(FailsWith("MaxPendingHandshakes", [&] { Listen({.MaxPendingHandshakes = 0}); }));
    EXPECT_TRUE(FailsWith("HandshakeTimeoutSeconds", [&] { Listen({.HandshakeTimeoutSeconds = -1}); }));
    Listen();
    EXPECT_TRUE(FailsWith("LossPercent", [&] { Connect({.Link = FLinkSettings{.LossPercent = 101}}); }));
}

TEST_F(UdpTransport, RefusesAPortInUse)
{
    Listen();
    for (const char* Host : {"127.0.0.1", "localhost"})
    {
        EXPECT_TRUE(FailsWith("already in use", [&] { ListenUdp({.Listen = GetAddressAt(Host)}); }));
    }
}

TEST_F(UdpTransport, ClientsCloseSendsWhatTheLinkWasDelaying)
{
    Listen();
    FRecordedClient& Client = Join({.Link = FLinkSettings{.RoundTripMs = 40, .JitterMs = 20}});
    Client.Say("one");
    Client.Say("two");
    Client.Transport->Close();
    Await([&] { return !Server->Closed.empty(); });
    EXPECT_EQ(Server->Closed, Server->Opened);
    EXPECT_EQ(Server->Messages[Server->Opened[0]], (FTexts{"one", "two"}));
    EXPECT_TRUE(Client.Closes.empty());
}

TEST_F(UdpTransport, ServersCloseFollowsWhatAnyThreadSent)
{
    Listen({.Threads = 2});
    FRecordedClient& Client = Join();
    Server->Transport->Send(1, Server->Opened[0], AsBytes("farewell"));
    Server->Transport->Close(Server->Opened[0]);
    Server->Transport->Flush(0);
    Await([&] { return !Client.Closes.empty(); });
    EXPECT_EQ(Client.Messages, FTexts{"farewell"});
    EXPECT_FALSE(Client.bFinal);
    EXPECT_TRUE(Server->Closed.empty());
}

TEST_F(UdpTransport, AStaleIdNeverReachesTheSlotsNextPeer)
{
    Listen();
    Join();
    const FPeerId Stale = Server->Opened[0];
    Server->Transport->Close(Stale);
    FRecordedClient& Next = Join();
    for (const FPeerId Nobody : {Stale, FPeerId{}, FPeerId{~uint64{0}}})
    {
        Server->Say(Nobody, "misdirected");
        Server->Transport->Close(Nobody);
    }
    AwaitExchange(Next);
    EXPECT_EQ(Next.Messages.size(), 1U);
}

TEST_F(UdpTransport, AServersListenerMayCloseThePeerThatItIsHearing)
{
    Listen().AfterMessage = [&](FPeerId Peer, FBytesView) { Server->Transport->Close(Peer); };
    FRecordedClient& Client = Join();
    Client.Say("first");
    Client.Say("second");
    Await([&] { return Server->Transport->GetStats().DatagramsDropped > 0 && !Server->Messages.empty(); });
    EXPECT_EQ(Server->Messages[Server->Opened[0]], FTexts{"first"});
    EXPECT_TRUE(Server->Closed.empty());
}

TEST_F(UdpTransport, AClientsListenerMayOpenAgainFromAFreshSocket)
{
    Listen();
    FRecordedClient& Client = Join();
    Client.AfterMessage = [&] { Client.Transport->Open(); };
    Server->Say(Server->Opened[0], "first");
    Server->Say(Server->Opened[0], "second");
    Await([&] { return Client.Opens == 2 && Server->Opened.size() == 2; });
    EXPECT_EQ(Client.Messages, FTexts{"first"});
    EXPECT_TRUE(Client.Closes.empty());
    Client.AfterMessage = nullptr;
    AwaitExchange(Client);
}

TEST_F(UdpTransport, AnOpenSessionOutlivesItsServerInSilence)
{
    Listen();
    FRecordedClient& Client = Join();
    const std::string Address = Server->Transport->GetAddress();
    Server.reset();
    Await(
        [&]
        {
            Client.Say("anybody");
            Client.Say("there?");
            return Client.Transport->GetStats().DatagramsUnsent > 0;
        });
    Client.Poll();
    EXPECT_TRUE(Client.Closes.empty());

    Listen({.Listen = Address});
    Client.Transport->Open();
    Await([&] { return Client.Opens == 2 && !Server->Opened.empty(); });
    AwaitExchange(Client);
}

TEST_F(UdpTransport, ThreadsSendToDifferentPeersAtOnce)
{
    constexpr int32 Threads = 4;
    constexpr size_t Count = 100;
    Listen({.Threads = Threads});
    for (int32 Thread = 0; Thread < Threads; ++Thread)
    {
        Join();
    }
    std::vector<std::jthread> Senders(Threads);
    for (int32 Thread = 0; Thread < Threads; ++Thread)
    {
        Senders[Thread] = std::jthread(
            [&, Thread]
            {
                for (size_t Index = 0; Index < Count; ++Index)
                {
                    Server->Transport->Send(Thread, Server->Opened[Thread], AsBytes(std::to_string(Thread)));
                }
                Server->Transport->Flush(Thread);
            });
    }
    Senders.clear();
    for (int32 Thread = 0; Thread < Threads; ++Thread)
    {
        Await([&] { return Clients[Thread].Messages.size() == Count; });
        EXPECT_EQ(Clients[Thread].Messages, FTexts(Count, std::to_string(Thread)));
    }
}

TEST_F(UdpTransport, ClientsLiveOnThreadsOfTheirOwn)
{
    const std::string Address = Listen().Transport->GetAddress();
    std::vector<std::jthread> Threads(4);
    for (std::jthread& Thread : Threads)
    {
        Thread = std::jthread(
            [&](const std::stop_token& Stop)
            {
                FRecordedClient Client(ConnectUdp({.Connect = Address}));
                for (Client.Transport->Open(); Client.Opens == 0 && !Stop.stop_requested(); std::this_thread::yield())
                {
                    Client.Poll();
                }
                Client.Say("here");
            });
    }
    Await([&] { return Server->Messages.size() == Threads.size(); });
    EXPECT_EQ(Server->Opened.size(), Threads.size());
}

TEST_F(UdpTransport, AThousandClientsJoinAtOnceOverABadLink)
{
    constexpr size_t Count = 1000;
    const FDescriptorLimit Limit(4096);
    Listen();
    for (uint64 Seed = 0; Seed < Count; ++Seed)
    {
        Connect({.Link = FLinkSettings{
                     .RoundTripMs = 100, .JitterMs = 20, .LossPercent = 10, .DuplicatePercent = 5, .Seed = Seed}});
    }
    Await([&] { return std::ranges::all_of(Clients, [](const auto& Client) { return Client.Opens == 1; }); });
    Await([&] { return Server->Opened.size() >= Count; });
    EXPECT_TRUE(std::ranges::all_of(Clients, [](const auto& Client) { return Client.Closes.empty(); }));
    EXPECT_EQ(std::set(Server->Opened.begin(), Server->Opened.end()).size(), Server->Opened.size());
}
}
}
