#pragma once

#include <type_traits>

namespace Troupe::Internal
{
template <typename TEnum>
constexpr std::underlying_type_t<TEnum> BitsOf(TEnum Flags)
{
    return static_cast<std::underlying_type_t<TEnum>>(Flags);
}
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
/// Gives an `enum class` the bitwise operators. Write it after the enum, in the same namespace.
#define ENUM_CLASS_FLAGS(Enum) \
    TROUPE_ENUM_FLAGS_OPERATOR(Enum, |) \
    TROUPE_ENUM_FLAGS_OPERATOR(Enum, &) \
    TROUPE_ENUM_FLAGS_OPERATOR(Enum, ^) \
    [[maybe_unused]] constexpr Enum operator~(Enum A) { return static_cast<Enum>(~::Troupe::Internal::BitsOf(A)); } \
    [[maybe_unused]] constexpr bool operator!(Enum A) { return ::Troupe::Internal::BitsOf(A) == 0; }

#define TROUPE_ENUM_FLAGS_OPERATOR(Enum, Op) \
    [[maybe_unused]] constexpr Enum operator Op(Enum A, Enum B) \
    { \
        return static_cast<Enum>(::Troupe::Internal::BitsOf(A) Op ::Troupe::Internal::BitsOf(B)); \
    } \
    [[maybe_unused]] constexpr Enum& operator Op##=(Enum& A, Enum B) { return A = A Op B; }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

template <typename TEnum>
constexpr bool EnumHasAnyFlags(TEnum Flags, TEnum Wanted)
{
    return (Troupe::Internal::BitsOf(Flags) & Troupe::Internal::BitsOf(Wanted)) != 0;
}

template <typename TEnum>
constexpr bool EnumHasAllFlags(TEnum Flags, TEnum Wanted)
{
    return (~Troupe::Internal::BitsOf(Flags) & Troupe::Internal::BitsOf(Wanted)) == 0;
}
