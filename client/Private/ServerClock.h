#pragma once

#include <Troupe/Internal/NetDriver.h>
#include <Troupe/Internal/Time.h>

namespace Troupe
{
/// Works out the server's world time from the ticks that packets carry, and when they arrive.
///
/// A server counts only the ticks that it runs, so within an epoch its world time is an origin plus the tick over the
/// rate. One that skips ticks merely seems to be further away from then on, and the clocks slow down to match.
/// Ticks in which the game was paused are taken off at the end, so interpolation, which goes by ticks, runs on.
class FServerClock
{
public:
    explicit FServerClock(double InInterpolationSeconds) : InterpolationSeconds(InInterpolationSeconds) {}

    /// Begins an epoch. `Tick` is the newest that has arrived.
    void Start(double InOrigin, double TickRate, uint32 Tick, uint32 InPausedTicks, FTime Now);
    /// Call it in each frame, once the packets have been taken in.
    void NoteNewestTick(uint32 Tick, uint32 InPausedTicks, FTime Now);
    void NoteRoundTrip(double Seconds);
    /// Returns the seconds since the last time.
    double Advance(FTime Now);

    const Internal::FClientTime& GetTime() const { return Time; }
    double GetViewTick() const { return (UnpausedViewSeconds - Origin) * Time.TickRate; }

private:
    /// The world time of the packets that are due about then.
    double GetArriving(FTime Now) const { return Arriving + ToSeconds(Now - HeardAt); }
    double GetViewDelay() const;
    double GetPausedSeconds() const { return PausedTicks / Time.TickRate; }

    const double InterpolationSeconds;
    Internal::FClientTime Time;
    FTime AdvancedAt;
    double Origin = 0;
    /// What the clocks would read had the game never been paused.
    double UnpausedServerSeconds = 0;
    double UnpausedViewSeconds = 0;
    uint32 PausedTicks = 0;

    uint32 HeardTick = 0;
    FTime HeardAt;
    /// As of HeardAt.
    double Arriving = 0;
    /// The mean difference between when packets are due and when they come.
    double Jitter = 0;
    /// 0 until it has been measured.
    double RoundTrip = 0;
};
}
