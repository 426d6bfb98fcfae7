#pragma once

#include "Udp/Acceptor.h"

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
    std::unique_ptr<FPeer> TakeOpened();

    FTransportStats GetStats() const;

private:
    /// Datagrams end to end. Two of these swap back and forth, keeping their memory.
    struct FInbox
    {
        struct FEntry
        {
            FRoute Route;
            size_t Size = 0;
        };

        std::vector<FEntry> Entries;
        FBytes Bytes;
    };

    void Run();
    bool WaitForWork(FInbox& OutWork);
    void Process(const FInbox& Work);

    // The handshake thread's own.
    FSendBatch Batch;
    FAcceptor Acceptor;
    FTime NextTick;

    const size_t MaxQueued;
    mutable std::mutex Mutex;
    std::condition_variable WorkArrived;
    FInbox Inbox;
    std::deque<std::unique_ptr<FPeer>> Opened;
    FTransportStats Stats;
    bool bStopping = false;

    std::thread Thread;
};
}
