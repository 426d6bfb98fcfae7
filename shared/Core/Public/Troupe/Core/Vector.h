#pragma once

#include <Troupe/Core/Math.h>

class FString;
struct FRotator;

/// A point or a direction, in centimetres. X is forward, Y right and Z up: a left-handed frame.
struct FVector
{
    double X = 0;
    double Y = 0;
    double Z = 0;

    static const FVector ZeroVector;
    static const FVector OneVector;
    static const FVector ForwardVector;
    static const FVector BackwardVector;
    static const FVector RightVector;
    static const FVector LeftVector;
    static const FVector UpVector;
    static const FVector DownVector;

    constexpr FVector() = default;
    constexpr explicit FVector(double All) : X(All), Y(All), Z(All) {}
    constexpr FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}

    constexpr bool operator==(const FVector&) const = default;
    constexpr FVector operator-() const { return {-X, -Y, -Z}; }
    constexpr FVector operator+(const FVector& V) const { return {X + V.X, Y + V.Y, Z + V.Z}; }
    constexpr FVector operator-(const FVector& V) const { return {X - V.X, Y - V.Y, Z - V.Z}; }
    constexpr FVector operator*(const FVector& V) const { return {X * V.X, Y * V.Y, Z * V.Z}; }
    constexpr FVector operator/(const FVector& V) const { return {X / V.X, Y / V.Y, Z / V.Z}; }
    constexpr FVector operator*(double Scale) const { return *this * FVector(Scale); }
    constexpr FVector operator/(double Scale) const { return *this / FVector(Scale); }
    friend constexpr FVector operator*(double Scale, const FVector& V) { return V * Scale; }
    constexpr FVector& operator+=(const FVector& V) { return *this = *this + V; }
    constexpr FVector& operator-=(const FVector& V) { return *this = *this - V; }
    constexpr FVector& operator*=(const FVector& V) { return *this = *this * V; }
    constexpr FVector& operator*=(double Scale) { return *this = *this * Scale; }
    constexpr FVector& operator/=(double Scale) { return *this = *this / Scale; }

    constexpr double Dot(const FVector& V) const { return X * V.X + Y * V.Y + Z * V.Z; }
    constexpr FVector Cross(const FVector& V) const
    {
        return {Y * V.Z - Z * V.Y, Z * V.X - X * V.Z, X * V.Y - Y * V.X};
    }
    constexpr double operator|(const FVector& V) const { return Dot(V); }
    constexpr FVector operator^(const FVector& V) const { return Cross(V); }
    static constexpr double DotProduct(const FVector& A, const FVector& B) { return A.Dot(B); }
    static constexpr FVector CrossProduct(const FVector& A, const FVector& B) { return A.Cross(B); }

    constexpr double SizeSquared() const { return Dot(*this); }
    constexpr double SizeSquared2D() const { return X * X + Y * Y; }
    double Size() const { return std::sqrt(SizeSquared()); }
    double Size2D() const { return std::sqrt(SizeSquared2D()); }
    double Length() const { return Size(); }
    static constexpr double DistSquared(const FVector& A, const FVector& B) { return (B - A).SizeSquared(); }
    static constexpr double DistSquared2D(const FVector& A, const FVector& B) { return (B - A).SizeSquared2D(); }
    static double Dist(const FVector& A, const FVector& B) { return (B - A).Size(); }
    static double Dist2D(const FVector& A, const FVector& B) { return (B - A).Size2D(); }
    static double Distance(const FVector& A, const FVector& B) { return Dist(A, B); }

    constexpr bool IsZero() const { return *this == FVector(); }
    /// The tolerance applies to each component, as it does in `Equals`.
    constexpr bool IsNearlyZero(double Tolerance = KINDA_SMALL_NUMBER) const
    {
        return FMath::Abs(X) <= Tolerance && FMath::Abs(Y) <= Tolerance && FMath::Abs(Z) <= Tolerance;
    }
    constexpr bool Equals(const FVector& V, double Tolerance = KINDA_SMALL_NUMBER) const
    {
        return (*this - V).IsNearlyZero(Tolerance);
    }
    /// True for an infinity too.
    bool ContainsNaN() const { return !std::isfinite(X) || !std::isfinite(Y) || !std::isfinite(Z); }

    /// Returns false and changes nothing unless the squared size is finite and above `Tolerance`.
    bool Normalize(double Tolerance = SMALL_NUMBER);
    /// Zero where `Normalize` would fail, so that whatever a client sent, the result is finite.
    [[nodiscard]] FVector GetSafeNormal(double Tolerance = SMALL_NUMBER) const;
    [[nodiscard]] FVector GetSafeNormal2D(double Tolerance = SMALL_NUMBER) const;
    /// Zero if the size is not finite.
    [[nodiscard]] FVector GetClampedToMaxSize(double MaxSize) const;
    /// The yaw and pitch that face this way, with no roll.
    FRotator Rotation() const;
    /// "X=1.000 Y=2.000 Z=3.000"
    FString ToString() const;
};

inline constexpr FVector FVector::ZeroVector{0, 0, 0};
inline constexpr FVector FVector::OneVector{1, 1, 1};
inline constexpr FVector FVector::ForwardVector{1, 0, 0};
inline constexpr FVector FVector::BackwardVector{-1, 0, 0};
inline constexpr FVector FVector::RightVector{0, 1, 0};
inline constexpr FVector FVector::LeftVector{0, -1, 0};
inline constexpr FVector FVector::UpVector{0, 0, 1};
inline constexpr FVector FVector::DownVector{0, 0, -1};

uint32 GetTypeHash(const FVector& Vector);
