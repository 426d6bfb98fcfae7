#pragma once

#include <Troupe/Core/Types.h>
#include <Troupe/Internal/Time.h>

#include <map>
#include <optional>

namespace Troupe
{
/// Any number of durations in little memory. Each is rounded up to three digits, so a percentile is never too low, and
/// at most 1% too high.
class FDurationHistogram
{
public:
    void Add(FDuration Duration);
    FDurationHistogram& operator+=(const FDurationHistogram& Other);

    uint64 GetCount() const { return Count; }
    /// The least duration that `Percent` of them do not exceed. 100 gives the longest, exactly.
    std::optional<double> GetPercentileMs(int32 Percent) const;

private:
    std::map<FDuration, uint64> Buckets;
    uint64 Count = 0;
    FDuration Longest{};
};
}
