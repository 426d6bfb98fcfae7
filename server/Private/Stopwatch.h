#pragma once

#include <Troupe/Transport/Transport.h>

#include <utility>

namespace Troupe
{
/// Times the phases of a tick, by the transport's clock.
class FStopwatch
{
public:
    explicit FStopwatch(const IServerTransport& InClock) : Clock(InClock), Last(Clock.Now()) {}

    /// Seconds since the last lap, or the start.
    double Lap()
    {
        const FTime Now = Clock.Now();
        return ToSeconds(Now - std::exchange(Last, Now));
    }

private:
    const IServerTransport& Clock;
    FTime Last;
};
}
