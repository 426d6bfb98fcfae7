#include <Troupe/Core/Hash.h>

#include "Mix.h"

#include <random>

namespace Troupe
{
uint64 DrawSeed()
{
    std::random_device Device;
    return std::uniform_int_distribution<uint64>()(Device);
}

uint64 Internal::HashWord(uint64 Word) noexcept
{
    static const uint64 Seed = DrawSeed();
    return MixBits(Word ^ Seed);
}
}
