#pragma once

#include "ShapeGrid.h"
#include "ShapeTrail.h"

#include <Troupe/World/Queries.h>

#include <memory>

namespace Troupe::Internal
{
/// A world's shapes, as they are and as they lately were. A move only marks its actor, and the grid catches up before
/// the next query and at the end of the tick.
class FShapes
{
public:
    struct FShape
    {
        UShapeComponent* Component = nullptr;
        AActor* Actor = nullptr;
        FSolid Solid;
        /// False while its collision is off, or its solid is not sound.
        bool bFindable = false;
        /// Since its trail's last sample.
        bool bMoved = false;
        uint8 Teleports = 0;
        /// ECC_TO_BITFIELD of its object type.
        uint32 Kind = 0;
        double FindableSince = 0;
        /// Only if it has moved within the time that can be rewound.
        std::unique_ptr<FShapeTrail> Trail;
        uint32 IndexInTrailing = 0;
    };

    void Add(UShapeComponent& Component);
    void Remove(UShapeComponent& Component);
    void MarkStale(AActor& Actor);
    void Refresh();
    void EndTick();

    /// Visits the shapes that may touch the sweep, of the kinds and at the time that `Params` asks for, each with its
    /// solid at that time. `Visit` may shorten the sweep.
    void Search(const FSweep& Sweep, const FCollisionQueryParams& Params,
                absl::FunctionRef<void(const FShape& Shape, const FSolid& Solid)> Visit);

private:
    void Refresh(uint32 Index);
    void BeginMove(uint32 Index);
    void Hide(uint32 Index);
    void DropTrail(uint32 Index);

    /// Null until it has had a shape.
    const UWorld* World = nullptr;
    double LastTickSeconds = 0;

    std::vector<FShape> All;
    std::vector<uint32> FreeIndices;
    std::vector<AActor*> StaleActors;
    FShapeGrid Grid;

    /// Those with a trail, and a grid of where each has been.
    std::vector<uint32> Trailing;
    FShapeGrid TrailGrid;
};
}
