#include <Troupe/Core/Vector.h>

#include <Troupe/Core/Hash.h>
#include <Troupe/Core/Rotator.h>
#include <Troupe/Core/String.h>

bool FVector::Normalize(double Tolerance)
{
    const double Squared = SizeSquared();
    if (!std::isfinite(Squared) || Squared <= Tolerance)
    {
        return false;
    }
    *this /= std::sqrt(Squared);
    return true;
}

FVector FVector::GetSafeNormal(double Tolerance) const
{
    FVector Normal = *this;
    return Normal.Normalize(Tolerance) ? Normal : ZeroVector;
}

FVector FVector::GetSafeNormal2D(double Tolerance) const
{
    return FVector(X, Y, 0).GetSafeNormal(Tolerance);
}

FVector FVector::GetClampedToMaxSize(double MaxSize) const
{
    return Size() <= MaxSize ? *this : GetSafeNormal(0) * FMath::Max(MaxSize, 0);
}

FRotator FVector::Rotation() const
{
    return {FMath::RadiansToDegrees(std::atan2(Z, Size2D())), FMath::RadiansToDegrees(std::atan2(Y, X)), 0};
}

FString FVector::ToString() const
{
    return FString::Printf("X=%.3f Y=%.3f Z=%.3f", X, Y, Z);
}

uint32 GetTypeHash(const FVector& Vector)
{
    return HashCombine(HashCombine(GetTypeHash(Vector.X), GetTypeHash(Vector.Y)), GetTypeHash(Vector.Z));
}
