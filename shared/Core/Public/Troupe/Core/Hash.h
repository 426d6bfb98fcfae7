#pragma once

#include <Troupe/Core/Types.h>

#include <bit>
#include <type_traits>

// Keys come from clients, so every step that narrows a key to 32 bits is seeded per process: nobody can work out
// colliding keys in advance. A hash therefore differs from run to run. Never send or save one.

namespace Troupe::Internal
{
/// Every bit of the result depends on every bit of `Word`, and on the process's seed.
uint64 HashWord(uint64 Word) noexcept;
}

/// The order of the two matters.
inline uint32 HashCombine(uint32 A, uint32 B)
{
    return static_cast<uint32>(Troupe::Internal::HashWord(uint64{A} << 32 | B));
}

/// To make a type of your own a key of TSet or TMap, give it `==` and an overload of this function.
template <typename T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
uint32 GetTypeHash(T Value)
{
    if constexpr (sizeof(T) <= sizeof(uint32))
    {
        return static_cast<uint32>(Value);
    }
    else
    {
        return static_cast<uint32>(Troupe::Internal::HashWord(static_cast<uint64>(Value)));
    }
}

/// 0 and -0 are equal, so they hash alike.
template <typename T>
    requires std::is_floating_point_v<T>
uint32 GetTypeHash(T Value)
{
    return Value == 0 ? 0 : GetTypeHash(std::bit_cast<uint64>(static_cast<double>(Value)));
}

template <typename T>
uint32 GetTypeHash(T* Pointer)
{
    return GetTypeHash(reinterpret_cast<std::uintptr_t>(Pointer));
}
