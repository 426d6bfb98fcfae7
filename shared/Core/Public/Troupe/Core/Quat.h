#pragma once

#include <Troupe/Core/Rotator.h>
#include <Troupe/Core/Vector.h>

/// A rotation. Apart from those that normalise, members expect a quaternion of unit length. Angles are in radians.
struct FQuat
{
    double X = 0;
    double Y = 0;
    double Z = 0;
    double W = 1;

    static const FQuat Identity;

    constexpr FQuat() = default;
    constexpr FQuat(double InX, double InY, double InZ, double InW) : X(InX), Y(InY), Z(InZ), W(InW) {}
    explicit FQuat(const FRotator& Rotator);
    /// `Axis` must have unit length. A positive angle about Z is a positive yaw.
    FQuat(const FVector& Axis, double Angle);

    constexpr bool operator==(const FQuat&) const = default;
    /// A quaternion and its negation are the same rotation, and equal here.
    bool Equals(const FQuat& Q, double Tolerance = KINDA_SMALL_NUMBER) const;
    /// True for an infinity too.
    bool ContainsNaN() const { return FVector(X, Y, Z).ContainsNaN() || !std::isfinite(W); }

    /// `A * B` applies B first, then A.
    FQuat operator*(const FQuat& Q) const;
    FQuat& operator*=(const FQuat& Q) { return *this = *this * Q; }
    [[nodiscard]] constexpr FQuat Inverse() const { return {-X, -Y, -Z, W}; }

    FVector RotateVector(const FVector& V) const;
    FVector UnrotateVector(const FVector& V) const { return Inverse().RotateVector(V); }
    FVector operator*(const FVector& V) const { return RotateVector(V); }
    FVector GetForwardVector() const { return RotateVector(FVector::ForwardVector); }
    FVector GetRightVector() const { return RotateVector(FVector::RightVector); }
    FVector GetUpVector() const { return RotateVector(FVector::UpVector); }

    /// The identity unless the squared size is finite and above `Tolerance`.
    [[nodiscard]] FQuat GetNormalized(double Tolerance = SMALL_NUMBER) const;
    void Normalize(double Tolerance = SMALL_NUMBER) { *this = GetNormalized(Tolerance); }

    /// Along the shorter arc, at constant speed.
    static FQuat Slerp(const FQuat& From, const FQuat& To, double Alpha);
    /// The angle of the shortest turn to `Q`.
    double AngularDistance(const FQuat& Q) const;
    /// Straight up or down, where yaw and roll turn about the same axis, the roll is 0.
    FRotator Rotator() const;
    FString ToString() const;
};

inline constexpr FQuat FQuat::Identity{0, 0, 0, 1};

uint32 GetTypeHash(const FQuat& Quat);
