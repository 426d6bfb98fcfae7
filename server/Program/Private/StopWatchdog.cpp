#include "StopWatchdog.h"

#include <Troupe/Internal/Log.h>

#include <cstdlib>

namespace Troupe
{
namespace
{
constexpr double StopPatienceSeconds = 4;
constexpr FDuration WatchInterval = std::chrono::milliseconds(50);

void Watch(const std::stop_token& Stop, const FVitals& Vitals, double DrainSeconds)
{
    std::optional<FTime> Deadline;
    for (; !Stop.stop_requested(); std::this_thread::sleep_for(WatchInterval))
    {
        if (!Deadline && IsStopRequested())
        {
            Deadline = GetDeadline(StopPatienceSeconds + DrainSeconds);
        }
        if (!Deadline || Now() < *Deadline)
        {
            continue;
        }
        if (Vitals.GetPhase() == EServerPhase::Starting)
        {
            Log(ELogLevel::Info, "stopping before the start has finished");
            std::_Exit(0);
        }
        if (Vitals.GetPhase() == EServerPhase::Running)
        {
            Log(ELogLevel::Error, "the tick is stuck, so the server stops without a goodbye or a last save");
            std::_Exit(1);
        }
    }
}
}

FStopWatchdog::FStopWatchdog(const FVitals& Vitals, double DrainSeconds)
    : Thread(Watch, std::cref(Vitals), DrainSeconds)
{
}
}
