#pragma once

#include <Troupe/Internal/Bytes.h>
#include <Troupe/Internal/Time.h>

#include <string>
#include <string_view>

// A transport carries messages of up to MaxMessageBytes between authenticated peers, and may lose, repeat and reorder
// them. It also tells the time, so a server or client is wholly virtual when its transport is.
//
// A message handed to a listener is aligned to 8 bytes and valid during the call. Listeners are called from Poll
// alone, and may call Send and Close. Silence is for the caller to judge: an open session has no time-out here.

namespace Troupe
{
/// One session with one client. A stale id finds nothing, and 0 is nobody.
enum class FPeerId : uint64
{
};

/// It is set in the id of each peer that is a stream, and of no other.
inline constexpr uint64 StreamPeerBit = uint64{1} << 63;

/// A stream loses nothing and keeps the order, so whatever its client cannot take piles up in front of newer messages.
constexpr bool IsStream(FPeerId Peer)
{
    return (static_cast<uint64>(Peer) & StreamPeerBit) != 0;
}

struct FTransportStats
{
    /// Bytes are UDP payload, so they include the cipher's overhead, or WebSocket frames before any cipher.
    uint64 BytesSent = 0;
    uint64 BytesReceived = 0;
    uint64 DatagramsSent = 0;
    uint64 DatagramsReceived = 0;
    /// Malformed, forged, replayed, or from an address without a session.
    uint64 DatagramsDropped = 0;
    /// The kernel would not take them.
    uint64 DatagramsUnsent = 0;
    /// The kernel threw them away before the server could read them. Clients leave this at 0.
    uint64 KernelDrops = 0;
    uint64 HandshakesFailed = 0;
    /// Turned away because too many were pending.
    uint64 HandshakesRefused = 0;
    /// As in FServerStats.
    uint64 WebSockets = 0;
    uint64 WebRequestsRefused = 0;
    uint64 WebSocketsDropped = 0;
};

class IServerTransport
{
public:
    class IReceiver
    {
    public:
        virtual ~IReceiver() = default;
        /// False leaves the peer's messages for the listener of the next Poll.
        virtual bool Accepts(FPeerId /*Peer*/) const { return true; }
        virtual void OnMessage(FPeerId Peer, FBytesView Message) = 0;
        /// A hint that a message from the peer probably comes after `Lead` others: 3, then 2, then 1.
        virtual void Prefetch(FPeerId /*Peer*/, int32 /*Lead*/) const {}
    };

    class IListener : public IReceiver
    {
    public:
        virtual void OnOpened(FPeerId Peer, std::string_view Address) = 0;
        /// The peer ended the session, or a new one from its address replaced it. Never follows Close.
        virtual void OnClosed(FPeerId Peer) = 0;
    };

    virtual ~IServerTransport() = default;

    virtual FTime Now() const = 0;
    /// Returns at the deadline, or at once if that is past.
    virtual void WaitUntil(FTime Deadline) = 0;
    /// Delivers what has arrived, without waiting. A flood cannot keep it from returning.
    virtual void Poll(IListener& Listener) = 0;
    /// Does one thread's part of the next Poll ahead of it, or as much of that as it can. Threads may receive at once
    /// while nothing else is called, not even by a receiver. Until that Poll, no two get messages from the same peer.
    virtual void Receive(int32 /*Thread*/, IReceiver& /*Receiver*/) {}

    /// Each thread of the tick has a number, and its own batch of messages that leave by the next Flush. Threads may
    /// send and flush at once, to different peers, while nothing else is called.
    virtual void Send(int32 Thread, FPeerId Peer, FBytesView Message) = 0;
    virtual void Flush(int32 Thread) = 0;
    /// Whether something that was sent to a stream has yet to leave. A thread that may send to the peer may ask.
    virtual bool IsBackedUp(FPeerId /*Peer*/) const { return false; }
    /// The cache lines that a Send to the peer will use, for prefetching. The list itself is not in the cache either.
    virtual std::span<const void* const> GetLinesToSend(FPeerId /*Peer*/) const { return {}; }
    /// Forgets the peer. What was sent to it before still leaves with the next Flush of thread 0.
    virtual void Close(FPeerId Peer) = 0;

    /// HOST:PORT, with the port that the system chose if 0 was asked for.
    virtual std::string GetAddress() const = 0;
    /// What a client passes as --fingerprint.
    virtual std::string GetFingerprint() const = 0;
    virtual FTransportStats GetStats() const = 0;
};

class IClientTransport
{
public:
    class IListener
    {
    public:
        virtual ~IListener() = default;
        virtual void OnOpened() = 0;
        virtual void OnMessage(FBytesView Message) = 0;
        /// The session, or the attempt at one, is over. `bFinal` says that trying again is no use, as with a wrong
        /// certificate. `Reason` is one line for the user. Never follows Close.
        virtual void OnClosed(std::string_view Reason, bool bFinal) = 0;
    };

    virtual ~IClientTransport() = default;

    virtual FTime Now() const = 0;
    /// Starts a new session, silently abandoning any earlier one, and keeps trying until it opens or closes.
    virtual void Open() = 0;
    /// Delivers what has arrived, without waiting. A flood cannot keep it from returning.
    virtual void Poll(IListener& Listener) = 0;
    virtual void Send(FBytesView Message) = 0;
    /// Ends the session. What was sent before leaves now, even if a simulated link was delaying it.
    virtual void Close() = 0;
    /// Closes, and has later sessions go to that server, or with an empty address to the first again. Not from within
    /// Poll. It may wait for a name to be resolved. Throws FError if the address is of no use.
    virtual void Redirect(const std::string& /*Address*/, const std::string& /*Fingerprint*/) {}

    /// Totals over every session.
    virtual FTransportStats GetStats() const = 0;
    /// Datagrams that the kernel threw away before Poll could read them, over every session. It takes a system call.
    virtual uint64 CountKernelDrops() const { return 0; }
    /// A hint that this client is polled after `Lead` others: 2, then 1.
    virtual void Prefetch(int32 /*Lead*/) {}
};
}
