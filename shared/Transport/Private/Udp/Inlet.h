#pragma once

#include "Udp/DatagramQueue.h"
#include "Udp/PeerTable.h"
#include "Udp/ReceiveBatch.h"

#include <absl/container/flat_hash_set.h>

namespace Troupe
{
/// Reads one of a server's sockets, and delivers the messages of the peers that are at home there. It touches no other
/// peer, so all inlets can work at once. Aligned so that no two share a cache line.
///
/// The kernel picks a socket by the sender's address. That keeps a peer at one only until some program of the same user
/// adds a socket to the group. So whatever strays is left over for the game's thread, like all else that is unusual.
class alignas(64) FInlet
{
public:
    FInlet(const FSocket& InSocket, int32 InNumber, const FPeerTable& InPeers)
        : Socket(InSocket), Number(InNumber), Peers(InPeers)
    {
    }

    /// Reads until it is done, or has many leftovers.
    void Read(IServerTransport::IReceiver& Receiver);
    /// The socket was found empty, or has been read for as long as one poll may.
    bool IsDone() const { return bDone; }
    void BeginNextPoll();

    /// Calls `Visit(const FRoute&, FBytesView)` for each leftover in order, and forgets them.
    template <class F>
    void TakeLeftovers(F&& Visit)
    {
        Leftovers.ForEach(Visit);
        Leftovers.Clear();
        Delayed.clear();
    }

    int32 GetNumber() const { return Number; }

    /// Only what concerns receiving, and nothing about the leftovers' fate.
    FTransportStats Stats;

private:
    static constexpr size_t DatagramsPerBatch = 64;

    void DeliverBatch(size_t Count, IServerTransport::IReceiver& Receiver);
    bool TryToDeliver(FPeerId Id, FBytesView Datagram, IServerTransport::IReceiver& Receiver);

    const FSocket& Socket;
    const int32 Number;
    const FPeerTable& Peers;

    size_t ReadInPoll = 0;
    bool bDone = false;
    FDatagramQueue Leftovers;
    /// The peers with a leftover, which their later messages must not overtake.
    absl::flat_hash_set<FPeerId> Delayed;
    /// A message calls for no answer.
    FBytes Unsent;
    FPlaintext Plaintext;
    TReceiveBatch<DatagramsPerBatch> Batch;
};
}
