#include "Measures/Histogram.h"

#include <algorithm>

namespace Troupe
{
void FDurationHistogram::Add(FDuration Duration)
{
    int64 Unit = 1;
    while (Duration.count() >= 1000 * Unit)
    {
        Unit *= 10;
    }
    ++Buckets[FDuration((Duration.count() + Unit - 1) / Unit * Unit)];
    ++Count;
    Longest = std::max(Longest, Duration);
}

FDurationHistogram& FDurationHistogram::operator+=(const FDurationHistogram& Other)
{
    for (const auto& [Bound, Within] : Other.Buckets)
    {
        Buckets[Bound] += Within;
    }
    Count += Other.Count;
    Longest = std::max(Longest, Other.Longest);
    return *this;
}

std::optional<double> FDurationHistogram::GetPercentileMs(int32 Percent) const
{
    uint64 Passed = 0;
    for (const auto& [Bound, Within] : Buckets)
    {
        Passed += Within;
        if (Passed * 100 >= Count * Percent)
        {
            return std::chrono::duration<double, std::milli>(std::min(Bound, Longest)).count();
        }
    }
    return std::nullopt;
}
}
