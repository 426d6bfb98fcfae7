#include "LockstepUdp.h"

#include "ForwardingTransport.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Transport/LinkSimulator.h>
#include <Troupe/Transport/UdpClient.h>
#include <Troupe/Transport/UdpServer.h>

#include <thread>
#include <utility>

namespace Troupe
{
class FLockstepServer final : public FForwardingTransport, private IServerTransport::IListener
{
public:
    FLockstepServer(const FTime& InClock, int32 Threads)
        : FForwardingTransport(ListenUdp({.Listen = "127.0.0.1:0", .Threads = Threads})), Clock(InClock)
    {
    }

    FTime Now() const override { return Clock; }

    void Poll(IServerTransport::IListener& Listener) override
    {
        for (const auto& [Peer, Address] : std::exchange(Opened, {}))
        {
            Listener.OnOpened(Peer, Address);
        }
        Inner->Poll(Listener);
    }

    /// Moves a handshake on, and keeps its session for the next Poll. True if one has opened. No client may be sending.
    bool PollHandshake()
    {
        const size_t Before = Opened.size();
        Inner->Poll(*this);
        return Opened.size() > Before;
    }

private:
    void OnOpened(FPeerId Peer, std::string_view Address) override { Opened.emplace_back(Peer, Address); }
    void OnMessage(FPeerId /*Peer*/, FBytesView /*Message*/) override
    {
        throw FError("a client connected during play");
    }
    void OnClosed(FPeerId /*Peer*/) override { throw FError("a client connected during play"); }

    const FTime& Clock;
    std::vector<std::pair<FPeerId, std::string>> Opened;
};

namespace
{
class FLockstepClient final : public IClientTransport, private IClientTransport::IListener
{
public:
    FLockstepClient(FLockstepServer& InServer, const FLinkSettings& Link, uint64 Number)
        : Server(InServer), Outbound(Link, 2 * Number), Inbound(Link, 2 * Number + 1)
    {
    }

    FTime Now() const override { return Server.Now(); }

    void Open() override
    {
        Inner->Open();
        for (bool bAccepted = false; !(bAccepted && bJustOpened); std::this_thread::yield())
        {
            bAccepted |= Server.PollHandshake();
            Inner->Poll(*this);
        }
    }

    void Poll(IClientTransport::IListener& Listener) override
    {
        if (std::exchange(bJustOpened, false))
        {
            Listener.OnOpened();
        }
        while (Outbound.Receive(Now(), Arrived))
        {
            Inner->Send(Arrived);
        }
        Inner->Poll(*this);
        while (Inbound.Receive(Now(), Arrived))
        {
            Listener.OnMessage(Arrived);
        }
    }

    void Send(FBytesView Message) override { Outbound.Send(Now(), Message); }
    void Close() override { Inner->Close(); }
    FTransportStats GetStats() const override { return Inner->GetStats(); }

private:
    void OnOpened() override { bJustOpened = true; }
    void OnMessage(FBytesView Message) override { Inbound.Send(Now(), Message); }
    void OnClosed(std::string_view Reason, bool /*bFinal*/) override { throw FError(std::string(Reason)); }

    FLockstepServer& Server;
    const std::unique_ptr<IClientTransport> Inner = ConnectUdp({.Connect = Server.GetAddress()});
    FLinkSimulator Outbound;
    FLinkSimulator Inbound;
    FBytes Arrived;
    bool bJustOpened = false;
};
}

std::unique_ptr<IServerTransport> FLockstepUdp::Listen(int32 Threads)
{
    auto Made = std::make_unique<FLockstepServer>(Clock, Threads);
    Server = Made.get();
    return Made;
}

std::unique_ptr<IClientTransport> FLockstepUdp::Connect(const FLinkSettings& Link)
{
    return std::make_unique<FLockstepClient>(*Server, Link, Clients++);
}
}
