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
    if (Inbox.Count() >= MaxQueued)
    {
        return false;
    }
    Inbox.Push(Route, Datagram);
    return true;
}

void FHandshakeThread::Wake()
{
    std::unique_lock Lock(Mutex);
    if (!Inbox.IsEmpty())
    {
        Lock.unlock();
        WorkArrived.notify_one();
    }
}

std::optional<FOpenedPeer> FHandshakeThread::TakeOpened()
{
    const std::scoped_lock Lock(Mutex);
    if (Opened.empty())
    {
        return std::nullopt;
    }
    FOpenedPeer Peer = std::move(Opened.front());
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
    for (FDatagramQueue Work; WaitForWork(Work);)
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

bool FHandshakeThread::WaitForWork(FDatagramQueue& OutWork)
{
    OutWork.Clear();

    std::unique_lock Lock(Mutex);
    Stats = Acceptor.GetStats();
    Stats += Batch.Stats;
    const auto HasWork = [this] { return bStopping || !Inbox.IsEmpty(); };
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

void FHandshakeThread::Process(const FDatagramQueue& Work)
{
    Work.ForEach(
        [this](const FRoute& Route, FBytesView Datagram)
        {
            if (std::unique_ptr<FPeer> Peer = Acceptor.Receive(Now(), Route, Datagram))
            {
                FOpenedPeer Finished(std::move(Peer));
                const std::scoped_lock Lock(Mutex);
                Opened.push_back(std::move(Finished));
            }
            Batch.Commit(Route);
        });
}
}
