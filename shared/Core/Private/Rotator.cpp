#include <Troupe/Core/Rotator.h>

#include <Troupe/Core/Quat.h>
#include <Troupe/Core/String.h>

FRotator::FRotator(const FQuat& Quat) : FRotator(Quat.Rotator()) {}

double FRotator::NormalizeAxis(double Angle)
{
    const double Nearest = std::abs(Angle) <= 180 ? Angle : std::remainder(Angle, 360);
    // Adding zero turns -0 into 0.
    return Nearest == -180 ? 180 : Nearest + 0.0;
}

double FRotator::ClampAxis(double Angle)
{
    const double Nearest = NormalizeAxis(Angle);
    // A tiny negative angle plus a turn rounds to 360.
    return Nearest < 0 ? std::fmod(Nearest + 360, 360) : Nearest;
}

FRotator FRotator::GetNormalized() const
{
    return {NormalizeAxis(Pitch), NormalizeAxis(Yaw), NormalizeAxis(Roll)};
}

bool FRotator::IsNearlyZero(double Tolerance) const
{
    const FRotator Normal = GetNormalized();
    return FVector(Normal.Pitch, Normal.Yaw, Normal.Roll).IsNearlyZero(Tolerance);
}

FVector FRotator::Vector() const
{
    const double Elevation = FMath::DegreesToRadians(Pitch);
    const double Heading = FMath::DegreesToRadians(Yaw);
    return {std::cos(Elevation) * std::cos(Heading), std::cos(Elevation) * std::sin(Heading), std::sin(Elevation)};
}

FQuat FRotator::Quaternion() const
{
    return FQuat(*this);
}

FVector FRotator::RotateVector(const FVector& V) const
{
    return Quaternion().RotateVector(V);
}

FVector FRotator::UnrotateVector(const FVector& V) const
{
    return Quaternion().UnrotateVector(V);
}

FString FRotator::ToString() const
{
    return FString::Printf("P=%f Y=%f R=%f", Pitch, Yaw, Roll);
}

uint32 GetTypeHash(const FRotator& Rotator)
{
    return GetTypeHash(FVector(Rotator.Pitch, Rotator.Yaw, Rotator.Roll));
}
