#include <Troupe/Transport/UdpServer.h>

#include "MessageSize.h"
#include "Udp/HandshakeThread.h"
#include "Udp/Inlet.h"

#include <deque>

namespace Troupe
{
namespace
{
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
        : Sockets(FSocket::BindGroup(FHostAndPort::Parse(Settings.Listen), Settings.Threads)),
          Context(ChooseIdentity(Settings)), Replies(Sockets.front()),
          Handshakes(Context, Sockets.front(), static_cast<size_t>(Settings.MaxPendingHandshakes),
                     FromSeconds(Settings.HandshakeTimeoutSeconds))
    {
        for (const FSocket& Socket : Sockets)
        {
            Inlets.emplace_back(Socket, static_cast<int32>(Inlets.size()), Peers);
            Batches.emplace_back(Socket);
        }
    }

    FTime Now() const override { return std::chrono::steady_clock::now(); }
    void WaitUntil(FTime Deadline) override { std::this_thread::sleep_until(Deadline); }

    void Poll(IListener& Listener) override
    {
        for (FInlet& Inlet : Inlets)
        {
            DispatchLeftovers(Inlet, Listener);
            while (!Inlet.IsDone())
            {
                Inlet.Read(Listener);
                DispatchLeftovers(Inlet, Listener);
            }
            Inlet.BeginNextPoll();
        }
        Replies.Flush();
        Handshakes.Wake();
    }

    void Receive(int32 Thread, IReceiver& Receiver) override { Inlets.at(static_cast<size_t>(Thread)).Read(Receiver); }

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
            FBytes Goodbye;
            Peer->Session.Shutdown(Goodbye);
            // A client that misses it waits out its timeout, which would hold up its return after a reload.
            constexpr int32 Copies = 3;
            for (int32 Copy = 0; Copy < Copies; ++Copy)
            {
                std::ranges::copy(Goodbye, std::back_inserter(Batches.front().GetRecords()));
                Batches.front().Commit(Peer->Route);
            }
            Peers.Remove(*Peer);
        }
    }

    std::string GetAddress() const override { return Sockets.front().GetLocalEndpoint().ToString(); }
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
        for (const FInlet& Inlet : Inlets)
        {
            Total += Inlet.Stats;
        }
        for (const FSocket& Socket : Sockets)
        {
            Total.KernelDrops += Socket.CountDrops();
        }
        return Total;
    }

private:
    void DispatchLeftovers(FInlet& Inlet, IListener& Listener)
    {
        // After the read, so that any session that these datagrams belong to is known.
        AdoptOpenedSessions(Listener);
        Inlet.TakeLeftovers([&](const FRoute& Route, FBytesView Datagram)
                            { Dispatch(Route, Datagram, Inlet.GetNumber(), Listener); });
    }

    void AdoptOpenedSessions(IListener& Listener)
    {
        while (std::optional<FOpenedPeer> Opened = Handshakes.TakeOpened())
        {
            if (const FPeer* Replaced = Peers.Find(Opened->Peer->Route.Remote))
            {
                End(*Replaced, Listener);
            }
            const FPeer& Peer = Peers.Add(std::move(*Opened));
            Listener.OnOpened(Peer.Id, Peer.Route.Remote.ToString());
        }
    }

    /// An address can have an open session and a handshake at once, and a Finished record could be for either.
    void Dispatch(const FRoute& Route, FBytesView Datagram, int32 Inlet, IListener& Listener)
    {
        bool bForHandshake = false;
        bool bDropped = Datagram.empty();
        FBytesView Rest = Datagram;
        while (const std::optional<FRecord> Record = FRecord::Take(Rest))
        {
            // Found anew for each record, because the listener may close it.
            FPeer* Peer = Peers.Find(Route.Remote);
            if (!Peer || !Deliver(*Peer, *Record, Inlet, Listener))
            {
                bForHandshake |= !Record->IsSealed() || Record->GetType() == ERecordType::Handshake;
                bDropped = true;
            }
        }

        // The handshake thread counts what it drops.
        if (!(bForHandshake && Handshakes.Enqueue(Route, Datagram)))
        {
            Stats.DatagramsDropped += bDropped || !Rest.empty();
        }
    }

    bool Deliver(FPeer& Peer, const FRecord& Record, int32 Inlet, IListener& Listener)
    {
        const ERecordOutcome Outcome = Peer.Session.Receive(Record, Plaintext, Replies.GetRecords());
        Replies.Commit(Peer.Route);
        if (Outcome == ERecordOutcome::Message)
        {
            Peer.Home = Inlet;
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

    const std::vector<FSocket> Sockets;
    FServerContext Context;
    FPeerTable Peers;
    std::deque<FInlet> Inlets;
    std::vector<FSendBatch> Batches;
    /// What sessions say of their own accord, such as a final flight over again.
    FSendBatch Replies;
    FHandshakeThread Handshakes;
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
