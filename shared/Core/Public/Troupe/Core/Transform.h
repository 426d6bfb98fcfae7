#pragma once

#include <Troupe/Core/Quat.h>
#include <Troupe/Core/Rotator.h>
#include <Troupe/Core/Vector.h>

/// Scales, then rotates, then translates.
///
/// It cannot hold a shear, so `*` and `Inverse` are exact only where the scale that meets a rotation is uniform.
/// Undoing a scale of zero gives zero.
struct FTransform
{
    FQuat Rotation;
    FVector Translation;
    FVector Scale3D{1, 1, 1};

    static const FTransform Identity;

    constexpr FTransform() = default;
    constexpr explicit FTransform(const FVector& InTranslation) : Translation(InTranslation) {}
    constexpr explicit FTransform(const FQuat& InRotation, const FVector& InTranslation = FVector::ZeroVector,
                                  const FVector& InScale3D = FVector::OneVector)
        : Rotation(InRotation), Translation(InTranslation), Scale3D(InScale3D)
    {
    }
    explicit FTransform(const FRotator& InRotation, const FVector& InTranslation = FVector::ZeroVector,
                        const FVector& InScale3D = FVector::OneVector)
        : FTransform(FQuat(InRotation), InTranslation, InScale3D)
    {
    }

    constexpr FVector GetLocation() const { return Translation; }
    constexpr FVector GetTranslation() const { return Translation; }
    constexpr FQuat GetRotation() const { return Rotation; }
    constexpr FVector GetScale3D() const { return Scale3D; }
    FRotator Rotator() const { return Rotation.Rotator(); }
    constexpr void SetLocation(const FVector& Location) { Translation = Location; }
    constexpr void SetTranslation(const FVector& InTranslation) { Translation = InTranslation; }
    constexpr void SetRotation(const FQuat& InRotation) { Rotation = InRotation; }
    constexpr void SetScale3D(const FVector& InScale3D) { Scale3D = InScale3D; }

    FVector TransformPosition(const FVector& Position) const { return TransformVector(Position) + Translation; }
    /// Without the translation.
    FVector TransformVector(const FVector& Vector) const { return Rotation.RotateVector(Scale3D * Vector); }
    FVector InverseTransformPosition(const FVector& Position) const;
    FVector InverseTransformVector(const FVector& Vector) const;

    /// `A * B` applies A first, then B, which is the opposite of FQuat: a child's world transform is `Local * Parent`.
    FTransform operator*(const FTransform& Then) const;
    FTransform& operator*=(const FTransform& Then) { return *this = *this * Then; }
    [[nodiscard]] FTransform Inverse() const;
    /// The `Local` for which `Local * Parent` is this transform.
    [[nodiscard]] FTransform GetRelativeTransform(const FTransform& Parent) const;

    constexpr bool operator==(const FTransform&) const = default;
    bool Equals(const FTransform& Other, double Tolerance = KINDA_SMALL_NUMBER) const;
    /// True for an infinity too.
    bool ContainsNaN() const { return Rotation.ContainsNaN() || Translation.ContainsNaN() || Scale3D.ContainsNaN(); }
};

inline constexpr FTransform FTransform::Identity{};

uint32 GetTypeHash(const FTransform& Transform);
