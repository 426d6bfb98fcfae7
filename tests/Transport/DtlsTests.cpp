#include "Loopback.h"

#include "Dtls/Record.h"

#include <algorithm>
#include <future>
#include <random>

namespace Troupe
{
namespace
{
constexpr int32 FlightsPerHandshake = 6;

FBytes MakeRecord(uint8 Type, uint8 Epoch, size_t BodySize)
{
    // The sequence number is far ahead, so the replay window does not save the session.
    FBytes Record{Type, 0xFE, 0xFD, 0, Epoch, 0, 0, 1, 0, 0, 0, uint8(BodySize >> 8), uint8(BodySize)};
    Record.resize(Record.size() + BodySize, 2);
    return Record;
}

/// Every truncation of a good datagram, a flipped bit in each of its bytes, and records of every kind and short length.
std::vector<FBytes> MakeDamagedDatagrams(const FBytes& Good)
{
    std::vector<FBytes> Damaged;
    for (size_t Index = 0; Index < Good.size(); ++Index)
    {
        Damaged.emplace_back(Good.begin(), Good.begin() + static_cast<ptrdiff_t>(Index));
        Damaged.emplace_back(Good)[Index] ^= 1;
    }
    for (uint8 Type = 19; Type <= 25; ++Type)
    {
        for (uint8 Epoch = 0; Epoch <= 2; ++Epoch)
        {
            for (const size_t BodySize : {0, 1, 2, 7, 8, 15, 16, 17, 23, 24, 25, 48, 1174, 1175, 1300, 4000})
            {
                Damaged.push_back(MakeRecord(Type, Epoch, BodySize));
            }
        }
    }
    const FBytesView Foreign = AsBytes("GET / HTTP/1.1\r\n\r\n");
    Damaged.emplace_back(Foreign.begin(), Foreign.end());
    return Damaged;
}

bool HasRecord(FBytesView Datagram, const std::function<bool(const FRecord&)>& Predicate)
{
    while (const std::optional<FRecord> Record = FRecord::Take(Datagram))
    {
        if (Predicate(*Record))
        {
            return true;
        }
    }
    return false;
}

bool HasFinished(FBytesView Datagram)
{
    return HasRecord(Datagram, [](const FRecord& Record)
                     { return Record.IsSealed() && Record.GetType() == ERecordType::Handshake; });
}

bool HasHello(FBytesView Datagram)
{
    return HasRecord(Datagram, [](const FRecord& Record) { return !Record.GetHelloRandom().empty(); });
}

class Dtls : public FLoopbackTest
{
protected:
    FRecordedClient& JoinThrough(const FRelay& Relay) { return Join({.Connect = Relay.GetAddress()}); }
    FTransportStats GetServerStats() const { return Server->Transport->GetStats(); }

    /// Takes the next datagram that `Send` causes out of the relay.
    FBytes Intercept(FRelay::FFilter& Filter, const std::function<void()>& Send)
    {
        FBytes Taken;
        Filter = [&](FBytes& Datagram)
        {
            Taken = Datagram;
            return false;
        };
        Send();
        Await([&] { return !Taken.empty(); });
        Filter = nullptr;
        return Taken;
    }

    /// Leaves a handshake pending: the relay passes hellos and nothing else.
    FRelay& Stall()
    {
        FRelay& Relay = AddRelay();
        const auto bAnswered = std::make_shared<bool>(false);
        Relay.ToServer = [](const FBytes& Datagram) { return HasHello(Datagram); };
        Relay.ToClient = [bAnswered](const FBytes& Datagram)
        {
            *bAnswered |= Datagram.size() > 200;
            return true;
        };
        Connect({.Connect = Relay.GetAddress()});
        Await([&] { return *bAnswered; });
        return Relay;
    }

