#include "DiskThread.h"

#include <sys/resource.h>
#include <unistd.h>
#include <utility>

namespace Troupe
{
FDiskThread::FDiskThread(bool bSynchronous)
{
    if (!bSynchronous)
    {
        Thread = std::jthread([this](const std::stop_token& Stop) { Run(Stop); });
    }
}

FDiskThread::~FDiskThread() = default;

void FDiskThread::Do(FJob& Job)
{
    try
    {
        std::exchange(Job.Work, {})();
    }
    catch (const std::exception& Error)
    {
        Job.Error = Error.what();
    }
}

void FDiskThread::Run(const std::stop_token& Stop)
{
    // Where it shares a core with the tick, the tick goes first. Any lower, and on a busy host logins and a stop would
    // wait for seconds behind a save.
    constexpr int Niceness = 5;
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), Niceness);

    std::unique_lock Lock(Mutex);
    while (Changed.wait(Lock, Stop, [this] { return NumDone < Jobs.size(); }) && !Stop.stop_requested())
    {
        FJob& Job = Jobs[NumDone];
        Lock.unlock();
        Do(Job);
        Lock.lock();
        ++NumDone;
        Changed.notify_all();
    }
}

void FDiskThread::Post(std::function<void()> Work, FThen Then)
{
    const std::scoped_lock Lock(Mutex);
    Jobs.push_back({std::move(Work), std::move(Then)});
    if (!Thread.joinable())
    {
        Do(Jobs[NumDone++]);
    }
    Changed.notify_all();
}

void FDiskThread::Poll()
{
    for (std::unique_lock Lock(Mutex); NumDone > 0; Lock.lock())
    {
        const FJob Job = std::move(Jobs.front());
        Jobs.pop_front();
        --NumDone;
        Lock.unlock();
        Job.Then(Job.Error);
    }
}

void FDiskThread::Drain()
{
    for (std::unique_lock Lock(Mutex); !Jobs.empty(); Lock.lock())
    {
        Changed.wait(Lock, [this] { return NumDone > 0; });
        Lock.unlock();
        Poll();
    }
}
}
