#pragma once

#include <Troupe/Admin/Vitals.h>

#include <thread>

namespace Troupe
{
/// Ends the process if it was asked to stop, and the tick's thread has not come round to that in time. Once the server
/// is stopping it is left alone, because a late save is better than none.
class FStopWatchdog
{
public:
    FStopWatchdog(const FVitals& Vitals, double DrainSeconds);

private:
    std::jthread Thread;
};
}
