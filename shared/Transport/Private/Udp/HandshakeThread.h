#pragma once

#include "Udp/Acceptor.h"
#include "Udp/DatagramQueue.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace Troupe
{
/// Keeps the cost of handshakes off the tick, which passes datagrams in and takes open sessions out.
class FHandshakeThread
{
public:
    FHandshakeThread(const FServerContext& Context, const FSocket& Socket, size_t MaxPending, FDuration Timeout);
    ~FHandshakeThread();

    /// False if too many are waiting. They may wait until Wake.
    bool Enqueue(const FRoute& Route, FBytesView Datagram);
    void Wake();
    /// A session is here before its client learns that it is open, and so before that client's first message arrives.
    std::optional<FOpenedPeer> TakeOpened();

    FTransportStats GetStats() const;

private:
    void Run();
    bool WaitForWork(FDatagramQueue& OutWork);
    void Process(const FDatagramQueue& Work);

    // The handshake thread's own.
    FSendBatch Batch;
    FAcceptor Acceptor;
    FTime NextTick;

    const size_t MaxQueued;
    mutable std::mutex Mutex;
    std::condition_variable WorkArrived;
    FDatagramQueue Inbox;
    std::deque<FOpenedPeer> Opened;
    FTransportStats Stats;
    bool bStopping = false;

    std::thread Thread;
};
}
