#pragma once

#include <Troupe/Core/Quat.h>

#include <algorithm>
#include <optional>

namespace Troupe::Internal
{
/// No shape, and no start of a query, is beyond this in any coordinate or size. It is as far as a location replicates.
inline constexpr double MaxSceneCoordinate = 0x1p31;
/// Longer than any way between two such things.
inline constexpr double MaxSceneDistance = 16 * MaxSceneCoordinate;

/// False for NaN too.
inline bool IsWithinScene(const FVector& Vector)
{
    return Vector.IsNearlyZero(MaxSceneCoordinate);
}

/// A sphere that moves in a straight line.
struct FSweep
{
    FVector Start;
    /// Of unit length, or zero.
    FVector Direction;
    double Length = 0;
    double Radius = 0;
};

struct FContact
{
    /// Along the sweep.
    double Distance = 0;
    /// Above 0 if the sweep starts inside.
    double Depth = 0;
    FVector Normal;
};

/// A rectangle in X and Y.
struct FFootprintRect
{
    double MinX = 0;
    double MinY = 0;
    double MaxX = 0;
    double MaxY = 0;

    FFootprintRect Join(const FFootprintRect& Other) const;
    double GetWidth() const { return std::max(MaxX - MinX, MaxY - MinY); }
};

/// The points within `Radius` of a box. A sphere has no extent and a box no radius, and a sphere that is swept against
/// either only adds to the radius.
struct FSolid
{
    FVector Center;
    FQuat Rotation;
    FVector Extent;
    double Radius = 0;

    bool operator==(const FSolid&) const = default;

    /// Its numbers are within the scene's limit, and no size is negative.
    bool IsSound() const;
    FFootprintRect GetFootprint() const;
    /// However it is turned, so that this also covers what lies between two poses.
    FFootprintRect GetTurningFootprint() const;
    /// Negative inside.
    double GetDistanceTo(const FVector& Point) const;
    /// A sweep that starts in touch, and does not head inwards, meets nothing. That lets it slide along and leave.
    std::optional<FContact> Meet(const FSweep& Sweep) const;

    static FSolid Blend(const FSolid& From, const FSolid& To, double Alpha);
};
}
