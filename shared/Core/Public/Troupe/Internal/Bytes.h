#pragma once

#include <Troupe/Core/Types.h>

#include <span>
#include <vector>

namespace Troupe
{
using FBytes = std::vector<uint8>;
using FBytesView = std::span<const uint8>;

/// The longest message. Sealed and inside UDP and IPv6, it still fits the 1,280 bytes that every path carries.
inline constexpr size_t MaxMessageBytes = 1150;
}
