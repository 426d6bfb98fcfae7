#pragma once

#include <chrono>

namespace Troupe
{
/// Whole nanoseconds, so that a clock that has run for years is as exact as a new one.
using FDuration = std::chrono::nanoseconds;
using FTime = std::chrono::time_point<std::chrono::steady_clock, FDuration>;

constexpr FDuration FromSeconds(double Seconds)
{
    return std::chrono::round<FDuration>(std::chrono::duration<double>(Seconds));
}

constexpr double ToSeconds(FDuration Duration)
{
    return std::chrono::duration<double>(Duration).count();
}
}
