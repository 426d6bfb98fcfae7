#pragma once

#include <Troupe/World/Actor.h>

#include <optional>

namespace Troupe::Internal
{
struct FPose
{
    FVector Location;
    FRotator Rotation;

    static FPose Of(const AActor& Actor) { return {Actor.GetActorLocation(), Actor.GetActorRotation()}; }
    /// Turns the shorter way round.
    static FPose Blend(const FPose& From, const FPose& To, double Alpha);
    /// Where this ends up if it is fixed to something that goes from one pose to another.
    FPose Carry(const FPose& From, const FPose& To) const;
};

/// What a client draws, which is a view on top of its mirrors' state.
class IClientView
{
public:
    /// Nothing if there is no such mirror.
    virtual std::optional<FPose> GetDisplayPose(FActorId Actor) = 0;
    /// Has the pawn drawn there, for as long as this is called in every frame.
    virtual void ShowPrediction(FActorId Pawn, const FPose& Pose) = 0;
    virtual void CountCorrection() = 0;

protected:
    ~IClientView() = default;
};

/// The part of an actor's state that tells clients how to draw it.
class FMotionAccess
{
public:
    static uint8 GetTeleports(const AActor& Actor) { return Actor.ActorTeleports; }

    /// For a server: the actor is looked at once in so many ticks.
    static void SetUpdateInterval(AActor& Actor, double Ticks)
    {
        const auto Skipped = static_cast<uint8>(Ticks < UINT8_MAX ? Ticks - 1e-6 : UINT8_MAX);
        // A write would dirty the cache line of every actor in every tick.
        if (Actor.ActorTicksSkipped != Skipped)
        {
            Actor.ActorTicksSkipped = Skipped;
        }
    }
};
}
