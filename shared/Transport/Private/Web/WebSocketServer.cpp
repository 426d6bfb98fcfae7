#include <Troupe/Transport/WebSocketServer.h>

#include "MessageSize.h"
#include "Web/WebThread.h"

namespace Troupe
{
namespace
{
/// The tick's side of the port. It touches no socket: it only trades mail with the thread that does.
class FWebSocketServer final : public IServerTransport
{
public:
    explicit FWebSocketServer(const FWebSocketSettings& Settings)
        : Batches(static_cast<size_t>(Settings.Threads)), Network(Settings)
    {
    }

    FTime Now() const override { return std::chrono::steady_clock::now(); }
    void WaitUntil(FTime Deadline) override { std::this_thread::sleep_until(Deadline); }

    void Poll(IListener& Listener) override
    {
        Network.TakeMail(Arrived);
        Arrived.ForEach([&](ELetter Kind, const std::shared_ptr<FWebPeer>& Peer, FBytesView Message)
                        { Dispatch(Kind, Peer, Message, Listener); });
    }

    void Send(int32 Thread, FPeerId Id, FBytesView Message) override
    {
        RequireSendable(Message);
        if (const auto Found = Peers.find(Id); Found != Peers.end())
        {
            ++Found->second->Unsent;
            Batches.at(static_cast<size_t>(Thread)).Push(ELetter::Message, Found->second, Message);
        }
    }

    void Flush(int32 Thread) override
    {
        if (FMailbag& Batch = Batches.at(static_cast<size_t>(Thread)); !Batch.IsEmpty())
        {
            Network.Post(std::exchange(Batch, {}));
        }
    }

    bool IsBackedUp(FPeerId Id) const override
    {
        const auto Found = Peers.find(Id);
        return Found != Peers.end() && Found->second->Unsent > 0;
    }

    void Close(FPeerId Id) override
    {
        if (const auto Entry = Peers.extract(Id))
        {
            // Nothing is sent after the close, so no other batch may trail it.
            for (int32 Thread = 1; Thread < std::ssize(Batches); ++Thread)
            {
                Flush(Thread);
            }
            Batches.front().Push(ELetter::Closed, Entry.mapped());
        }
    }

    std::string GetAddress() const override { return Network.GetLocalEndpoint().ToString(); }
    /// A browser cannot check one.
    std::string GetFingerprint() const override { return {}; }

    FTransportStats GetStats() const override
    {
        FTransportStats Stats = Network.GetStats();
        Stats.WebSockets = Peers.size();
        return Stats;
    }

private:
    void Dispatch(ELetter Kind, const std::shared_ptr<FWebPeer>& Peer, FBytesView Message, IListener& Listener)
    {
        if (Kind == ELetter::Opened)
        {
            Peers.emplace(Peer->Id, Peer);
            Listener.OnOpened(Peer->Id, Peer->Address);
        }
        else if (Kind == ELetter::Message && Peers.contains(Peer->Id))
        {
            --Peer->Unread;
            Listener.OnMessage(Peer->Id, Message);
        }
        else if (Kind == ELetter::Closed && Peers.erase(Peer->Id) > 0)
        {
            Listener.OnClosed(Peer->Id);
        }
    }

    absl::flat_hash_map<FPeerId, std::shared_ptr<FWebPeer>> Peers;
    /// One for each thread of the tick.
    std::vector<FMailbag> Batches;
    FMailbag Arrived;
    FWebThread Network;
};
}

std::unique_ptr<IServerTransport> ListenWebSocket(const FWebSocketSettings& Settings)
{
    return std::make_unique<FWebSocketServer>(Settings);
}
}
