#pragma once

#include <Troupe/Core/Types.h>

namespace Troupe
{
/// A simulated network link. Each direction suffers these separately, and the same seed gives the same faults.
struct FLinkSettings
{
    /// Each direction delays a datagram by half of this.
    double RoundTripMs = 0;
    /// Each datagram is delayed by up to this much more, uniformly.
    double JitterMs = 0;
    double LossPercent = 0;
    double DuplicatePercent = 0;
    /// The share of datagrams that are held back by up to `ReorderMs`, so that later ones overtake them.
    double ReorderPercent = 0;
    double ReorderMs = 100;
    /// A bottleneck: datagrams queue behind it, and are lost when the queue holds `QueueMs` of them. 0 means none.
    double BytesPerSecond = 0;
    double QueueMs = 500;
    uint64 Seed = 1;
};
}
