#pragma once

#include <Troupe/Core/Types.h>

namespace Troupe
{
/// SplitMix64's finaliser: a bijection under which neighbouring inputs look unrelated.
constexpr uint64 MixBits(uint64 Bits)
{
    Bits = (Bits ^ Bits >> 30) * 0xbf58476d1ce4e5b9;
    Bits = (Bits ^ Bits >> 27) * 0x94d049bb133111eb;
    return Bits ^ Bits >> 31;
}

/// Unpredictable bits from the operating system.
uint64 DrawSeed();
}
