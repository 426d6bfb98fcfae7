#pragma once

#include <cstddef>
#include <cstdint>

using int8 = std::int8_t;
using int16 = std::int16_t;
using int32 = std::int32_t;
using int64 = std::int64_t;
using uint8 = std::uint8_t;
using uint16 = std::uint16_t;
using uint32 = std::uint32_t;
using uint64 = std::uint64_t;

/// Text is UTF-8, so a character is a byte and TEXT has nothing to do.
using TCHAR = char;
#define TEXT(Literal) Literal

inline constexpr int32 INDEX_NONE = -1;
