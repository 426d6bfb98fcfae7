#include "Web/WebThread.h"

#include <asio/post.hpp>

namespace Troupe
{
namespace
{
constexpr FDuration StopPatience = std::chrono::seconds(1);
/// After running out of descriptors or memory, when trying again at once would spin.
constexpr FDuration AcceptPauseTime = std::chrono::milliseconds(100);
/// A TLS handshake takes its time on the thread that also writes every browser's updates.
constexpr FDuration TlsAcceptInterval = std::chrono::milliseconds(4);

FEndpoint GetBoundEndpoint(const asio::ip::tcp::acceptor& Acceptor)
{
    const asio::ip::tcp::endpoint Bound = Acceptor.local_endpoint();
    return {Bound.data(), Bound.size()};
}
}

FWebThread::FWebThread(const FWebSocketSettings& Settings)
    : Acceptor(ListenTcp(Io, FHostAndPort::Parse(Settings.Listen))), Local(GetBoundEndpoint(Acceptor)),
      Port{Settings, FOriginPolicy(Settings.Origins, Local.IsLoopback())}
{
    if (!Settings.CertificateFile.empty())
    {
        Port.Tls = MakeTlsContext(Settings.CertificateFile, Settings.KeyFile);
    }
    Accept();
    Thread = std::thread([this] { Run(); });
}

FWebThread::~FWebThread()
{
    asio::post(Io, [this] { CloseAll(); });
    Thread.join();
}

void FWebThread::Post(FMailbag Mail)
{
    asio::post(Io, [this, Mail = std::move(Mail)] { Deliver(Mail); });
}

FTransportStats FWebThread::GetStats() const
{
    return {.BytesSent = Port.BytesSent,
            .BytesReceived = Port.BytesReceived,
            .HandshakesRefused = Port.HandshakesRefused,
            .WebRequestsRefused = Port.RequestsRefused,
            .WebSocketsDropped = Port.SocketsDropped};
}

void FWebThread::Run()
{
    pthread_setname_np(pthread_self(), "websockets");
    Io.run();
    Io.restart();
    Io.run_for(StopPatience);
}

void FWebThread::Accept()
{
    if (!Acceptor.is_open())
    {
        return;
    }
    const auto AcceptNext = [this](std::error_code /*Error*/ = {}) { Accept(); };
    // Asio's own accept leaves out close-on-exec.
    FEndpoint Remote;
    socklen_t Size = sizeof(sockaddr_in6);
    const int Handle = accept4(Acceptor.native_handle(), Remote.GetNative(), &Size, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (Handle >= 0)
    {
        Admit(Handle, Remote);
        AcceptPause.expires_after(Port.Tls ? TlsAcceptInterval : FDuration::zero());
        AcceptPause.async_wait(AcceptNext);
    }
    else if (errno == EAGAIN || errno == ECONNABORTED)
    {
        Acceptor.async_wait(asio::socket_base::wait_read, AcceptNext);
    }
    else
    {
        ++Port.HandshakesRefused;
        AcceptPause.expires_after(AcceptPauseTime);
        AcceptPause.async_wait(AcceptNext);
    }
}

void FWebThread::Admit(int Handle, const FEndpoint& Remote)
{
    asio::ip::tcp::socket Socket(Io);
    std::error_code Error;
    if (Socket.assign(Local.IsV6() ? asio::ip::tcp::v6() : asio::ip::tcp::v4(), Handle, Error))
    {
        ++Port.HandshakesRefused;
        close(Handle);
        return;
    }
    if (Port.Lobby.Count() >= static_cast<size_t>(Port.Settings.MaxPendingHandshakes))
    {
        ++Port.HandshakesRefused;
        const std::optional<FPeerId> Loser = Port.Lobby.FindOneToGiveWay(Remote.GetSite());
        if (!Loser)
        {
            return;
        }
        Find(*Loser)->Abort();
    }
    std::make_shared<FWebConnection>(Port, FPeerId{++LastId}, std::move(Socket), Remote)->Start();
}

void FWebThread::Deliver(const FMailbag& Mail)
{
    // A peer's messages come in a run, and so leave in one write.
    std::shared_ptr<FWebConnection> Current;
    Mail.ForEach(
        [&](ELetter Kind, const std::shared_ptr<FWebPeer>& Peer, FBytesView Message)
        {
            const std::shared_ptr<FWebConnection> Previous = std::exchange(Current, Find(Peer->Id));
            if (Previous != nullptr && Previous != Current)
            {
                Previous->Flush();
            }
            if (Current != nullptr)
            {
                Kind == ELetter::Closed ? Current->Close(WSLAY_CODE_NORMAL_CLOSURE) : Current->Send(Message);
            }
        });
    if (Current != nullptr)
    {
        Current->Flush();
    }
}

void FWebThread::CloseAll()
{
    Acceptor.close();
    AcceptPause.cancel();
    for (const auto Remaining = Port.Connections; const auto& [Id, Connection] : Remaining)
    {
        Connection->Close(WSLAY_CODE_GOING_AWAY);
    }
    Io.stop();
}

std::shared_ptr<FWebConnection> FWebThread::Find(FPeerId Id) const
{
    const auto Found = Port.Connections.find(Id);
    return Found == Port.Connections.end() ? nullptr : Found->second;
}
}
