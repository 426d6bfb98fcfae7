#pragma once

#include <Troupe/Core/Types.h>

#include <cmath>
#include <limits>
#include <type_traits>

struct FRotator;

inline constexpr double PI = 3.14159265358979323846;
inline constexpr double SMALL_NUMBER = 1e-8;
inline constexpr double KINDA_SMALL_NUMBER = 1e-4;
inline constexpr double UE_PI = PI;
inline constexpr double UE_SMALL_NUMBER = SMALL_NUMBER;
inline constexpr double UE_KINDA_SMALL_NUMBER = KINDA_SMALL_NUMBER;

/// Arguments of different types are converted to their common type. Trigonometry is in radians.
struct FMath
{
    // clang-format off
    template <typename T> static constexpr T Abs(T X) { return X < 0 ? -X : X; }
    template <typename T> static constexpr T Sign(T X) { return static_cast<T>((X > 0) - (X < 0)); }
    template <typename T> static constexpr T Square(T X) { return X * X; }
    template <typename A, typename B> static constexpr auto Min(A X, B Y) { return X < Y ? X : Y; }
    template <typename A, typename B> static constexpr auto Max(A X, B Y) { return X > Y ? X : Y; }

    template <typename T> static auto Sqrt(T X) { return std::sqrt(X); }
    template <typename T> static auto Exp(T X) { return std::exp(X); }
    template <typename T> static auto Loge(T X) { return std::log(X); }
    template <typename A, typename B> static auto Pow(A Base, B Exponent) { return std::pow(Base, Exponent); }
    template <typename A, typename B> static auto Fmod(A X, B Y) { return std::fmod(X, Y); }

    template <typename T> static auto Sin(T X) { return std::sin(X); }
    template <typename T> static auto Cos(T X) { return std::cos(X); }
    template <typename T> static auto Tan(T X) { return std::tan(X); }
    template <typename T> static auto Atan(T X) { return std::atan(X); }
    template <typename A, typename B> static auto Atan2(A Y, B X) { return std::atan2(Y, X); }
    /// These two clamp their argument, which rounding easily pushes past 1.
    template <typename T> static auto Asin(T X) { return std::asin(Clamp(X, -1, 1)); }
    template <typename T> static auto Acos(T X) { return std::acos(Clamp(X, -1, 1)); }
    template <typename T> static constexpr auto DegreesToRadians(T X) { return X * static_cast<TReal<T>>(PI / 180); }
    template <typename T> static constexpr auto RadiansToDegrees(T X) { return X * static_cast<TReal<T>>(180 / PI); }

    /// These give an int32 for a float and an int64 for a double. They saturate, and NaN gives 0. Halves round up.
    template <typename T> static auto TruncToInt(T X) { return Saturate(std::trunc(X)); }
    template <typename T> static auto FloorToInt(T X) { return Saturate(std::floor(X)); }
    template <typename T> static auto CeilToInt(T X) { return Saturate(std::ceil(X)); }
    template <typename T> static auto RoundToInt(T X) { return X - std::floor(X) < 0.5 ? FloorToInt(X) : CeilToInt(X); }
    // clang-format on

    /// NaN gives `High`, so the result is always in range.
    template <typename T, typename TLow, typename THigh>
    static constexpr auto Clamp(T X, TLow Low, THigh High)
    {
        return Max(Min(X, High), Low);
    }

    /// For numbers and vectors. `Alpha` is not clamped.
    template <typename A, typename B, typename TAlpha>
    static constexpr auto Lerp(const A& From, const B& To, TAlpha Alpha)
    {
        return static_cast<std::common_type_t<A, B>>(From + (To - From) * Alpha);
    }

    /// Turns each angle the shorter way round.
    template <typename TAlpha>
    static auto Lerp(const FRotator& From, const FRotator& To, TAlpha Alpha);

    static bool IsNaN(double X) { return std::isnan(X); }
    static bool IsFinite(double X) { return std::isfinite(X); }
    static constexpr bool IsNearlyZero(double X, double Tolerance = SMALL_NUMBER) { return Abs(X) <= Tolerance; }
    static constexpr bool IsNearlyEqual(double A, double B, double Tolerance = SMALL_NUMBER)
    {
        return IsNearlyZero(A - B, Tolerance);
    }

    /// The shorter turn from one heading to another, in (-180, 180].
    static double FindDeltaAngleDegrees(double From, double To);
    /// Covers `DeltaTime * Speed` of the remaining way, or all of it if `Speed` is not positive.
    static double FInterpTo(double Current, double Target, double DeltaTime, double Speed);
    /// Moves by at most `DeltaTime * Speed`.
    static double FInterpConstantTo(double Current, double Target, double DeltaTime, double Speed);

    /// These draw from a stream that each thread seeds unpredictably. For results that repeat, use an FRandomStream.
    static float FRand();
    static double FRandRange(double Low, double High);
    static bool RandBool();
    /// Integers include `High`.
    static int32 RandRange(int32 Low, int32 High);
    static float RandRange(float Low, float High) { return static_cast<float>(FRandRange(Low, High)); }
    static double RandRange(double Low, double High) { return FRandRange(Low, High); }

private:
    template <typename T>
    using TReal = std::conditional_t<std::is_same_v<T, float>, float, double>;

    template <typename T, typename TInteger = std::conditional_t<std::is_same_v<T, float>, int32, int64>>
    static TInteger Saturate(T Whole)
    {
        using FLimits = std::numeric_limits<TInteger>;
        if (Whole >= -static_cast<T>(FLimits::min()))
        {
            return FLimits::max();
        }
        return std::isnan(Whole) ? 0 : static_cast<TInteger>(Max(Whole, static_cast<T>(FLimits::min())));
    }
};
