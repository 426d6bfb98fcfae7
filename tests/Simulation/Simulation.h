#pragma once

#include <Troupe/Core/Types.h>

#include <string>

struct FOutcome
{
    /// Empty if every promise was kept.
    std::string Failure;
    /// The same whenever the seed is.
    uint64 Trace = 0;
    uint64 Updates = 0;
    uint64 Reconnections = 0;
};

/// Plays a random game over a random bad network, lets both calm down, and checks the promises at every tick.
FOutcome Simulate(uint64 Seed);
