#include <Troupe/Client/Client.h>
#include <Troupe/Server/Server.h>
#include <Troupe/Transport/MemoryNetwork.h>
#include <Troupe/World/Pawn.h>

#include <gtest/gtest.h>

#include <deque>

namespace Troupe
{
namespace
{
using namespace std::chrono_literals;

/// Passes the peers of the memory network off as streams, which over a link without faults they are.
class FMemoryStreams final : public IServerTransport, private IServerTransport::IListener
{
public:
    explicit FMemoryStreams(FMemoryNetwork& Network) : Inner(Network.Listen()) {}

    FTime Now() const override { return Inner->Now(); }
    void WaitUntil(FTime Deadline) override { Inner->WaitUntil(Deadline); }
    void Send(int32 Thread, FPeerId Peer, FBytesView Message) override { Inner->Send(Thread, Flip(Peer), Message); }
    void Flush(int32 Thread) override { Inner->Flush(Thread); }
    bool IsBackedUp(FPeerId /*Peer*/) const override { return bBackedUp; }
    void Close(FPeerId Peer) override { Inner->Close(Flip(Peer)); }
    std::string GetAddress() const override { return {}; }
    std::string GetFingerprint() const override { return {}; }
    FTransportStats GetStats() const override { return Inner->GetStats(); }

    void Poll(IServerTransport::IListener& InListener) override
    {
        Listener = &InListener;
        Inner->Poll(*this);
    }

    bool bBackedUp = false;

private:
    static FPeerId Flip(FPeerId Peer) { return FPeerId{static_cast<uint64>(Peer) ^ StreamPeerBit}; }

    void OnOpened(FPeerId Peer, std::string_view Address) override { Listener->OnOpened(Flip(Peer), Address); }
    void OnMessage(FPeerId Peer, FBytesView Message) override { Listener->OnMessage(Flip(Peer), Message); }
    void OnClosed(FPeerId Peer) override { Listener->OnClosed(Flip(Peer)); }

    const std::unique_ptr<IServerTransport> Inner;
    IServerTransport::IListener* Listener = nullptr;
};

/// A browser reads its socket at once, and queues the messages for a tab that takes its time over each.
class FSlowTab final : public IClientTransport, private IClientTransport::IListener
{
public:
    explicit FSlowTab(std::unique_ptr<IClientTransport> InInner) : Inner(std::move(InInner)) {}

    FTime Now() const override { return Inner->Now(); }
    void Open() override { Inner->Open(); }
    void Send(FBytesView Message) override { Inner->Send(Message); }
    void Close() override { Inner->Close(); }
    FTransportStats GetStats() const override { return Inner->GetStats(); }

    void Poll(IClientTransport::IListener& InListener) override
    {
        Listener = &InListener;
        Inner->Poll(*this);
        for (; !Backlog.empty() && Now() >= LastTakenAt + TimePerMessage; Backlog.pop_front())
        {
            LastTakenAt = Now();
            Listener->OnMessage(Backlog.front());
        }
    }

    FDuration TimePerMessage{};
    std::deque<FBytes> Backlog;

private:
    void OnOpened() override { Listener->OnOpened(); }
    void OnMessage(FBytesView Message) override { Backlog.emplace_back(Message.begin(), Message.end()); }
    void OnClosed(std::string_view Reason, bool bFinal) override { Listener->OnClosed(Reason, bFinal); }

    const std::unique_ptr<IClientTransport> Inner;
    IClientTransport::IListener* Listener = nullptr;
    FTime LastTakenAt;
};

/// One player watches a pawn whose X is the tick, on virtual time.
class SlowBrowser : public testing::Test
{
protected:
    struct FWorst
    {
        size_t Backlog = 0;
        double TicksBehind = 0;
        /// In a row, without an update.
        int32 SilentTicks = 0;
    };

    void Start(double RoundTripMs)
    {
        auto ServerEnd = std::make_unique<FMemoryStreams>(Network);
        auto [Transport, Link] = Network.AddClient();
        auto ClientEnd = std::make_unique<FSlowTab>(std::move(Transport));
        SetRoundTrip = [Line = Link](double Ms) mutable { Line.SetSettings({.RoundTripMs = Ms}); };
        SetRoundTrip(RoundTripMs);
        Streams = ServerEnd.get();
        Tab = ClientEnd.get();
        Server.emplace(AGameModeBase::StaticClass(), FServerSettings(), std::move(ServerEnd));
        Client.emplace(FClientSettings(), std::move(ClientEnd));
        Pawn = Server->GetWorld().SpawnActor<APawn>();
        Play(3s);
    }

