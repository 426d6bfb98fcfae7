#include <Troupe/Transport/UdpServer.h>

#include "MessageSize.h"
#include "Udp/HandshakeThread.h"
#include "Udp/PeerTable.h"
#include "Udp/ReceiveBatch.h"

#include <Troupe/Internal/Prefetch.h>

namespace Troupe
{
namespace
{
constexpr size_t DatagramsPerReceive = 64;

/// One Poll reads this many datagrams, and this many more for each session. The rest wait for the next.
constexpr size_t DatagramsPerPoll = 4096;
constexpr size_t DatagramsPerPollAndPeer = 4;

void Validate(const FUdpServerSettings& Settings)
{
    if (Settings.Threads < 1 || Settings.MaxPendingHandshakes < 1)
    {
        throw FError(std::string(Settings.Threads < 1 ? "Threads" : "MaxPendingHandshakes") + " must be at least 1");
    }
    const bool bTimeoutInRange = Settings.HandshakeTimeoutSeconds > 0 && Settings.HandshakeTimeoutSeconds <= 3600;
    if (!bTimeoutInRange)
    {
        throw FError("HandshakeTimeoutSeconds must be above 0 and at most 3600");
    }
    if (Settings.CertificateFile.empty() && !Settings.KeyFile.empty())
    {
        throw FError("a key file was given without its certificate file");
    }
}

FIdentity ChooseIdentity(const FUdpServerSettings& Settings)
{
    if (!Settings.CertificateFile.empty())
    {
        const std::string& KeyFile = Settings.KeyFile.empty() ? Settings.CertificateFile : Settings.KeyFile;
        return FIdentity::Load(Settings.CertificateFile, KeyFile);
    }
    return Settings.DataDirectory.empty() ? FIdentity::Generate() : FIdentity::LoadOrCreate(Settings.DataDirectory);
}

class FUdpServer final : public IServerTransport
{
public:
    explicit FUdpServer(const FUdpServerSettings& Settings)
        : Socket(FSocket::Bind(FHostAndPort::Parse(Settings.Listen))), Context(ChooseIdentity(Settings)),
          Replies(Socket), Handshakes(Context, Socket, static_cast<size_t>(Settings.MaxPendingHandshakes),
                                      FromSeconds(Settings.HandshakeTimeoutSeconds))
    {
        for (int32 Thread = 0; Thread < Settings.Threads; ++Thread)
        {
            Batches.emplace_back(Socket);
        }
    }

    FTime Now() const override { return std::chrono::steady_clock::now(); }
    void WaitUntil(FTime Deadline) override { std::this_thread::sleep_until(Deadline); }

    void Poll(IListener& Listener) override
    {
        const size_t Limit = DatagramsPerPoll + DatagramsPerPollAndPeer * Peers.Count();
        for (size_t Total = 0, Count = DatagramsPerReceive; Count == DatagramsPerReceive && Total < Limit;
             Total += Count)
        {
            std::error_code Ignored;
            Count = Inbound.Receive(Socket, Ignored);
            // After the read, so that any session that these datagrams belong to is known.
            AdoptOpenedSessions(Listener);
            std::array<FPeerId, DatagramsPerReceive> Ids{};
            const auto GetLines = [&](size_t Index)
            { return std::span<const void* const>(Peers.GetFootprint(Ids[Index]).ToOpen); };
            Pipeline(
                Count, [&](size_t Index) { Peers.Prefetch(Inbound.GetSender(Index)); },
                [&](size_t Index)
                {
                    Ids[Index] = Peers.FindId(Inbound.GetSender(Index));
                    Listener.Prefetch(Ids[Index], 3);
                },
                [&](size_t Index)
                {
                    Prefetch(GetLines(Index));
                    Listener.Prefetch(Ids[Index], 2);
                },
                [&](size_t Index)
                {
                    Listener.Prefetch(Ids[Index], 1);
                    PrefetchLines(GetLines(Index));
                },
                [&](size_t Index) { Dispatch(Index, Listener); });
        }
        Replies.Flush();
        Handshakes.Wake();
    }

    void Send(int32 Thread, FPeerId Id, FBytesView Message) override
    {
        RequireSendable(Message);
        if (FPeer* Peer = Peers.Find(Id))
        {
            FSendBatch& Batch = Batches.at(static_cast<size_t>(Thread));
            Batch.Stats.DatagramsUnsent += !Peer->Session.Seal(Message, Batch.GetRecords());
            Batch.Commit(Peer->Route);
        }
    }

