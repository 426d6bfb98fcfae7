#include "Web/Connection.h"

#include <asio/ssl/error.hpp>

namespace Troupe
{
namespace
{
/// A client with this many messages waiting for the tick is not read, so TCP slows it down and nothing is lost.
constexpr size_t MaxUnreadMessages = 64;
constexpr FDuration ReadPauseTime = std::chrono::milliseconds(5);
constexpr FDuration SessionLinger = std::chrono::seconds(2);
}

FWebConnection::FWebConnection(FWebPort& InPort, FPeerId InId, asio::ip::tcp::socket Socket, const FEndpoint& InRemote)
    : Port(InPort), Id(InId), Remote(InRemote), Deadline(Socket.get_executor()), ReadPause(Socket.get_executor()),
      Stream(std::move(Socket), Port.Tls ? &*Port.Tls : nullptr)
{
}

void FWebConnection::Start()
{
    Port.Connections.emplace(Id, shared_from_this());
    SetPhase(EPhase::Request);
    SetDeadline(FromSeconds(Port.Settings.HandshakeTimeoutSeconds));
    Stream.Handshake(
        [this, Self = shared_from_this()](std::error_code Error)
        {
            Port.RequestsRefused += Error.category() == asio::error::get_ssl_category() ? 1 : 0;
            Error ? Abort() : Read();
        });
}

void FWebConnection::Send(FBytesView Message)
{
    if (Phase == EPhase::Session)
    {
        const size_t SizeBefore = Queued.size();
        Framing->Send(Message);
        Port.BytesSent += Queued.size() - SizeBefore;
        ++MessagesQueued;
    }
}

void FWebConnection::Flush()
{
    if (Phase == EPhase::Session && Queued.size() + Writing.size() > Port.Settings.MaxUnsentBytes)
    {
        ++Port.SocketsDropped;
        Abort();
    }
    if (Phase != EPhase::Ended && Writing.empty() && !Queued.empty())
    {
        std::swap(Writing, Queued);
        Stream.Write(Writing,
                     std::bind_front(&FWebConnection::OnWritten, shared_from_this(), std::exchange(MessagesQueued, 0)));
    }
}

void FWebConnection::Close(wslay_status_code Code)
{
    if (Phase == EPhase::Request)
    {
        Abort();
    }
    else if (Phase == EPhase::Session)
    {
        Framing->Close(Code);
        BeginClosing(SessionLinger);
        Flush();
    }
}

void FWebConnection::Abort()
{
    SetPhase(EPhase::Ended);
    Deadline.cancel();
    ReadPause.cancel();
    Stream.Close();
    Port.Connections.erase(Id);
}

void FWebConnection::Read()
{
    if (Phase == EPhase::Session && Peer->Unread >= MaxUnreadMessages)
    {
        ReadPause.expires_after(ReadPauseTime);
        ReadPause.async_wait([Self = shared_from_this()](std::error_code /*Error*/) { Self->Read(); });
    }
    else if (Phase != EPhase::Ended)
    {
        Stream.ReadSome(Input, std::bind_front(&FWebConnection::OnRead, shared_from_this()));
    }
}

void FWebConnection::OnRead(std::error_code Error, size_t Size)
{
    if (Error)
    {
        bInputEnded = true;
        // A client may end its own half once it has asked, and still wait for the reply.
        if (Phase != EPhase::Closing || Writing.empty())
        {
            Abort();
        }
        return;
    }
    FBytesView Bytes = FBytesView(Input).first(Size);
    if (Phase == EPhase::Request && !Bytes.empty())
    {
        Bytes = TakeRequest(Bytes);
    }
    if (Phase == EPhase::Session)
    {
        TakeFrames(Bytes);
    }
    Flush();
    Read();
}

void FWebConnection::OnWritten(size_t Messages, std::error_code Error)
{
    Writing.clear();
    if (Error || (bInputEnded && Queued.empty()))
    {
        return Abort();
    }
    if (Phase == EPhase::Session)
    {
        Peer->Unsent -= Messages;
    }
    else if (Phase == EPhase::Closing && Queued.empty())
    {
        Stream.EndWriting();
    }
    Flush();
}

FBytesView FWebConnection::TakeRequest(FBytesView Bytes)
{
    using enum FRequestReader::EProgress;
    switch (Reader->Read(Bytes))
    {
    case Unfinished: break;
    case Whole: Answer(FWebReply::To(Reader->GetRequest(), Port.Settings, Port.Origins)); break;
    case Malformed: Answer(FWebReply::Error(HTTP_STATUS_BAD_REQUEST, "this is no HTTP request")); break;
    case TooLarge:
        Answer(FWebReply::Error(HTTP_STATUS_REQUEST_HEADER_FIELDS_TOO_LARGE, "the request is over 16 KiB"));
        break;
    }
    return Bytes;
}

void FWebConnection::TakeFrames(FBytesView Bytes)
{
    Port.BytesReceived += Bytes.size();
    if (const FFraming::EOutcome Outcome = Framing->Receive(Bytes); Outcome != FFraming::EOutcome::Open)
    {
        Port.SocketsDropped += Outcome == FFraming::EOutcome::Refused ? 1 : 0;
        BeginClosing(SessionLinger);
    }
}

void FWebConnection::Answer(const FWebReply& Reply)
{
    const bool bUpgrade = Reply.Status == HTTP_STATUS_SWITCHING_PROTOCOLS;
    if (bUpgrade && Port.Inbox.CountNewcomers() >= static_cast<size_t>(Port.Settings.MaxPendingHandshakes))
    {
        ++Port.HandshakesRefused;
        return Abort();
    }
    // Browsers ask for icons and the like of their own accord.
    Port.RequestsRefused += Reply.Status >= HTTP_STATUS_BAD_REQUEST && Reply.Status != HTTP_STATUS_NOT_FOUND ? 1 : 0;
    Reader.reset();
    Queued.assign(Reply.Head.begin(), Reply.Head.end());
    Queued.insert(Queued.end(), Reply.Body.begin(), Reply.Body.end());
    bUpgrade ? BeginSession() : BeginClosing(FromSeconds(Port.Settings.HandshakeTimeoutSeconds));
}

void FWebConnection::BeginSession()
{
    SetPhase(EPhase::Session);
    Deadline.expires_at(FTime::max());
    Peer = std::make_shared<FWebPeer>(Id, Remote.ToString());
    Port.Inbox.Post(ELetter::Opened, Peer);
    Framing.emplace(Queued,
                    [this](FBytesView Message)
                    {
                        ++Peer->Unread;
                        Port.Inbox.Post(ELetter::Message, Peer, Message);
                    });
}

void FWebConnection::BeginClosing(FDuration Patience)
{
    SetPhase(EPhase::Closing);
    SetDeadline(Patience);
}

void FWebConnection::SetDeadline(FDuration Patience)
{
    Deadline.expires_after(Patience);
    Deadline.async_wait(
        [this, Self = shared_from_this()](std::error_code Error)
        {
            // Moving a deadline does not recall a callback that is already due.
            if (!Error && Deadline.expiry() <= std::chrono::steady_clock::now())
            {
                Port.RequestsRefused += Phase == EPhase::Request ? 1 : 0;
                Abort();
            }
        });
}

void FWebConnection::SetPhase(EPhase Next)
{
    if (std::exchange(Phase, Next) == EPhase::Session)
    {
        Port.Inbox.Post(ELetter::Closed, Peer);
    }
    const bool bInLobby = Phase == EPhase::Request || Phase == EPhase::Closing;
    bInLobby ? Port.Lobby.Enter(Remote.GetSite(), Id) : Port.Lobby.Leave(Remote.GetSite(), Id);
}
}
