#pragma once

#include <Troupe/Core/Hash.h>
#include <Troupe/Core/String.h>

/// A cell of a grid.
struct FIntPoint
{
    int32 X = 0;
    int32 Y = 0;

    static const FIntPoint ZeroValue;
    static const FIntPoint NoneValue;

    constexpr FIntPoint() = default;
    constexpr FIntPoint(int32 InX, int32 InY) : X(InX), Y(InY) {}

    constexpr bool operator==(const FIntPoint&) const = default;
    constexpr FIntPoint operator+(const FIntPoint& P) const { return {X + P.X, Y + P.Y}; }
    constexpr FIntPoint operator-(const FIntPoint& P) const { return {X - P.X, Y - P.Y}; }
    constexpr FIntPoint operator*(int32 Scale) const { return {X * Scale, Y * Scale}; }
    constexpr FIntPoint operator/(int32 Divisor) const { return {X / Divisor, Y / Divisor}; }
    constexpr FIntPoint& operator+=(const FIntPoint& P) { return *this = *this + P; }
    constexpr FIntPoint& operator-=(const FIntPoint& P) { return *this = *this - P; }

    FString ToString() const { return FString::Printf("X=%d Y=%d", X, Y); }
};

inline constexpr FIntPoint FIntPoint::ZeroValue{0, 0};
inline constexpr FIntPoint FIntPoint::NoneValue{INDEX_NONE, INDEX_NONE};

inline uint32 GetTypeHash(const FIntPoint& Point)
{
    return HashCombine(GetTypeHash(Point.X), GetTypeHash(Point.Y));
}
