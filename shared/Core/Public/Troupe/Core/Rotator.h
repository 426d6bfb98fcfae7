#pragma once

#include <Troupe/Core/Vector.h>

struct FQuat;

/// An orientation in degrees. Roll is applied first, then pitch, then yaw, each about the world's axes.
struct FRotator
{
    /// Positive looks up.
    double Pitch = 0;
    /// Positive turns right, from X towards Y.
    double Yaw = 0;
    /// Positive lowers the right side.
    double Roll = 0;

    static const FRotator ZeroRotator;

    constexpr FRotator() = default;
    constexpr FRotator(double InPitch, double InYaw, double InRoll) : Pitch(InPitch), Yaw(InYaw), Roll(InRoll) {}
    explicit FRotator(const FQuat& Quat);

    /// The operators work angle by angle. To compose rotations, multiply quaternions.
    constexpr bool operator==(const FRotator&) const = default;
    constexpr FRotator operator+(const FRotator& R) const { return {Pitch + R.Pitch, Yaw + R.Yaw, Roll + R.Roll}; }
    constexpr FRotator operator-(const FRotator& R) const { return {Pitch - R.Pitch, Yaw - R.Yaw, Roll - R.Roll}; }
    constexpr FRotator operator*(double Scale) const { return {Pitch * Scale, Yaw * Scale, Roll * Scale}; }
    friend constexpr FRotator operator*(double Scale, const FRotator& R) { return R * Scale; }
    constexpr FRotator& operator+=(const FRotator& R) { return *this = *this + R; }
    constexpr FRotator& operator-=(const FRotator& R) { return *this = *this - R; }
    constexpr FRotator& operator*=(double Scale) { return *this = *this * Scale; }

    /// The same angle in (-180, 180].
    static double NormalizeAxis(double Angle);
    /// The same angle in [0, 360).
    static double ClampAxis(double Angle);
    [[nodiscard]] FRotator GetNormalized() const;
    void Normalize() { *this = GetNormalized(); }

    /// These three ignore whole turns.
    bool IsZero() const { return IsNearlyZero(0); }
    bool IsNearlyZero(double Tolerance = KINDA_SMALL_NUMBER) const;
    bool Equals(const FRotator& R, double Tolerance = KINDA_SMALL_NUMBER) const
    {
        return (*this - R).IsNearlyZero(Tolerance);
    }
    /// True for an infinity too.
    bool ContainsNaN() const { return FVector(Pitch, Yaw, Roll).ContainsNaN(); }

    /// The unit vector that this faces along.
    FVector Vector() const;
    FQuat Quaternion() const;
    FVector RotateVector(const FVector& V) const;
    FVector UnrotateVector(const FVector& V) const;
    /// "P=1.000000 Y=2.000000 R=3.000000"
    FString ToString() const;
};

inline constexpr FRotator FRotator::ZeroRotator{0, 0, 0};

uint32 GetTypeHash(const FRotator& Rotator);

template <typename TAlpha>
auto FMath::Lerp(const FRotator& From, const FRotator& To, TAlpha Alpha)
{
    return From + (To - From).GetNormalized() * Alpha;
}