    std::span<const void* const> GetLinesToSend(FPeerId Id) const override { return Peers.GetFootprint(Id).ToSeal; }

    void Flush(int32 Thread) override { Batches.at(static_cast<size_t>(Thread)).Flush(); }

    void Close(FPeerId Id) override
    {
        if (FPeer* Peer = Peers.Find(Id))
        {
            // The client reads nothing after the goodbye, so no other batch may trail it.
            for (FSendBatch& Batch : std::span(Batches).subspan(1))
            {
                Batch.Flush();
            }
            Peer->Session.Shutdown(Batches.front().GetRecords());
            Batches.front().Commit(Peer->Route);
            Peers.Remove(*Peer);
        }
    }

    std::string GetAddress() const override { return Socket.GetLocalEndpoint().ToString(); }
    std::string GetFingerprint() const override { return Context.GetFingerprint(); }

    FTransportStats GetStats() const override
    {
        FTransportStats Total = Handshakes.GetStats();
        Total += Stats;
        Total += Replies.Stats;
        for (const FSendBatch& Batch : Batches)
        {
            Total += Batch.Stats;
        }
        Total.KernelDrops = Socket.CountDrops();
        return Total;
    }

private:
    void AdoptOpenedSessions(IListener& Listener)
    {
        while (std::unique_ptr<FPeer> Opened = Handshakes.TakeOpened())
        {
            if (const FPeer* Replaced = Peers.Find(Opened->Route.Remote))
            {
                End(*Replaced, Listener);
            }
            const FPeer& Peer = Peers.Add(std::move(Opened));
            Listener.OnOpened(Peer.Id, Peer.Route.Remote.ToString());
        }
    }

    /// An address can have an open session and a handshake at once, and a Finished record could be for either.
    void Dispatch(size_t Index, IListener& Listener)
    {
        const FBytesView Datagram = Inbound.GetDatagram(Index);
        Stats.DatagramsReceived += 1;
        Stats.BytesReceived += Datagram.size();

        bool bForHandshake = false;
        bool bDropped = Datagram.empty();
        FBytesView Rest = Datagram;
        while (const std::optional<FRecord> Record = FRecord::Take(Rest))
        {
            // Found anew for each record, because the listener may close it.
            FPeer* Peer = Peers.Find(Inbound.GetSender(Index));
            if (!Peer || !Deliver(*Peer, *Record, Listener))
            {
                bForHandshake |= !Record->IsSealed() || Record->GetType() == ERecordType::Handshake;
                bDropped = true;
            }
        }

        // The handshake thread counts what it drops.
        if (!(bForHandshake && Handshakes.Enqueue(Inbound.GetRoute(Index), Datagram)))
        {
            Stats.DatagramsDropped += bDropped || !Rest.empty();
        }
    }

    bool Deliver(FPeer& Peer, const FRecord& Record, IListener& Listener)
    {
        const ERecordOutcome Outcome = Peer.Session.Receive(Record, Plaintext, Replies.GetRecords());
        Replies.Commit(Peer.Route);
        if (Outcome == ERecordOutcome::Message)
        {
            Listener.OnMessage(Peer.Id, Plaintext.GetView());
        }
        else if (Outcome == ERecordOutcome::Ended)
        {
            End(Peer, Listener);
        }
        return Outcome != ERecordOutcome::Dropped;
    }

    void End(const FPeer& Peer, IListener& Listener)
    {
        const FPeerId Id = Peer.Id;
        Peers.Remove(Peer);
        Listener.OnClosed(Id);
    }

    FSocket Socket;
    FServerContext Context;
    FPeerTable Peers;
    std::vector<FSendBatch> Batches;
    /// What sessions say of their own accord, such as a final flight over again.
    FSendBatch Replies;
    FHandshakeThread Handshakes;
    TReceiveBatch<DatagramsPerReceive> Inbound;
    FPlaintext Plaintext;
    FTransportStats Stats;
};
}

std::unique_ptr<IServerTransport> ListenUdp(const FUdpServerSettings& Settings)
{
    Validate(Settings);
    return std::make_unique<FUdpServer>(Settings);
}
}