    FWorst Play(FDuration Duration)
    {
        FWorst Worst;
        int32 SilentTicks = 0;
        for (const FTime End = Network.Now() + Duration; Network.Now() < End; Network.Advance(FromSeconds(1.0 / 30)))
        {
            Pawn->SetActorLocation(Pawn->GetActorLocation() + FVector(1, 0, 0));
            Server->Tick();
            const uint64 MovesBefore = Client->GetStats().Moves;
            Client->Tick();
            SilentTicks = Client->GetStats().Moves == MovesBefore ? SilentTicks + 1 : 0;
            Worst.SilentTicks = std::max(Worst.SilentTicks, SilentTicks);
            const FMirror* Mirror = Client->FindMirror(Pawn->GetActorId());
            const double Seen = Mirror != nullptr ? Mirror->GetLocation().X : 0;
            Worst.TicksBehind = std::max(Worst.TicksBehind, Pawn->GetActorLocation().X - Seen);
            Worst.Backlog = std::max(Worst.Backlog, Tab->Backlog.size());
        }
        return Worst;
    }

    void TearDown() override
    {
        EXPECT_EQ(Client->GetStats().MirrorMismatches, 0U);
        EXPECT_EQ(Client->GetStats().Reconnections, 0U);
    }

    FMemoryNetwork Network;
    std::optional<FServer> Server;
    std::optional<FClient> Client;
    std::function<void(double)> SetRoundTrip;
    FMemoryStreams* Streams = nullptr;
    FSlowTab* Tab = nullptr;
    APawn* Pawn = nullptr;
};

TEST_F(SlowBrowser, GetsFewerUpdatesThatStayFresh)
{
    Start(0);
    Tab->TimePerMessage = 99ms;
    const uint64 MovesBefore = Client->GetStats().Moves;

    // Sent every tick, it would end 2,400 messages and ticks behind.
    const FWorst Worst = Play(120s);

    EXPECT_LE(Worst.Backlog, 15U);
    EXPECT_LE(Worst.TicksBehind, 45);
    EXPECT_GT(Client->GetStats().Moves - MovesBefore, 1000U);
    EXPECT_GT(Server->GetStats().SendsWithheld, 2000U);
}

TEST_F(SlowBrowser, ThatFreezesIsUpToDateAsSoonAsItThaws)
{
    Start(0);

    Tab->TimePerMessage = 1h;
    EXPECT_LE(Play(4s).Backlog, 5U);
    Tab->TimePerMessage = 0s;
    Play(10ms);

    EXPECT_EQ(Play(1s).TicksBehind, 0);
}

TEST_F(SlowBrowser, IsSentNothingWhileItsSocketIsFull)
{
    Start(0);
    const uint64 SentBefore = Server->GetStats().BytesSent;

    Streams->bBackedUp = true;
    Play(2s);
    EXPECT_EQ(Server->GetStats().BytesSent, SentBefore);
    Streams->bBackedUp = false;

    EXPECT_EQ(Play(1s).TicksBehind, 0);
}

TEST_F(SlowBrowser, OnAVeryLongPathGetsUpdatesWithoutLongGaps)
{
    Start(600);

    EXPECT_LE(Play(60s).SilentTicks, 5);
}

TEST_F(SlowBrowser, WhosePathGetsLongerGetsUpdatesWithoutLongGaps)
{
    Start(20);
    SetRoundTrip(170);
    Play(1s);

    EXPECT_LE(Play(40s).SilentTicks, 3);
}

TEST_F(SlowBrowser, IsNotOneThatIsMerelyFarAway)
{
    Start(350);
    const uint64 WithheldBefore = Server->GetStats().SendsWithheld;

    EXPECT_LE(Play(60s).TicksBehind, 6);
    EXPECT_EQ(Server->GetStats().SendsWithheld, WithheldBefore);
}
}
}
