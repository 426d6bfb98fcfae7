#pragma once

#include <Troupe/Internal/Time.h>

#include <algorithm>

namespace Troupe
{
/// Lets something happen so many times a second.
class FPace
{
public:
    /// Never.
    FPace() = default;
    FPace(double PerSecond, FTime First) : Interval(FromSeconds(1 / PerSecond)), Next(First) {}

    /// Uses up a turn if one is due. Turns that were missed more than `Patience` ago are given up.
    bool TakeTurn(FTime Time, FDuration Patience)
    {
        if (Time < Next)
        {
            return false;
        }
        Next = std::max(Next, Time - Patience) + Interval;
        return true;
    }

private:
    FDuration Interval{};
    FTime Next = FTime::max();
};
}
