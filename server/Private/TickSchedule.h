#pragma once

#include <Troupe/Core/Types.h>
#include <Troupe/Internal/Time.h>

namespace Troupe
{
/// When ticks are due. Each deadline is counted from the start, so neither rounding nor a late tick makes it drift.
class FTickSchedule
{
public:
    /// Catching up takes time too, so past this many ticks behind it could go on for ever.
    static constexpr uint64 MaxTicksBehind = 4;

    FTickSchedule(FTime InStart, double InRate) : Start(InStart), Rate(InRate) {}

    FTime GetDeadline() const { return Start + FromSeconds(static_cast<double>(Index) / Rate); }

    /// Moves on from the tick that just ran. Returns how many it had to skip.
    uint64 Advance(FTime Now)
    {
        ++Index;
        const auto Latest = static_cast<uint64>(ToSeconds(Now - Start) * Rate);
        const uint64 Skipped = Latest > Index + MaxTicksBehind ? Latest - Index : 0;
        Index += Skipped;
        return Skipped;
    }

private:
    FTime Start;
    double Rate;
    uint64 Index = 0;
};
}
