#pragma once

#include "Udp/Peer.h"
#include "Udp/SendBatch.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <deque>
#include <memory>

namespace Troupe
{
/// The server's side of every handshake, from the cookie exchange until the session opens.
class FAcceptor
{
public:
    FAcceptor(const FServerContext& Context, FSendBatch& Batch, size_t MaxPending, FDuration Timeout);

    /// Returns the peer whose handshake this datagram completed, if any. The reply is left in the batch uncommitted, so
    /// that the caller can hand the peer on before its client hears of it.
    std::unique_ptr<FPeer> Receive(FTime Now, const FRoute& Route, FBytesView Datagram);
    /// Repeats overdue flights and gives up on expired handshakes.
    void Tick(FTime Now);

    bool HasPending() const { return !Pending.empty(); }
    const FTransportStats& GetStats() const { return Stats; }

private:
    /// A hash of a client's address and of the random value in its hellos.
    using FAttemptId = size_t;

    struct FPending
    {
        FAttemptId Attempt = 0;
        std::unique_ptr<FPeer> Peer;
        FTime Deadline;
    };

    using FPendingMap = absl::flat_hash_map<FEndpoint, FPending>;

    ERecordOutcome Greet(FTime Now, const FRoute& Route, const FRecord& Hello);
    void RememberOpened(FAttemptId Attempt);
    bool MakeRoomFor(const FEndpoint& Newcomer);
    std::unique_ptr<FPeer> Remove(FPendingMap::iterator Entry);
    void Fail(FPendingMap::iterator Entry);

    const FServerContext& Context;
    FSendBatch& Batch;
    size_t MaxPending;
    FDuration Timeout;

    /// Answers every hello, and becomes the session of the first with a good cookie.
    std::unique_ptr<FPeer> Listener;
    FPendingMap Pending;
    absl::flat_hash_map<uint64, size_t> PendingPerSite;
    /// A late copy of a hello must not start its handshake again. The second one's records would use up the sequence
    /// numbers that the first needs to repeat a lost final flight, and the client would never open.
    absl::flat_hash_set<FAttemptId> RecentlyOpened;
    std::deque<FAttemptId> OpeningOrder;
    FTransportStats Stats;
};
}
