#pragma once

#include <Troupe/Object/WeakObjectPtr.h>
#include <Troupe/World/Actor.h>
#include <Troupe/World/ShapeComponents.h>

#include <optional>

constexpr uint32 ECC_TO_BITFIELD(ECollisionChannel Channel)
{
    return Channel < 32 ? uint32{1} << Channel : 0;
}

/// Narrows an overlap or a trace. Name the members that you need: `{.IgnoredActor = this, .SweepRadius = 10}`.
struct FCollisionQueryParams
{
    static constexpr double MaxRewindSeconds = 1;

    const AActor* IgnoredActor = nullptr;
    TArray<const AActor*> IgnoredActors;
    /// Only actors of this class, unless it is null.
    TSubclassOf<AActor> ActorClass;
    /// Only shapes of these kinds: ECC_TO_BITFIELD of each, joined with `|`.
    uint32 ObjectTypes = ~uint32{0};

    /// A trace moves a sphere of this radius, in place of a point.
    double SweepRadius = 0;
    /// Does a trace report the shapes that it starts in?
    bool bFindInitialOverlaps = true;

    /// Finds shapes where they were at this world time, up to MaxRewindSeconds ago. A client has only the present.
    std::optional<double> RewindTo;

    void AddIgnoredActor(const AActor* Actor) { IgnoredActors.Add(Actor); }
};

/// Where a trace met a shape.
struct FHitResult
{
    /// False if it met nothing. Then `Location` is the trace's end, and there is no actor.
    bool bBlockingHit = false;
    /// It began inside the shape. `Normal` times `PenetrationDepth` is then the shortest way out.
    bool bStartPenetrating = false;
    /// How far it got, from 0 at the start to 1 at the end.
    double Time = 1;
    double Distance = 0;
    double PenetrationDepth = 0;

    /// The centre of the swept sphere as it touches.
    FVector Location;
    /// On the shape's surface.
    FVector ImpactPoint;
    /// Away from the shape. The two are the same, since what is swept is a sphere.
    FVector Normal;
    FVector ImpactNormal;
    FVector TraceStart;
    FVector TraceEnd;

    TWeakObjectPtr<UShapeComponent> Component;

    /// Both are null once the shape is destroyed.
    UShapeComponent* GetComponent() const { return Component.Get(); }
    AActor* GetActor() const { return Component.IsValid() ? Component->GetOwner() : nullptr; }
};
