#include "ThreadTeam.h"

#include <Troupe/Core/Error.h>

#include <sched.h>

namespace Troupe
{
FThreadTeam::FThreadTeam(int32 Size)
{
    try
    {
        for (int32 Thread = 1; Thread < Size; ++Thread)
        {
            Others.emplace_back([this, Thread] { Serve(Thread); });
        }
    }
    catch (const std::system_error& Error)
    {
        Disband();
        throw FError("cannot start " + std::to_string(Size) + " threads for the tick: " + Error.code().message());
    }
}

FThreadTeam::~FThreadTeam()
{
    Disband();
}

void FThreadTeam::Run(FWork Work)
{
    const FTime Start = Now();
    if (!Others.empty() && sched_getcpu() != CallersCore)
    {
        KeepApart();
    }
    {
        const std::scoped_lock Lock(Mutex);
        ++Round;
        RoundsWork = &Work;
        PartsLeft = Others.size() + 1;
    }
    RoundBegun.notify_all();
    DoPart(0);

    std::unique_lock Lock(Mutex);
    RoundDone.wait(Lock, [this] { return PartsLeft == 0; });
    RoundsWork = nullptr;
    TimeInRun += Now() - Start;
    if (Failure)
    {
        std::rethrow_exception(std::exchange(Failure, nullptr));
    }
}

/// Deals the caller's other cores out among the other threads. In a virtual machine the kernel takes a sleeping core
/// for a busy one, and would queue a woken thread behind the one that woke it for most of a round.
void FThreadTeam::KeepApart()
{
    CallersCore = sched_getcpu();
    cpu_set_t Allowed{};
    if (sched_getaffinity(0, sizeof Allowed, &Allowed) != 0 || std::cmp_less_equal(CPU_COUNT(&Allowed), Others.size()))
    {
        return;
    }
    CPU_CLR(CallersCore, &Allowed);
    for (size_t Index = 0; Index < Others.size(); ++Index)
    {
        cpu_set_t Hand{};
        for (size_t Core = 0, Dealt = 0; Core < CPU_SETSIZE; ++Core)
        {
            if (CPU_ISSET(Core, &Allowed) && Dealt++ % Others.size() == Index)
            {
                CPU_SET(Core, &Hand);
            }
        }
        pthread_setaffinity_np(Others[Index].native_handle(), sizeof Hand, &Hand);
    }
}

void FThreadTeam::Serve(int32 Thread)
{
    pthread_setname_np(pthread_self(), "tick");
    for (uint64 Next = 1;; ++Next)
    {
        {
            std::unique_lock Lock(Mutex);
            RoundBegun.wait(Lock, [&] { return Round == Next; });
            if (RoundsWork == nullptr)
            {
                return;
            }
        }
        DoPart(Thread);
    }
}

void FThreadTeam::DoPart(int32 Thread)
{
    try
    {
        (*RoundsWork)(Thread);
    }
    catch (...)
    {
        const std::scoped_lock Lock(Mutex);
        Failure = std::current_exception();
    }
    std::unique_lock Lock(Mutex);
    if (--PartsLeft == 0)
    {
        Lock.unlock();
        RoundDone.notify_one();
    }
}

void FThreadTeam::Disband()
{
    {
        const std::scoped_lock Lock(Mutex);
        ++Round;
    }
    RoundBegun.notify_all();
    for (std::thread& Other : Others)
    {
        Other.join();
    }
}
}
