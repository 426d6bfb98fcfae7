#include <Troupe/Core/Quat.h>

#include <Troupe/Core/Hash.h>
#include <Troupe/Core/String.h>

#include <glm/gtc/quaternion.hpp>

namespace
{
glm::dvec3 ToGlm(const FVector& V)
{
    return {V.X, V.Y, V.Z};
}

glm::dquat ToGlm(const FQuat& Q)
{
    return {Q.W, Q.X, Q.Y, Q.Z};
}

FQuat FromGlm(const glm::dquat& Q)
{
    return {Q.x, Q.y, Q.z, Q.w};
}
}

// Unreal's pitch and roll turn the opposite way to its yaw, and to glm's angles.
FQuat::FQuat(const FRotator& Rotator)
    : FQuat(FromGlm(glm::dquat(glm::radians(glm::dvec3(-Rotator.Roll, -Rotator.Pitch, Rotator.Yaw)))))
{
}

FQuat::FQuat(const FVector& Axis, double Angle) : FQuat(FromGlm(glm::angleAxis(Angle, ToGlm(Axis)))) {}

bool FQuat::Equals(const FQuat& Q, double Tolerance) const
{
    const double Sign = glm::dot(ToGlm(*this), ToGlm(Q)) < 0 ? -1 : 1;
    return FVector(X, Y, Z).Equals(Sign * FVector(Q.X, Q.Y, Q.Z), Tolerance) &&
           FMath::IsNearlyEqual(W, Sign * Q.W, Tolerance);
}

FQuat FQuat::operator*(const FQuat& Q) const
{
    return FromGlm(ToGlm(*this) * ToGlm(Q));
}

FVector FQuat::RotateVector(const FVector& V) const
{
    const glm::dvec3 Rotated = ToGlm(*this) * ToGlm(V);
    return {Rotated.x, Rotated.y, Rotated.z};
}

FQuat FQuat::GetNormalized(double Tolerance) const
{
    const double Squared = glm::dot(ToGlm(*this), ToGlm(*this));
    return std::isfinite(Squared) && Squared > Tolerance ? FromGlm(glm::normalize(ToGlm(*this))) : Identity;
}

FQuat FQuat::Slerp(const FQuat& From, const FQuat& To, double Alpha)
{
    return FromGlm(glm::slerp(ToGlm(From), ToGlm(To), Alpha)).GetNormalized();
}

double FQuat::AngularDistance(const FQuat& Q) const
{
    const FQuat Turn = Inverse() * Q;
    return 2 * std::atan2(FVector(Turn.X, Turn.Y, Turn.Z).Size(), std::abs(Turn.W));
}

// Not glm::eulerAngles, whose yaw and roll are rounding noise at the poles.
FRotator FQuat::Rotator() const
{
    const FVector Forward = GetForwardVector();
    const FVector Right = GetRightVector();
    FRotator Result = Forward.Rotation();
    if (Forward.Size2D() < SMALL_NUMBER)
    {
        Result.Yaw = FMath::RadiansToDegrees(std::atan2(-Right.X, Right.Y));
    }
    else
    {
        Result.Roll = FMath::RadiansToDegrees(std::atan2(-Right.Z, GetUpVector().Z));
    }
    return Result.GetNormalized();
}

FString FQuat::ToString() const
{
    return FString::Printf("X=%.9f Y=%.9f Z=%.9f W=%.9f", X, Y, Z, W);
}

uint32 GetTypeHash(const FQuat& Quat)
{
    return HashCombine(GetTypeHash(FVector(Quat.X, Quat.Y, Quat.Z)), GetTypeHash(Quat.W));
}
