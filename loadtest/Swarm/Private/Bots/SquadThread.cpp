#include "Bots/SquadThread.h"

#include <Troupe/Internal/Process.h>

namespace Troupe
{
FSquadThread::FSquadThread(FBotMaker& Maker, const FSquadSettings& Settings)
    : Thread([this, &Maker, Settings](const std::stop_token& Stop) { Run(Stop, Maker, Settings); })
{
}

std::future<void> FSquadThread::Give(std::function<void(FSquad&)> Order)
{
    const std::scoped_lock Lock(Mutex);
    Waiting = std::packaged_task<void(FSquad&)>([this, Order = std::move(Order)](FSquad& Squad)
                                                { Fault ? std::rethrow_exception(Fault) : Order(Squad); });
    Wake.notify_one();
    return Waiting.get_future();
}

void FSquadThread::Run(const std::stop_token& Stop, FBotMaker& Maker, const FSquadSettings& Settings)
{
    FSquad Squad(Maker, Now, Settings);
    while (!Stop.stop_requested())
    {
        std::unique_lock Lock(Mutex);
        Wake.wait_until(Lock, Stop, Fault ? FTime::max() : Squad.GetSliceDue(), [this] { return Waiting.valid(); });
        std::packaged_task<void(FSquad&)> Order = std::move(Waiting);
        Lock.unlock();

        if (Order.valid())
        {
            Order(Squad);
        }
        try
        {
            if (!Fault && Now() >= Squad.GetSliceDue())
            {
                Squad.RunSlice();
            }
        }
        catch (const std::exception&)
        {
            Fault = std::current_exception();
        }
    }
}
}
