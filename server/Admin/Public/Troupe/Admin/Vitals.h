#pragma once

#include <Troupe/Internal/Process.h>

#include <atomic>
#include <string>

namespace Troupe
{
enum class EServerPhase
{
    /// Until the first tick. Restoring a save may take a while.
    Starting,
    Running,
    Stopping
};

/// How the server is doing. The tick's thread writes it, and any thread may read it.
class FVitals
{
public:
    /// The tick has stalled once none has begun for that long.
    explicit FVitals(FDuration InStallTime) : StallTime(InStallTime) {}

    /// Before each tick.
    void NoteRunning(FTime Time = Now());
    void NoteStopping() { Phase = EServerPhase::Stopping; }

    EServerPhase GetPhase() const { return Phase; }
    /// Why the process should be replaced, or nothing. Starting and stopping are no reasons.
    std::string WhyUnhealthy(FTime Time = Now()) const;
    /// Why no players should be sent here, or nothing.
    std::string WhyUnready(FTime Time = Now()) const;

private:
    const FDuration StallTime;
    std::atomic<EServerPhase> Phase = EServerPhase::Starting;
    std::atomic<FTime> LastTick;
};
}
