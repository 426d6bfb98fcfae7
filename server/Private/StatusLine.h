#pragma once

#include <Troupe/Internal/Time.h>
#include <Troupe/Server/ServerStats.h>

namespace Troupe
{
/// Sums up the ticks since the last line, for the log.
class FStatusLine
{
public:
    FStatusLine(FTime Now, const FServerStats& Stats) : Since(Now), Before(Stats) {}

    void NoteTick(FDuration Duration);
    FDuration GetAge(FTime Now) const { return Now - Since; }
    std::string Describe(FTime Now, const FServerStats& Stats) const;

private:
    FTime Since;
    FServerStats Before;
    FDuration Total{};
    FDuration Longest{};
};
}
