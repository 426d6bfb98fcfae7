#pragma once

#include <Troupe/Internal/Time.h>

#include <optional>

namespace Troupe
{
/// From now on SIGINT, SIGTERM and SIGPIPE ask the program to stop, in place of killing it.
void CatchStopSignals();
bool IsStopRequested();
/// From now on a closed pipe or socket, or a file at its size limit, merely fails the write.
void IgnoreWriteSignals();

/// Lets the process open as many files as its hard limit allows.
void RaiseOpenFileLimit();

inline FTime Now()
{
    return std::chrono::steady_clock::now();
}

/// That many seconds from now, or never.
inline FTime GetDeadline(std::optional<double> Seconds)
{
    return Seconds ? Now() + FromSeconds(*Seconds) : FTime::max();
}
}
