#include <Troupe/Transport/WebSocketServer.h>

#include "Udp/SendBatch.h"

namespace Troupe
{
namespace
{
class FCombinedTransport final : public IServerTransport
{
public:
    FCombinedTransport(std::unique_ptr<IServerTransport> InDatagrams, std::unique_ptr<IServerTransport> InStreams)
        : Datagrams(std::move(InDatagrams)), Streams(std::move(InStreams))
    {
    }

    FTime Now() const override { return Datagrams->Now(); }
    void WaitUntil(FTime Deadline) override { Datagrams->WaitUntil(Deadline); }

    void Poll(IListener& Listener) override
    {
        Datagrams->Poll(Listener);
        Streams->Poll(Listener);
    }

    void Receive(int32 Thread, IReceiver& Receiver) override
    {
        Datagrams->Receive(Thread, Receiver);
        Streams->Receive(Thread, Receiver);
    }

    void Flush(int32 Thread) override
    {
        Datagrams->Flush(Thread);
        Streams->Flush(Thread);
    }

    void Send(int32 Thread, FPeerId Peer, FBytesView Message) override { GetHome(Peer).Send(Thread, Peer, Message); }
    bool IsBackedUp(FPeerId Peer) const override { return GetHome(Peer).IsBackedUp(Peer); }
    void Close(FPeerId Peer) override { GetHome(Peer).Close(Peer); }

    std::span<const void* const> GetLinesToSend(FPeerId Peer) const override
    {
        return GetHome(Peer).GetLinesToSend(Peer);
    }

    std::string GetAddress() const override { return Datagrams->GetAddress(); }
    std::string GetFingerprint() const override { return Datagrams->GetFingerprint(); }

    FTransportStats GetStats() const override
    {
        FTransportStats Total = Datagrams->GetStats();
        return Total += Streams->GetStats();
    }

private:
    IServerTransport& GetHome(FPeerId Peer) const { return IsStream(Peer) ? *Streams : *Datagrams; }

    const std::unique_ptr<IServerTransport> Datagrams;
    const std::unique_ptr<IServerTransport> Streams;
};
}

std::unique_ptr<IServerTransport> CombineTransports(std::unique_ptr<IServerTransport> Datagrams,
                                                    std::unique_ptr<IServerTransport> Streams)
{
    return std::make_unique<FCombinedTransport>(std::move(Datagrams), std::move(Streams));
}
}
