#include "Memory/MemoryLine.h"
#include "MessageSize.h"

#include <absl/container/flat_hash_map.h>

#include <map>
#include <mutex>
#include <utility>

namespace Troupe
{
namespace
{
class FMemoryServer final : public IServerTransport
{
public:
    explicit FMemoryServer(std::shared_ptr<FMemoryNetworkState> InNetwork) : Network(std::move(InNetwork))
    {
        Network->bListening = true;
    }

    ~FMemoryServer() override { Network->bListening = false; }

    FTime Now() const override { return *Network->Clock; }
    void WaitUntil(FTime Deadline) override { *Network->Clock = std::max(Now(), Deadline); }

    void Poll(IListener& Listener) override
    {
        // By index and by count, because a listener may add clients and inject messages.
        const size_t LineCount = Network->Lines.size();
        for (size_t Index = 0; Index < LineCount; ++Index)
        {
            FMemoryLine& Line = *Network->Lines[Index];
            for (size_t Left = Line.Get(ELinkDirection::ToServer).Link.CountInFlight(); Left > 0; --Left)
            {
                const std::optional<FFrame> Frame = Line.Receive(ELinkDirection::ToServer);
                if (!Frame)
                {
                    break;
                }
                Stats.DatagramsReceived += 1;
                Stats.BytesReceived += Frame->GetWireBytes();
                Deliver(Line, *Frame, Listener);
            }
        }
    }

    void Send(int32 Thread, FPeerId Peer, FBytesView Message) override
    {
        RequireSendable(Message);
        Enqueue(Thread, EFrameKind::Message, Peer, Message);
    }

    void Flush(int32 Thread) override
    {
        const std::scoped_lock Lock(Mutex);
        for (FQueued& Queued : std::exchange(Batches[Thread], {}))
        {
            Transmit(*Queued.Session.Line, {Queued.Kind, Queued.Session.Port, Queued.Peer, Queued.Message});
        }
    }

    void Close(FPeerId Peer) override
    {
        for (const auto& [Thread, Batch] : Batches)
        {
            if (Thread != 0)
            {
                Flush(Thread);
            }
        }
        Enqueue(0, EFrameKind::Goodbye, Peer, {});
        Sessions.erase(Peer);
    }

    std::string GetAddress() const override { return std::string(MemoryServerAddress); }
    std::string GetFingerprint() const override { return {}; }
    FTransportStats GetStats() const override { return Stats; }

private:
    struct FSession
    {
        FMemoryLine* Line = nullptr;
        uint32 Port = 0;
    };

    struct FQueued
    {
        FSession Session;
        EFrameKind Kind = EFrameKind::Message;
        FPeerId Peer{};
        FBytes Message;
    };

    void Deliver(FMemoryLine& Line, const FFrame& Frame, IListener& Listener)
    {
        if (Frame.Kind == EFrameKind::Hello && Line.Phase == FMemoryLine::EPhase::Opening && Frame.Port == Line.Port)
        {
            Welcome(Line, Listener);
        }
        else if (Frame.Kind == EFrameKind::Message && Sessions.contains(Frame.Peer))
        {
            Listener.OnMessage(Frame.Peer, Frame.Message);
        }
        else if (Frame.Kind == EFrameKind::Goodbye && Sessions.erase(Frame.Peer) > 0)
        {
            Listener.OnClosed(Frame.Peer);
        }
        else
        {
            Stats.DatagramsDropped += 1;
        }
    }

    void Welcome(FMemoryLine& Line, IListener& Listener)
    {
        const auto Known = Sessions.find(Line.Peer);
        const bool bRepeat = Known != Sessions.end() && Known->second.Port == Line.Port;
        if (!bRepeat)
        {
            Line.Peer = FPeerId{++Network->LastPeer};
            Sessions[Line.Peer] = {&Line, Line.Port};
        }
        Transmit(Line, {EFrameKind::Welcome, Line.Port, Line.Peer});
        if (!bRepeat)
        {
            Listener.OnOpened(Line.Peer, "client" + std::to_string(Line.Index) + ":" + std::to_string(Line.Port));
        }
    }

    void Enqueue(int32 Thread, EFrameKind Kind, FPeerId Peer, FBytesView Message)
    {
        if (const auto Found = Sessions.find(Peer); Found != Sessions.end())
        {
            const std::scoped_lock Lock(Mutex);
            Batches[Thread].push_back({Found->second, Kind, Peer, FBytes(Message.begin(), Message.end())});
        }
    }

    void Transmit(FMemoryLine& Line, const FFrame& Frame)
    {
        Stats.DatagramsSent += 1;
        Stats.BytesSent += Frame.GetWireBytes();
        // An abandoned session stays off the link: two threads would otherwise race for its random numbers.
        if (Frame.Peer == Line.Peer)
        {
            Line.Transmit(ELinkDirection::ToClient, Frame);
        }
    }

    std::shared_ptr<FMemoryNetworkState> Network;
    absl::flat_hash_map<FPeerId, FSession> Sessions;

    /// Held by Send and Flush, which are all that run at once.
    std::mutex Mutex;
    std::map<int32, std::vector<FQueued>> Batches;
    FTransportStats Stats;
};
}

std::unique_ptr<IServerTransport> MakeMemoryServer(std::shared_ptr<FMemoryNetworkState> Network)
{
    return std::make_unique<FMemoryServer>(std::move(Network));
}
}
