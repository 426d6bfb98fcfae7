#pragma once

#include <array>
#include <charconv>

namespace Troupe
{
/// A float as the double that prints the same: 0.1f is 0.1, and not 0.10000000149.
inline double ShortenFloat(double Value)
{
    std::array<char, 32> Text{};
    std::from_chars(Text.data(), std::to_chars(Text.data(), Text.data() + Text.size(), static_cast<float>(Value)).ptr,
                    Value);
    return Value;
}
}
