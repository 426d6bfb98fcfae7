#include "Udp/HandshakeThread.h"

#include <algorithm>

namespace Troupe
{
namespace
{
/// How often pending handshakes are checked for overdue flights.
constexpr FDuration TickInterval = std::chrono::milliseconds(25);

FTime Now()
{
    return std::chrono::steady_clock::now();
}
}

FHandshakeThread::FHandshakeThread(const FServerContext& Context, const FSocket& Socket, size_t MaxPending,
                                   FDuration Timeout)
    : Batch(Socket), Acceptor(Context, Batch, MaxPending, Timeout), MaxQueued(std::max<size_t>(4096, 4 * MaxPending)),
      Thread([this] { Run(); })
{
}

FHandshakeThread::~FHandshakeThread()
{
    {
        const std::scoped_lock Lock(Mutex);
        bStopping = true;
    }
    WorkArrived.notify_one();
    Thread.join();
}

bool FHandshakeThread::Enqueue(const FRoute& Route, FBytesView Datagram)
{
    const std::scoped_lock Lock(Mutex);
    if (Inbox.Entries.size() >= MaxQueued)
    {
        return false;
    }
    Inbox.Entries.push_back({Route, Datagram.size()});
    Inbox.Bytes.insert(Inbox.Bytes.end(), Datagram.begin(), Datagram.end());
    return true;
}

void FHandshakeThread::Wake()
{
    std::unique_lock Lock(Mutex);
    if (!Inbox.Entries.empty())
    {
        Lock.unlock();
        WorkArrived.notify_one();
    }
}

std::unique_ptr<FPeer> FHandshakeThread::TakeOpened()
{
    const std::scoped_lock Lock(Mutex);
    if (Opened.empty())
    {
        return nullptr;
    }
    std::unique_ptr<FPeer> Peer = std::move(Opened.front());
    Opened.pop_front();
    return Peer;
}

FTransportStats FHandshakeThread::GetStats() const
{
    const std::scoped_lock Lock(Mutex);
    return Stats;
}

void FHandshakeThread::Run()
{
    pthread_setname_np(pthread_self(), "handshakes");
    for (FInbox Work; WaitForWork(Work);)
    {
        Process(Work);
        if (Now() >= NextTick)
        {
            Acceptor.Tick(Now());
            NextTick = Now() + TickInterval;
        }
        Batch.Flush();
    }
}

bool FHandshakeThread::WaitForWork(FInbox& OutWork)
{
    OutWork.Entries.clear();
    OutWork.Bytes.clear();

    std::unique_lock Lock(Mutex);
    Stats = Acceptor.GetStats();
    Stats += Batch.Stats;
    const auto HasWork = [this] { return bStopping || !Inbox.Entries.empty(); };
    if (Acceptor.HasPending())
    {
        WorkArrived.wait_until(Lock, NextTick, HasWork);
    }
    else
    {
        WorkArrived.wait(Lock, HasWork);
    }
    std::swap(Inbox, OutWork);
    return !bStopping;
}

void FHandshakeThread::Process(const FInbox& Work)
{
    FBytesView Bytes = Work.Bytes;
    for (const auto& [Route, Size] : Work.Entries)
    {
        if (std::unique_ptr<FPeer> Peer = Acceptor.Receive(Now(), Route, Bytes.first(Size)))
        {
            const std::scoped_lock Lock(Mutex);
            Opened.push_back(std::move(Peer));
        }
        Batch.Commit(Route);
        Bytes = Bytes.subspan(Size);
    }
}
}
