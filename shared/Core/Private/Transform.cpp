#include <Troupe/Core/Transform.h>

#include <Troupe/Core/Hash.h>

namespace
{
FVector InvertScale(const FVector& Scale)
{
    const auto Invert = [](double Factor) { return FMath::IsNearlyZero(Factor) ? 0 : 1 / Factor; };
    return {Invert(Scale.X), Invert(Scale.Y), Invert(Scale.Z)};
}
}

FVector FTransform::InverseTransformPosition(const FVector& Position) const
{
    return InverseTransformVector(Position - Translation);
}

FVector FTransform::InverseTransformVector(const FVector& Vector) const
{
    return Rotation.UnrotateVector(Vector) * InvertScale(Scale3D);
}

FTransform FTransform::operator*(const FTransform& Then) const
{
    return FTransform(Then.Rotation * Rotation, Then.TransformPosition(Translation), Then.Scale3D * Scale3D);
}

FTransform FTransform::Inverse() const
{
    FTransform Result(Rotation.Inverse(), FVector::ZeroVector, InvertScale(Scale3D));
    Result.Translation = Result.TransformVector(-Translation);
    return Result;
}

FTransform FTransform::GetRelativeTransform(const FTransform& Parent) const
{
    return FTransform(Parent.Rotation.Inverse() * Rotation, Parent.InverseTransformPosition(Translation),
                      Scale3D * InvertScale(Parent.Scale3D));
}

bool FTransform::Equals(const FTransform& Other, double Tolerance) const
{
    return Rotation.Equals(Other.Rotation, Tolerance) && Translation.Equals(Other.Translation, Tolerance) &&
           Scale3D.Equals(Other.Scale3D, Tolerance);
}

uint32 GetTypeHash(const FTransform& Transform)
{
    return HashCombine(HashCombine(GetTypeHash(Transform.Rotation), GetTypeHash(Transform.Translation)),
                       GetTypeHash(Transform.Scale3D));
}
