#include "ServerClock.h"

#include <algorithm>

namespace Troupe
{
namespace
{
/// Arrivals are averaged over about this long, and no single one counts for more than its share.
constexpr double ArrivalSeconds = 0.5;
constexpr double MaxArrivalWeight = 0.25;
/// A packet that is further off than this says that the server or the route has changed, and is no mere jitter.
constexpr double MaxJitterSeconds = 0.1;
/// A clock makes up most of an error in this time. If it is as far ahead, it stands still.
constexpr double SlewSeconds = 0.5;

/// Runs a clock a little faster or slower, but never backwards.
double Slew(double Clock, double Target, double Elapsed)
{
    const double Error = Target - (Clock + Elapsed);
    const double Share = Error > SlewSeconds ? 1 : std::min(1.0, Elapsed / SlewSeconds);
    return Clock + std::max(0.0, Elapsed + Error * Share);
}
}

void FServerClock::Start(double InOrigin, double TickRate, uint32 Tick, uint32 InPausedTicks, FTime Now)
{
    // Both are the server's word.
    Origin = std::isfinite(InOrigin) ? InOrigin : 0;
    HeardTick = Tick;
    HeardAt = AdvancedAt = Now;
    Time.TickRate = FMath::Clamp(TickRate, 1.0, 1000.0);
    Arriving = Origin + Tick / Time.TickRate;
    PausedTicks = InPausedTicks;
    UnpausedServerSeconds = Arriving + RoundTrip / 2;
    UnpausedViewSeconds = Arriving - GetViewDelay();
    Time.ServerSeconds = UnpausedServerSeconds - GetPausedSeconds();
    Time.ViewSeconds = UnpausedViewSeconds - GetPausedSeconds();
}

void FServerClock::NoteNewestTick(uint32 Tick, uint32 InPausedTicks, FTime Now)
{
    if (Time.TickRate == 0 || Tick <= HeardTick)
    {
        return;
    }
    const double Early = Origin + Tick / Time.TickRate - GetArriving(Now);
    const double Weight = std::min(ToSeconds(Now - HeardAt) / ArrivalSeconds, MaxArrivalWeight);
    // No packet can come much too early, so such a one shows that those before it were held up.
    Arriving = GetArriving(Now) + std::max(Early * Weight, Early - MaxJitterSeconds);
    Jitter += (std::min(std::abs(Early), MaxJitterSeconds) - Jitter) * Weight;
    HeardTick = Tick;
    HeardAt = Now;
    PausedTicks = std::max(PausedTicks, InPausedTicks);
}

void FServerClock::NoteRoundTrip(double Seconds)
{
    // A stall on either side makes a measurement too long, and nothing makes one too short.
    const double Smoothed = RoundTrip + std::min(Seconds - RoundTrip, MaxJitterSeconds) / 8;
    RoundTrip = RoundTrip > 0 ? std::min(Smoothed, Seconds + MaxJitterSeconds) : Seconds;
}

double FServerClock::Advance(FTime Now)
{
    const double Elapsed = ToSeconds(Now - std::exchange(AdvancedAt, Now));
    if (Time.TickRate != 0)
    {
        UnpausedServerSeconds = Slew(UnpausedServerSeconds, GetArriving(Now) + RoundTrip / 2, Elapsed);
        UnpausedViewSeconds = Slew(UnpausedViewSeconds, GetArriving(Now) - GetViewDelay(), Elapsed);
        Time.ServerSeconds = std::max(Time.ServerSeconds, UnpausedServerSeconds - GetPausedSeconds());
        Time.ViewSeconds = std::max(Time.ViewSeconds, UnpausedViewSeconds - GetPausedSeconds());
    }
    return Elapsed;
}

/// Two ticks leave something to move towards when one packet is lost.
double FServerClock::GetViewDelay() const
{
    return std::max(InterpolationSeconds, 2 / Time.TickRate) + 2 * Jitter;
}
}
