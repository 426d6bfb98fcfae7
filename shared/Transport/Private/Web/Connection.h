#pragma once

#include "Udp/Endpoint.h"
#include "Web/Framing.h"
#include "Web/Lobby.h"
#include "Web/Mail.h"
#include "Web/Reply.h"
#include "Web/Stream.h"

#include <absl/container/flat_hash_map.h>
#include <asio/steady_timer.hpp>

namespace Troupe
{
class FWebConnection;

/// What the connections of one port have in common. Other threads may use only the inbox and the counters.
struct FWebPort
{
    const FWebSocketSettings Settings;
    const FOriginPolicy Origins;
    std::optional<asio::ssl::context> Tls;

    absl::flat_hash_map<FPeerId, std::shared_ptr<FWebConnection>> Connections;
    FLobby Lobby;
    FWebInbox Inbox;

    std::atomic<uint64> BytesSent = 0;
    std::atomic<uint64> BytesReceived = 0;
    std::atomic<uint64> HandshakesRefused = 0;
    std::atomic<uint64> RequestsRefused = 0;
    std::atomic<uint64> SocketsDropped = 0;
};

/// One TCP connection: a request, and then either its reply or a session. It lives on the port's thread.
class FWebConnection : public std::enable_shared_from_this<FWebConnection>
{
public:
    FWebConnection(FWebPort& InPort, FPeerId InId, asio::ip::tcp::socket Socket, const FEndpoint& InRemote);

    /// Enters the port's connections, where it stays until it has ended.
    void Start();
    /// Queues a message for the next Flush.
    void Send(FBytesView Message);
    void Flush();
    /// Ends a session behind what was sent to it, and drops a request. A reply is left to finish.
    void Close(wslay_status_code Code);
    /// Ends it now. The port lets go of it, so the caller must hold it.
    void Abort();

private:
    enum class EPhase : uint8
    {
        Request,
        Session,
        /// What is left is written, and then the client is given time to hang up. To close on its unread bytes would
        /// reset the connection, and could cost it the last of ours.
        Closing,
        Ended,
    };

    void Read();
    void OnRead(std::error_code Error, size_t Size);
    void OnWritten(size_t Messages, std::error_code Error);
    /// Returns what follows the request.
    FBytesView TakeRequest(FBytesView Bytes);
    void TakeFrames(FBytesView Bytes);
    void Answer(const FWebReply& Reply);
    void BeginSession();
    void BeginClosing(FDuration Patience);
    void SetDeadline(FDuration Patience);
    void SetPhase(EPhase Next);

    FWebPort& Port;
    const FPeerId Id;
    const FEndpoint Remote;
    EPhase Phase = EPhase::Request;
    asio::steady_timer Deadline;
    asio::steady_timer ReadPause;
    FWebStream Stream;

    std::array<uint8, 4096> Input{};
    bool bInputEnded = false;
    FBytes Queued;
    size_t MessagesQueued = 0;
    /// Empty unless a write is under way.
    FBytes Writing;

    std::optional<FRequestReader> Reader{std::in_place};
    std::optional<FFraming> Framing;
    std::shared_ptr<FWebPeer> Peer;
};
}
