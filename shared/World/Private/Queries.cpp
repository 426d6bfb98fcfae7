#include <Troupe/World/Queries.h>

#include "WorldState.h"

using namespace Troupe::Internal;

namespace
{
bool PassesQueryFilter(const FShapes::FShape& Shape, const FCollisionQueryParams& Params)
{
    return Shape.Actor != Params.IgnoredActor && !Params.IgnoredActors.Contains(Shape.Actor) &&
           (Params.ActorClass == nullptr || Shape.Actor->IsA(Params.ActorClass));
}

/// One trace, from its arguments to its results.
class FShapeTrace
{
public:
    struct FHit
    {
        FContact Contact;
        const FShapes::FShape* Shape = nullptr;

        /// The grid's order is arbitrary, so ties go by id, which a server and its clients agree on.
        bool operator<(const FHit& Other) const
        {
            return std::tuple(Contact.Distance, Shape->Actor->GetActorId(), Shape) <
                   std::tuple(Other.Contact.Distance, Other.Shape->Actor->GetActorId(), Other.Shape);
        }
    };

    FShapeTrace(const FVector& Start, const FVector& InEnd, const FCollisionQueryParams& InParams)
        : End(InEnd), Params(InParams), Length(std::hypot(End.X - Start.X, End.Y - Start.Y, End.Z - Start.Z)),
          Sweep{Start, Length > 0 ? (End - Start) / Length : FVector(), std::min(Length, MaxSceneDistance),
                Params.SweepRadius}
    {
    }

    template <class F>
    void Run(FShapes& Shapes, F&& OnHit)
    {
        if (!IsWithinScene(Sweep.Start) || End.ContainsNaN() || !std::isfinite(Length) ||
            !IsWithinScene(FVector(Sweep.Radius)) || Sweep.Radius < 0)
        {
            return;
        }
        Shapes.Search(Sweep, Params,
                      [&](const FShapes::FShape& Shape, const FSolid& Solid)
                      {
                          const std::optional<FContact> Contact = Solid.Meet(Sweep);
                          if (Contact && (Contact->Depth == 0 || Params.bFindInitialOverlaps) &&
                              PassesQueryFilter(Shape, Params))
                          {
                              OnHit(FHit{*Contact, &Shape});
                          }
                      });
    }

    /// With a little to spare, so that rounding hides no hit that ties with this one.
    void StopAt(const FHit& Hit) { Sweep.Length = std::min(Sweep.Length, Hit.Contact.Distance + 1); }

    FHitResult DescribeMiss() const { return {.Location = End, .TraceStart = Sweep.Start, .TraceEnd = End}; }

    FHitResult Describe(const FHit& Hit) const
    {
        const auto& [Distance, Depth, Normal] = Hit.Contact;
        const FVector Location = Sweep.Start + Sweep.Direction * Distance;
        return {.bBlockingHit = true,
                .bStartPenetrating = Depth > 0,
                .Time = Length > 0 ? Distance / Length : 0,
                .Distance = Distance,
                .PenetrationDepth = Depth,
                .Location = Location,
                .ImpactPoint = Location + Normal * (Depth - Sweep.Radius),
                .Normal = Normal,
                .ImpactNormal = Normal,
                .TraceStart = Sweep.Start,
                .TraceEnd = End,
                .Component = Hit.Shape->Component};
    }

private:
    FVector End;
    const FCollisionQueryParams& Params;
    double Length;
    FSweep Sweep;
};
}

TArray<AActor*> UWorld::OverlapSphere(const FVector& Center, double Radius, const FCollisionQueryParams& Params) const
{
    if (!IsWithinScene(Center) || !std::isfinite(Radius) || Radius < 0)
    {
        return {};
    }
    struct FOverlap
    {
        FActorId Id;
        double Distance;
        AActor* Actor;
    };
    absl::InlinedVector<FOverlap, 32> Overlaps;
    State->Scene.Shapes.Search({.Start = Center, .Radius = std::min(Radius, MaxSceneDistance)}, Params,
                               [&](const FShapes::FShape& Shape, const FSolid& Solid)
                               {
                                   const double Distance = Solid.GetDistanceTo(Center);
                                   if (Distance <= Radius && PassesQueryFilter(Shape, Params))
                                   {
                                       Overlaps.push_back({Shape.Actor->GetActorId(), Distance, Shape.Actor});
                                   }
                               });

    // An actor counts once, by its nearest shape.
    std::ranges::sort(Overlaps, {}, [](const FOverlap& Each) { return std::pair(Each.Id, Each.Distance); });
    Overlaps.erase(std::ranges::unique(Overlaps, {}, &FOverlap::Id).begin(), Overlaps.end());
    std::ranges::sort(Overlaps, {}, [](const FOverlap& Each) { return std::pair(Each.Distance, Each.Id); });

    TArray<AActor*> Actors;
    Actors.Reserve(static_cast<int32>(Overlaps.size()));
    std::ranges::for_each(Overlaps, [&](const FOverlap& Each) { Actors.Add(Each.Actor); });
    return Actors;
}

bool UWorld::LineTraceSingle(FHitResult& OutHit, const FVector& Start, const FVector& End,
                             const FCollisionQueryParams& Params) const
{
    FShapeTrace Trace(Start, End, Params);
    std::optional<FShapeTrace::FHit> First;
    Trace.Run(State->Scene.Shapes,
              [&](const FShapeTrace::FHit& Hit)
              {
                  First = First ? std::min(*First, Hit) : Hit;
                  Trace.StopAt(Hit);
              });
    OutHit = First ? Trace.Describe(*First) : Trace.DescribeMiss();
    return OutHit.bBlockingHit;
}

bool UWorld::LineTraceMulti(TArray<FHitResult>& OutHits, const FVector& Start, const FVector& End,
                            const FCollisionQueryParams& Params) const
{
    FShapeTrace Trace(Start, End, Params);
    absl::InlinedVector<FShapeTrace::FHit, 16> Hits;
    Trace.Run(State->Scene.Shapes, [&](const FShapeTrace::FHit& Hit) { Hits.push_back(Hit); });
    std::sort(Hits.begin(), Hits.end());
    OutHits.Reset();
    std::ranges::for_each(Hits, [&](const FShapeTrace::FHit& Hit) { OutHits.Add(Trace.Describe(Hit)); });
    return !OutHits.IsEmpty();
}
