#include <Troupe/Internal/MotionAccess.h>

#include "WorldState.h"

// Where actors are drawn. The client works that out for its mirrors, typed or not.

namespace Troupe::Internal
{
FPose FPose::Blend(const FPose& From, const FPose& To, double Alpha)
{
    const FVector Location = FMath::Lerp(From.Location, To.Location, Alpha);
    if (From.Rotation.Pitch == To.Rotation.Pitch && From.Rotation.Roll == To.Rotation.Roll)
    {
        return {Location, FMath::Lerp(From.Rotation, To.Rotation, Alpha).GetNormalized()};
    }
    // Angle by angle, it would spin about itself where it pitches through the vertical.
    return {Location, FQuat::Slerp(FQuat(From.Rotation), FQuat(To.Rotation), Alpha).Rotator()};
}

FPose FPose::Carry(const FPose& From, const FPose& To) const
{
    const FQuat Turn = FQuat(To.Rotation) * FQuat(From.Rotation).Inverse();
    return {To.Location + Turn.RotateVector(Location - From.Location), (Turn * FQuat(Rotation)).Rotator()};
}

namespace
{
FPose GetDisplayPose(const AActor& Actor)
{
    const FWorldState* State = FWorldState::Of(Actor);
    IClientView* View = State != nullptr && State->Driver != nullptr ? State->Driver->GetClientView() : nullptr;
    // What a client has attached to a mirror by itself goes with that mirror.
    const AActor* Mirror = View != nullptr ? &Actor : nullptr;
    while (Mirror != nullptr && Mirror->HasAuthority())
    {
        Mirror = Mirror->GetAttachParentActor();
    }
    const std::optional<FPose> Pose = Mirror != nullptr ? View->GetDisplayPose(Mirror->GetActorId()) : std::nullopt;
    if (!Pose)
    {
        return FPose::Of(Actor);
    }
    return Mirror == &Actor ? *Pose : FPose::Of(Actor).Carry(FPose::Of(*Mirror), *Pose);
}
}
}

bool AActor::TeleportTo(const FVector& Location, const FRotator& Rotation)
{
    // First, so that the actors attached to it see the move for what it is.
    ++ActorTeleports;
    return SetActorLocationAndRotation(Location, Rotation);
}

FVector AActor::GetDisplayLocation() const
{
    return Troupe::Internal::GetDisplayPose(*this).Location;
}

FRotator AActor::GetDisplayRotation() const
{
    return Troupe::Internal::GetDisplayPose(*this).Rotation;
}
