#pragma once

#include <type_traits>

/// `std::move`, except that a const object, which would be copied silently, does not compile.
template <typename T>
constexpr std::remove_reference_t<T>&& MoveTemp(T&& Object) noexcept
{
    static_assert(!std::is_const_v<std::remove_reference_t<T>>, "MoveTemp cannot move from a const object");
    return static_cast<std::remove_reference_t<T>&&>(Object);
}
