#pragma once

#include <Troupe/Protocol/Bits.h>

// Each entry of a packet's deltas begins with a code. A one stands for a walk, the commonest delta of all: the
// differences of the location's X and Y, and no more. A zero is followed by an EDeltaCode.

namespace Troupe
{
enum class EDeltaCode : uint8
{
    /// The age of the baseline of the deltas that follow. An age of 0 ends the group.
    Baseline,
    /// Passes over one slot, and as many more as a number of order 0 says.
    Skip,
    /// A bit for each field of the location and the rotation, and then the differences of those that are set.
    Pose,
    /// Any fields of the actor and its components.
    Mirror,
};

/// With the zero in front.
inline constexpr uint32 DeltaCodeBits = 3;
/// The fields of an actor's location and rotation, which are its first.
inline constexpr uint32 NumPoseFields = 6;
/// Those that a walk holds.
inline constexpr uint32 WalkFields = 0b11;

constexpr uint64 ToBits(EDeltaCode Code)
{
    return static_cast<uint64>(Code) << 1;
}
}
