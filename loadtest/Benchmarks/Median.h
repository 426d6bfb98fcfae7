#pragma once

#include <algorithm>
#include <vector>

inline double GetMedian(std::vector<double> Values)
{
    std::ranges::sort(Values);
    return Values[Values.size() / 2];
}
