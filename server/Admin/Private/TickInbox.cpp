#include "TickInbox.h"

#include <Troupe/Internal/Process.h>

namespace Troupe
{
namespace
{
constexpr FDuration TimePerTick = std::chrono::milliseconds(1);
}

void FTickInbox::Run(FServer& Server)
{
    const FTime Deadline = Now() + TimePerTick;
    for (FJob Job = TakeOldest(); Job; Job = Now() < Deadline ? TakeOldest() : FJob())
    {
        Job(Server);
    }
}

void FTickInbox::Close()
{
    const std::scoped_lock Lock(Mutex);
    bClosed = true;
    Jobs.clear();
}

uint64 FTickInbox::Post(FJob Job)
{
    const std::scoped_lock Lock(Mutex);
    if (bClosed)
    {
        throw FHttpError(503, "the server is stopping");
    }
    Jobs[++LastNumber] = std::move(Job);
    return LastNumber;
}

bool FTickInbox::Withdraw(uint64 Number)
{
    const std::scoped_lock Lock(Mutex);
    return Jobs.erase(Number) > 0;
}

FTickInbox::FJob FTickInbox::TakeOldest()
{
    const std::scoped_lock Lock(Mutex);
    return Jobs.empty() ? FJob() : std::move(Jobs.extract(Jobs.begin()).mapped());
}
}
