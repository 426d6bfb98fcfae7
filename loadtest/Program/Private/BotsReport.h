#pragma once

#include <Troupe/Core/Value.h>

#include <map>

namespace Troupe
{
/// Sums over all bots, for the measured window. Whatever varies with time is weighted by how long it held.
struct FWindowTotals
{
    double BotSeconds = 0;
    /// Only a client that sends RPCs measures its round trip.
    double RoundTripSum = 0;
    uint64 RoundTripSamples = 0;
    double VisibleSeconds = 0;
    /// By the ticks that the server really ran, so that a slow one does not seem thrifty.
    double VisibleTicks = 0;
    /// By the ticks that the clock called for, so that a slow server does not seem up to date.
    double MovesDue = 0;
    uint64 Moves = 0;
    uint64 ServerTicks = 0;
    uint64 BytesReceived = 0;
    uint64 BytesSent = 0;

    uint64 Steps = 0;
    double LateSeconds = 0;
    double MaxLateSeconds = 0;
};

/// docs/programs.md defines each figure.
struct FBotsReport
{
    std::string Game;
    int32 Count = 0;
    int32 Connected = 0;
    /// How many bots failed, by reason.
    std::map<std::string, int32> Failures;
    uint64 Reconnections = 0;
    uint64 MirrorChecks = 0;
    uint64 MirrorMismatches = 0;

    double TickRate = 0;
    double Seconds = 0;
    FWindowTotals Window;

    int32 CountFailed() const;
    /// Did the bots step so seldom that the figures say more about them than about the server?
    bool WereBotsOverloaded() const;

    std::string DescribeProgress() const;
    std::string Summarize() const;
    FValue ToValue() const;
    /// Throws FError unless every bot that set out has stayed, with mirrors that match.
    void CheckSuccess() const;
};
}
