#pragma once

#include <Troupe/Core/Types.h>

#include <limits>

template <typename T>
struct TNumericLimits
{
    static_assert(std::numeric_limits<T>::is_specialized, "TNumericLimits is for numbers");

    /// For a float or double, the smallest that is positive. `Lowest` is the most negative.
    static constexpr T Min() { return std::numeric_limits<T>::min(); }
    static constexpr T Max() { return std::numeric_limits<T>::max(); }
    static constexpr T Lowest() { return std::numeric_limits<T>::lowest(); }
};

inline constexpr uint8 MAX_uint8 = TNumericLimits<uint8>::Max();
inline constexpr uint16 MAX_uint16 = TNumericLimits<uint16>::Max();
inline constexpr uint32 MAX_uint32 = TNumericLimits<uint32>::Max();
inline constexpr uint64 MAX_uint64 = TNumericLimits<uint64>::Max();
inline constexpr int32 MIN_int32 = TNumericLimits<int32>::Min();
inline constexpr int32 MAX_int32 = TNumericLimits<int32>::Max();
inline constexpr int64 MIN_int64 = TNumericLimits<int64>::Min();
inline constexpr int64 MAX_int64 = TNumericLimits<int64>::Max();
inline constexpr float MAX_flt = TNumericLimits<float>::Max();
inline constexpr double MAX_dbl = TNumericLimits<double>::Max();