    /// What `openssl s_client` prints, and how it exits.
    std::pair<std::string, int> RunOpenSslClient(const std::string& Options)
    {
        const FScratchDirectory Scratch;
        const std::string Command = "echo hello | openssl s_client -connect " + Server->Transport->GetAddress() + " " +
                                    Options + " >'" + Scratch.GetPath("output") + "' 2>&1";
        auto Status = std::async(std::launch::async, [&] { return std::system(Command.c_str()); });
        Await([&] { return Status.wait_for(FDuration::zero()) == std::future_status::ready; });
        return {Scratch.Read("output"), Status.get()};
    }
};

TEST_F(Dtls, OpenSslsOwnClientCompletesAHandshake)
{
    Listen();
    const auto [Output, Status] = RunOpenSslClient("-dtls1_2");
    EXPECT_EQ(Status, 0) << Output;
    EXPECT_TRUE(Mentions(Output, "Cipher is ECDHE-ECDSA-AES128-GCM-SHA256"));
    Await([&] { return !Server->Closed.empty(); });
    EXPECT_EQ(Server->Messages[Server->Opened[0]], FTexts{"hello\n"});
}

TEST_F(Dtls, ServesAClientThatOnlyKnowsChaCha)
{
    Listen();
    const auto [Output, Status] = RunOpenSslClient("-dtls1_2 -cipher ECDHE-ECDSA-CHACHA20-POLY1305");
    ASSERT_EQ(Status, 0) << Output;
    Await([&] { return !Server->Closed.empty(); });
    EXPECT_EQ(Server->Messages[Server->Opened[0]], FTexts{"hello\n"});
}

TEST_F(Dtls, RefusesACipherThatIsNotAead)
{
    Listen();
    const auto [Output, Status] = RunOpenSslClient("-dtls1_2 -cipher ECDHE-ECDSA-AES128-SHA256");
    EXPECT_NE(Status, 0) << Output;
    Await([&] { return GetServerStats().HandshakesFailed == 1; });
    EXPECT_TRUE(Server->Opened.empty());
}

TEST_F(Dtls, NoMessageTravelsInTheClear)
{
    Listen();
    FRelay& Relay = AddRelay();
    FRecordedClient& Client = JoinThrough(Relay);
    const FBytes Datagram = Intercept(Relay.ToServer, [&] { Client.Say("the password"); });
    EXPECT_FALSE(Mentions(AsText(Datagram), "password"));
}

TEST_F(Dtls, ADamagedRecordFromAPlayersAddressIsDroppedAndThePlayerStays)
{
    Listen();
    FRelay& Relay = AddRelay();
    FRecordedClient& Client = JoinThrough(Relay);
    const FTexts& Heard = Server->Messages[Server->Opened[0]];
    uint64 Dropped = GetServerStats().DatagramsDropped;

    for (const FBytes& Damaged : MakeDamagedDatagrams(Intercept(Relay.ToServer, [&] { Client.Say("never whole"); })))
    {
        Relay.SendToServer(Damaged);
        FBytes Pair = Intercept(Relay.ToServer, [&] { Client.Say("good"); });
        Pair.insert(Pair.end(), Damaged.begin(), Damaged.end());
        const size_t HeardBefore = Heard.size();
        Relay.SendToServer(Pair);
        Dropped += Damaged.empty() ? 1 : 2;
        Await([&] { return Heard.size() > HeardBefore && GetServerStats().DatagramsDropped >= Dropped; });
    }
    EXPECT_EQ(Heard, FTexts(Heard.size(), "good"));
    EXPECT_TRUE(Server->Closed.empty());
    AwaitExchange(Client);
}

TEST_F(Dtls, ADamagedRecordFromTheServersAddressIsDroppedAndTheClientStays)
{
    Listen();
    FRelay& Relay = AddRelay();
    FRecordedClient& Client = JoinThrough(Relay);
    const FPeerId Peer = Server->Opened[0];
    uint64 Dropped = Client.Transport->GetStats().DatagramsDropped;

    for (const FBytes& Damaged :
         MakeDamagedDatagrams(Intercept(Relay.ToClient, [&] { Server->Say(Peer, "never whole"); })))
    {
        Relay.SendToClient(Damaged);
        FBytes Pair = Intercept(Relay.ToClient, [&] { Server->Say(Peer, "good"); });
        Pair.insert(Pair.end(), Damaged.begin(), Damaged.end());
        const size_t HeardBefore = Client.Messages.size();
        Relay.SendToClient(Pair);
        Dropped += Damaged.empty() ? 1 : 2;
        Await([&] { return Client.Messages.size() > HeardBefore; });
    }
    EXPECT_GE(Client.Transport->GetStats().DatagramsDropped, Dropped);
    EXPECT_EQ(Client.Messages, FTexts(Client.Messages.size(), "good"));
    EXPECT_TRUE(Client.Closes.empty());
}

TEST_F(Dtls, RecordsThatShareADatagramArriveOnceEach)
{
    Listen();
    FRelay& Relay = AddRelay();
    FRecordedClient& Client = JoinThrough(Relay);
    FBytes Both = Intercept(Relay.ToServer, [&] { Client.Say("one"); });
    const FBytes Second = Intercept(Relay.ToServer, [&] { Client.Say("two"); });
    Both.insert(Both.end(), Second.begin(), Second.end());
    Relay.SendToServer(Both);
    Relay.SendToServer(Both);
    AwaitExchange(Client);
    EXPECT_EQ(Server->Messages[Server->Opened[0]], (FTexts{"one", "two", "exchange 1"}));
}

TEST_F(Dtls, AClientThatRestartsOnTheSameAddressReplacesItsSessionOnceItIsIn)
{
    Listen();
    FRelay& Relay = AddRelay();
    FRecordedClient& Old = JoinThrough(Relay);

    bool bHeldBack = false;
    Relay.ToServer = [&](const FBytes& Datagram)
    {
        bHeldBack |= HasFinished(Datagram);
        return !HasFinished(Datagram);
    };
    FRecordedClient& New = Connect({.Connect = Relay.GetAddress()});
    Await([&] { return bHeldBack; });
    Old.Say("still here");
    Await([&] { return !Server->Messages[Server->Opened[0]].empty(); });
    EXPECT_TRUE(Server->Closed.empty());

    Relay.ToServer = nullptr;
    Await([&] { return New.Opens == 1 && Server->Opened.size() == 2; });
    EXPECT_EQ(Server->Closed, std::vector{Server->Opened[0]});
    EXPECT_EQ(Server->Addresses[0], Server->Addresses[1]);
    EXPECT_EQ(New.Transport->GetStats().HandshakesFailed, 0U);
    AwaitExchange(New);
}

TEST_F(Dtls, AClientThatRestartsDuringItsHandshakeGetsIn)
{
    Listen();
    FRelay& Relay = Stall();
    Clients.clear();
    Relay.Poll();
    Relay.ToServer = nullptr;
    FRecordedClient& Client = JoinThrough(Relay);
    AwaitExchange(Client);
    Await([&] { return GetServerStats().HandshakesFailed == 1; });
    EXPECT_EQ(Client.Transport->GetStats().HandshakesFailed, 0U);
}

TEST_F(Dtls, AReplayedHandshakeLeavesTheSessionAlone)
{
    Listen();
    FRelay& Relay = AddRelay();
    std::vector<FBytes> Handshake;
    Relay.ToServer = [&](const FBytes& Datagram) { return Handshake.push_back(Datagram), true; };
    FRecordedClient& Client = JoinThrough(Relay);
    Relay.ToServer = nullptr;
    for (const FBytes& Datagram : Handshake)
    {
        Relay.SendToServer(Datagram);
    }
    Await([&] { return GetServerStats().DatagramsDropped >= Handshake.size(); });
    AwaitExchange(Client);
    EXPECT_EQ(Server->Opened.size(), 1U);
    EXPECT_TRUE(Server->Closed.empty());
}

TEST_F(Dtls, RecoversFromTheLossOfAnyOneDatagramOfTheHandshake)
{
    Listen();
    for (int32 Lost = 0; Lost < FlightsPerHandshake; ++Lost)
    {
        FRelay& Relay = AddRelay();
        int32 Seen = 0;
        Relay.ToServer = Relay.ToClient = [&](const FBytes&) { return Seen++ != Lost; };
        FRecordedClient& Client = JoinThrough(Relay);
        Relay.ToServer = Relay.ToClient = nullptr;
        EXPECT_GT(Seen, FlightsPerHandshake);
        EXPECT_EQ(Client.Transport->GetStats().HandshakesFailed, 0U) << "lost flight " << Lost;
        AwaitExchange(Client);
    }
}

TEST_F(Dtls, RepeatsALostFinalFlightWhileMessagesAlreadyFlow)
{
    Listen();
    FRelay& Relay = AddRelay();
    int32 Lost = 0;
    Relay.ToClient = [&](const FBytes& Datagram)
    {
        if (!HasFinished(Datagram) || ++Lost > 3)
        {
            return true;
        }
        Server->Poll();
        Server->Say(Server->Opened.at(0), "too early");
        return false;
    };
    FRecordedClient& Client = JoinThrough(Relay);
    AwaitExchange(Client);
    EXPECT_EQ(Client.Messages, FTexts{"exchange 1"});
    EXPECT_EQ(Server->Opened.size(), 1U);
}

TEST_F(Dtls, AHelloThatTrailsTheLastFlightStartsNoSecondHandshake)
{
    Listen();
    FRelay& Relay = AddRelay();
    FBytes Hello;
    int32 Repeats = 0;
    Relay.ToServer = [&](const FBytes& Datagram)
    {
        Relay.SendToServer(Datagram);
        if (HasHello(Datagram))
        {
            Hello = Datagram;
        }
        else if (Repeats++ == 0)
        {
            Relay.SendToServer(Hello);
        }
        return false;
    };
    Relay.ToClient = [&](const FBytes& Datagram) { return !HasFinished(Datagram) || Repeats > 1; };
    EXPECT_EQ(JoinThrough(Relay).Transport->GetStats().HandshakesFailed, 0U);
    EXPECT_EQ(Server->Opened.size(), 1U);
}

TEST_F(Dtls, AClientHearsThatItsHandshakeWasTurnedDown)
{
    Listen();
    FRelay& Relay = AddRelay();
    const FBytes HandshakeFailure{21, 0xFE, 0xFD, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 40};
    Relay.ToClient = [&](FBytes& Datagram)
    {
        Datagram = HandshakeFailure;
        return true;
    };
    const FRecordedClient& Client = Connect({.Connect = Relay.GetAddress()});
    Await([&] { return !Client.Closes.empty(); });
    EXPECT_TRUE(Mentions(Client.Closes[0], "handshake failure"));
    EXPECT_FALSE(Client.bFinal);
}

TEST_F(Dtls, KeepsNothingForAHelloWithoutItsOwnCookie)
{
    Listen({.MaxPendingHandshakes = 1});
    FRelay& First = AddRelay();
    std::vector<FBytes> Hellos;
    First.ToServer = [&](const FBytes& Datagram)
    {
        if (HasHello(Datagram))
        {
            Hellos.push_back(Datagram);
        }
        return true;
    };
    JoinThrough(First);

    // The last hello holds a cookie, but another address's.
    for (const FBytes& Hello : {Hellos.front(), Hellos.back()})
    {
        FRelay& Stranger = AddRelay();
        const FBytes Reply = Intercept(Stranger.ToClient, [&] { Stranger.SendToServer(Hello); });
        EXPECT_LT(Reply.size(), Hello.size());
    }
    AwaitExchange(Join());
    EXPECT_EQ(GetServerStats().HandshakesRefused, 0U);
}

TEST_F(Dtls, GarbledHandshakesNeverStopTheServer)
{
    Listen();
    std::mt19937 Random(1);
    std::vector<int32> Countdowns(120);
    for (size_t Index = 0; Index < Countdowns.size(); ++Index)
    {
        Countdowns[Index] = static_cast<int32>(Index % FlightsPerHandshake);
        FRelay& Relay = AddRelay();
        Relay.ToServer = Relay.ToClient = [&, Index](FBytes& Datagram)
        {
            if (Countdowns[Index]-- == 0)
            {
                Datagram[Random() % Datagram.size()] ^= static_cast<uint8>(1 + Random() % 255);
            }
            return true;
        };
        Connect({.Connect = Relay.GetAddress()});
    }
    Await([&] { return std::ranges::max(Countdowns) < 0; });

    FRecordedClient& Client = Join();
    Client.Say("still serving");
    Await([&] { return !Server->Messages.empty(); });
    EXPECT_EQ(Server->Messages.begin()->second, FTexts{"still serving"});
}

TEST_F(Dtls, ARefusedClientGetsInWhenAPendingHandshakeEnds)
{
    Listen({.MaxPendingHandshakes = 1});
    FRelay& Stalled = Stall();
    FRecordedClient& Waiting = Connect();
    Await([&] { return GetServerStats().HandshakesRefused > 0; });
    EXPECT_EQ(Waiting.Opens, 0);
    Stalled.ToServer = nullptr;
    Await([&] { return Waiting.Opens == 1; });
}

TEST_F(Dtls, AStalledHandshakeTimesOut)
{
    Listen({.HandshakeTimeoutSeconds = 0.05});
    Stall();
    Await([&] { return GetServerStats().HandshakesFailed > 0; });
    EXPECT_TRUE(Server->Opened.empty());
}

TEST_F(Dtls, OneHostCannotHoldEveryPendingHandshake)
{
    Listen({.MaxPendingHandshakes = 2});
    Stall();
    Stall();
    const uint64 RefusedBefore = GetServerStats().HandshakesRefused;
    FRelay& OtherHost = AddRelay("127.0.0.2");
    Clients.clear();
    AwaitExchange(JoinThrough(OtherHost));
    Await([&] { return GetServerStats().HandshakesFailed > 0; });
    EXPECT_EQ(GetServerStats().HandshakesRefused, RefusedBefore);
}

TEST(DtlsRecords, ALongFlightIsCutBetweenRecords)
{
    FBytes Flight;
    for (const size_t BodySize : {600, 606, 1219, 100, 1107, 5})
    {
        const FBytes Record = MakeRecord(22, 0, BodySize);
        Flight.insert(Flight.end(), Record.begin(), Record.end());
    }
    std::vector<size_t> Sizes;
    for (FBytesView Rest = Flight; !Rest.empty();)
    {
        Sizes.push_back(FRecord::TakeDatagram(Rest).size());
    }
    EXPECT_EQ(Sizes, (std::vector<size_t>{1232, 1232, 113, 1138}));
}
}
}
