#pragma once

#include "Measures/Totals.h"

#include <vector>

namespace Troupe
{
/// What the server's admin port said at one moment.
class FServerReading
{
public:
    /// Takes the bodies of /metrics and /metrics/ticks. Throws FError if they are not a Troupe server's.
    FServerReading(FTime InTime, const std::string& MetricsPage, const std::string& TicksPage);

    /// If the server restarted in between, it counts from the restart.
    FServerTotals Since(const FServerReading& Earlier) const;

private:
    FTime Time;
    double StartTime = 0;
    /// The counters, since the server's start.
    FServerTotals Totals;
    /// The latest ticks, which end with that one.
    std::vector<FDuration> TickTimes;
    uint64 LastTick = 0;
};
}
