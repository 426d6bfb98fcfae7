#pragma once

#include <Troupe/Client/Client.h>
#include <Troupe/Internal/Time.h>
#include <Troupe/Internal/TrafficMeter.h>

#include <functional>

namespace Troupe
{
class IMirrorObserver;

/// How evenly a client's mirrors move, in server ticks.
struct FMotionSurvey
{
    int32 Moving = 0;
    /// The earliest GetMovedTick that is not 0, or 0.
    uint32 OldestMovedTick = 0;
    /// The longest wait between two moves of one mirror, among those that ended since the last TakeMotionSurvey.
    uint32 LongestGapTicks = 0;
};

/// How a program with thousands of clients drives and measures them. Games have no use for it.
class FClientAccess
{
public:
    static constexpr int32 MaxLead = 3;

    /// A hint that the client's Tick comes after `Lead` others: MaxLead, then each lower number down to 1. Each call
    /// fetches what the next will read.
    static void Prefetch(const FClient& Client, int32 Lead);

    /// It takes the place of any listener.
    static void SetObserver(FClient& Client, IMirrorObserver& Observer);
    /// Changes FClientSettings::bTypedMirrors for the next join, or from OnJoined for this one.
    static void SetTypedMirrors(FClient& Client, bool bTyped);
    /// Leaves all sending to Flush, so that a frame's acknowledgements and RPCs share one datagram.
    static void StopAutoFlush(FClient& Client);
    /// Is it on its way to a server that it was referred to?
    static bool IsChangingServers(const FClient& Client);

    /// Counts from the next join on. The meter has to outlive the client.
    static void SetMeter(FClient& Client, FTrafficMeter& Meter);
    /// A mirror counts as moving for two seconds' worth of ticks after a move.
    static FMotionSurvey SurveyMotion(const FClient& Client);
    /// The same, and starts LongestGapTicks afresh.
    static FMotionSurvey TakeMotionSurvey(FClient& Client);
    /// Datagrams that the kernel threw away because the client did not read them in time. It takes a system call.
    static uint64 CountKernelDrops(const FClient& Client);
    /// The times from sending an RPC until the mirrors were of a tick that had received it, of those that were answered
    /// since the last call. About four packets of RPCs a second are timed, and one that is known to be lost is not.
    static void TakeInputLatencies(FClient& Client, const std::function<void(FDuration)>& Visit);
};
}
