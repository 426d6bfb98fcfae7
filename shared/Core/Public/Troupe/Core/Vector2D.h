#pragma once

#include <Troupe/Core/Hash.h>
#include <Troupe/Core/String.h>
#include <Troupe/Core/Vector.h>

/// FVector without Z. Members of the same name behave alike.
struct FVector2D
{
    double X = 0;
    double Y = 0;

    static const FVector2D ZeroVector;
    /// (1, 1), as in Unreal.
    static const FVector2D UnitVector;

    constexpr FVector2D() = default;
    constexpr FVector2D(double InX, double InY) : X(InX), Y(InY) {}
    constexpr explicit FVector2D(const FVector& V) : X(V.X), Y(V.Y) {}

    constexpr bool operator==(const FVector2D&) const = default;
    constexpr FVector2D operator-() const { return {-X, -Y}; }
    constexpr FVector2D operator+(const FVector2D& V) const { return {X + V.X, Y + V.Y}; }
    constexpr FVector2D operator-(const FVector2D& V) const { return {X - V.X, Y - V.Y}; }
    constexpr FVector2D operator*(const FVector2D& V) const { return {X * V.X, Y * V.Y}; }
    constexpr FVector2D operator*(double Scale) const { return {X * Scale, Y * Scale}; }
    constexpr FVector2D operator/(double Scale) const { return {X / Scale, Y / Scale}; }
    friend constexpr FVector2D operator*(double Scale, const FVector2D& V) { return V * Scale; }
    constexpr FVector2D& operator+=(const FVector2D& V) { return *this = *this + V; }
    constexpr FVector2D& operator-=(const FVector2D& V) { return *this = *this - V; }
    constexpr FVector2D& operator*=(double Scale) { return *this = *this * Scale; }
    constexpr FVector2D& operator/=(double Scale) { return *this = *this / Scale; }

    static constexpr double DotProduct(const FVector2D& A, const FVector2D& B) { return A.X * B.X + A.Y * B.Y; }
    static constexpr double CrossProduct(const FVector2D& A, const FVector2D& B) { return A.X * B.Y - A.Y * B.X; }

    constexpr double SizeSquared() const { return X * X + Y * Y; }
    double Size() const { return std::sqrt(SizeSquared()); }
    double Length() const { return Size(); }
    static constexpr double DistSquared(const FVector2D& A, const FVector2D& B) { return (B - A).SizeSquared(); }
    static double Distance(const FVector2D& A, const FVector2D& B) { return (B - A).Size(); }

    constexpr bool IsZero() const { return *this == FVector2D(); }
    constexpr bool IsNearlyZero(double Tolerance = KINDA_SMALL_NUMBER) const
    {
        return FVector(X, Y, 0).IsNearlyZero(Tolerance);
    }
    constexpr bool Equals(const FVector2D& V, double Tolerance = KINDA_SMALL_NUMBER) const
    {
        return (*this - V).IsNearlyZero(Tolerance);
    }
    bool ContainsNaN() const { return FVector(X, Y, 0).ContainsNaN(); }
    [[nodiscard]] FVector2D GetSafeNormal(double Tolerance = SMALL_NUMBER) const
    {
        return FVector2D(FVector(X, Y, 0).GetSafeNormal(Tolerance));
    }

    FString ToString() const { return FString::Printf("X=%.3f Y=%.3f", X, Y); }
};

inline constexpr FVector2D FVector2D::ZeroVector{0, 0};
inline constexpr FVector2D FVector2D::UnitVector{1, 1};

inline uint32 GetTypeHash(const FVector2D& Vector)
{
    return HashCombine(GetTypeHash(Vector.X), GetTypeHash(Vector.Y));
}
