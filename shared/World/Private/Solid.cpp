#include "Solid.h"

#include <algorithm>
#include <array>

namespace Troupe::Internal
{
namespace
{
/// In centimetres. It absorbs the rounding in a place that an earlier sweep stopped at.
constexpr double TouchTolerance = 1e-6;
constexpr std::array VectorAxes{&FVector::X, &FVector::Y, &FVector::Z};

// These functions work in the box's own space, where it is centred and not turned.

struct FBoxGap
{
    /// Negative inside.
    double Distance = 0;
    FVector Normal;
};

FBoxGap MeasureFromBox(const FVector& Extent, const FVector& Point)
{
    FVector Offset;
    FBoxGap NearestFace{.Distance = -INFINITY};
    for (const auto Axis : VectorAxes)
    {
        Offset.*Axis = Point.*Axis - std::clamp(Point.*Axis, -(Extent.*Axis), Extent.*Axis);
        if (const double Beyond = std::abs(Point.*Axis) - Extent.*Axis; Beyond > NearestFace.Distance)
        {
            NearestFace = {.Distance = Beyond};
            NearestFace.Normal.*Axis = std::copysign(1, Point.*Axis);
        }
    }
    const double Distance = Offset.Size();
    return Distance > TouchTolerance / 2 ? FBoxGap{Distance, Offset / Distance} : NearestFace;
}

/// The distances between which the sweep's centre is in the box. The first is the greater if it never is.
std::pair<double, double> ClipToBox(const FVector& Extent, const FSweep& Sweep)
{
    double Enter = 0;
    double Leave = Sweep.Length;
    for (const auto Axis : VectorAxes)
    {
        const double Start = Sweep.Start.*Axis;
        if (const double Speed = Sweep.Direction.*Axis; Speed != 0)
        {
            const double Face = std::copysign(Extent.*Axis, Speed);
            Enter = std::max(Enter, (-Face - Start) / Speed);
            Leave = std::min(Leave, (Face - Start) / Speed);
        }
        else if (std::abs(Start) > Extent.*Axis)
        {
            return {1, 0};
        }
    }
    return {Enter, Leave};
}

/// Between two of the box's planes, one face, edge or corner stays the nearest, and the offset from it is linear.
std::optional<double> ReachWithinStretch(const FVector& Extent, const FSweep& Sweep, double From, double To)
{
    const FVector First = Sweep.Start + Sweep.Direction * From;
    const FVector Middle = Sweep.Start + Sweep.Direction * ((From + To) / 2);
    FVector Offset;
    FVector Velocity;
    for (const auto Axis : VectorAxes)
    {
        if (std::abs(Middle.*Axis) >= Extent.*Axis)
        {
            Offset.*Axis = First.*Axis - std::copysign(Extent.*Axis, Middle.*Axis);
            Velocity.*Axis = Sweep.Direction.*Axis;
        }
    }
    if (Offset.Dot(Velocity) >= 0)
    {
        return std::nullopt;
    }
    const double Closest = -Offset.Dot(Velocity) / Velocity.SizeSquared();
    const double Spare = FMath::Square(Sweep.Radius) - (Offset + Velocity * Closest).SizeSquared();
    if (!(Spare >= 0))
    {
        return std::nullopt;
    }
    const double Distance = From + std::max(0.0, Closest - std::sqrt(Spare / Velocity.SizeSquared()));
    return Distance <= To ? std::optional(Distance) : std::nullopt;
}

/// How far a sweep that starts clear of the box gets.
std::optional<double> ReachBox(const FVector& Extent, const FSweep& Sweep, double Enter, double Leave)
{
    if (Sweep.Radius <= TouchTolerance)
    {
        return Enter;
    }
    for (double From = Enter;;)
    {
        double To = Leave;
        for (const auto Axis : VectorAxes)
        {
            for (const double Plane : {-(Extent.*Axis), Extent.*Axis})
            {
                const double Speed = Sweep.Direction.*Axis;
                const double Crossing = Speed != 0 && Plane != 0 ? (Plane - Sweep.Start.*Axis) / Speed : To;
                To = Crossing > From ? std::min(To, Crossing) : To;
            }
        }
        if (const std::optional<double> Distance = ReachWithinStretch(Extent, Sweep, From, To); Distance || To == Leave)
        {
            return Distance;
        }
        From = To;
    }
}
}

FFootprintRect FFootprintRect::Join(const FFootprintRect& Other) const
{
    return {std::min(MinX, Other.MinX), std::min(MinY, Other.MinY), std::max(MaxX, Other.MaxX),
            std::max(MaxY, Other.MaxY)};
}

bool FSolid::IsSound() const
{
    return IsWithinScene(Center) && IsWithinScene(Extent) && !Rotation.ContainsNaN() && Radius <= MaxSceneCoordinate &&
           std::min({Radius, Extent.X, Extent.Y, Extent.Z}) >= 0;
}

FFootprintRect FSolid::GetFootprint() const
{
    FVector Reach(Radius);
    if (!Extent.IsZero())
    {
        for (const FVector& Edge : {FVector(Extent.X, 0, 0), FVector(0, Extent.Y, 0), FVector(0, 0, Extent.Z)})
        {
            const FVector Turned = Rotation.RotateVector(Edge);
            Reach += FVector(std::abs(Turned.X), std::abs(Turned.Y), 0);
        }
    }
    return {Center.X - Reach.X, Center.Y - Reach.Y, Center.X + Reach.X, Center.Y + Reach.Y};
}

FFootprintRect FSolid::GetTurningFootprint() const
{
    const double Reach = Extent.Size() + Radius;
    return {Center.X - Reach, Center.Y - Reach, Center.X + Reach, Center.Y + Reach};
}

double FSolid::GetDistanceTo(const FVector& Point) const
{
    return (Extent.IsZero() ? FVector::Dist(Center, Point)
                            : MeasureFromBox(Extent, Rotation.UnrotateVector(Point - Center)).Distance) -
           Radius;
}

std::optional<FContact> FSolid::Meet(const FSweep& Sweep) const
{
    FSweep Local{Sweep.Start - Center, Sweep.Direction, Sweep.Length, Sweep.Radius + Radius};
    if (Rotation != FQuat::Identity)
    {
        Local.Start = Rotation.UnrotateVector(Local.Start);
        Local.Direction = Rotation.UnrotateVector(Local.Direction);
    }
    const auto [Enter, Leave] = ClipToBox(Extent + FVector(Local.Radius), Local);
    if (Enter > Leave)
    {
        return std::nullopt;
    }

    const FBoxGap Gap = MeasureFromBox(Extent, Local.Start);
    const double Depth = Local.Radius - Gap.Distance;
    if (Depth > TouchTolerance)
    {
        return FContact{0, Depth, Rotation.RotateVector(Gap.Normal)};
    }
    if (Depth >= -TouchTolerance && Gap.Normal.Dot(Local.Direction) > -SMALL_NUMBER)
    {
        return std::nullopt;
    }
    const std::optional<double> Distance = ReachBox(Extent, Local, Enter, Leave);
    if (!Distance)
    {
        return std::nullopt;
    }
    // A ray meets a flat box on both of its faces at once, and it is the near one that counts.
    const FVector Normal = MeasureFromBox(Extent, Local.Start + Local.Direction * *Distance).Normal;
    const bool bFarSide = Local.Radius <= TouchTolerance && Normal.Dot(Local.Direction) > 0;
    return FContact{*Distance, 0, Rotation.RotateVector(bFarSide ? -Normal : Normal)};
}

FSolid FSolid::Blend(const FSolid& From, const FSolid& To, double Alpha)
{
    return {FMath::Lerp(From.Center, To.Center, Alpha),
            From.Rotation == To.Rotation ? From.Rotation : FQuat::Slerp(From.Rotation, To.Rotation, Alpha),
            FMath::Lerp(From.Extent, To.Extent, Alpha), FMath::Lerp(From.Radius, To.Radius, Alpha)};
}
}
