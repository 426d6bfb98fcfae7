#pragma once

#include "AllocationCounter.h"

namespace Troupe
{
struct FCrowdAllocationSettings
{
    int32 Players = 100;
    int32 Threads = 1;
    int32 WarmUpTicks = 600;
    int32 Ticks = 300;
};

/// What a server allocated in its ticks after the warm-up, and what went on in them.
struct FCrowdAllocations
{
    FAllocationCounter Counter;
    uint64 ConnectionTicks = 0;
    uint64 CallsRun = 0;
    /// Times that an actor came into a player's view, and left it.
    uint64 Spawns = 0;
    uint64 Removals = 0;
};

/// Plays the crowd game over DTLS on loopback, with a round trip of 100 ms and 2% loss.
FCrowdAllocations CountCrowdAllocations(const FCrowdAllocationSettings& Settings);
}
