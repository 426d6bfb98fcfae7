#pragma once

#include "Solid.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>
#include <absl/functional/function_ref.h>

#include <vector>

namespace Troupe::Internal
{
/// Finds the items near a sweep. Sizes differ by orders of magnitude, so there is a sparse grid over X and Y for each
/// power of two. An item sits in one cell, that of its centre, in the finest grid whose cells are as wide as it is.
class FShapeGrid
{
public:
    /// Items are small numbers, which the caller gives out.
    void Place(uint32 Item, const FFootprintRect& Footprint);
    void Remove(uint32 Item);

    /// Visits once each item that the sweep may touch. `Visit` may shorten the sweep, which ends the search sooner.
    /// However large the sweep, the cost is bounded by the number of cells in use.
    void Search(const FSweep& Sweep, absl::FunctionRef<void(uint32 Item)> Visit) const;

private:
    using FCellKey = std::pair<int32, int32>;
    using FCell = absl::InlinedVector<uint32, 4>;

    struct FLevel
    {
        absl::flat_hash_map<FCellKey, FCell> Cells;
        /// Around every cell that has been in use since it was last empty.
        FCellKey Low;
        FCellKey High;
    };

    struct FSpot
    {
        /// Negative if the item is not in the grid.
        int32 Level = -1;
        FCellKey Key;
        uint32 IndexInCell = 0;
    };

    static void SearchLevel(const FLevel& Level, double CellSize, const FSweep& Sweep,
                            absl::FunctionRef<void(uint32 Item)> Visit);

    std::vector<FLevel> Levels;
    std::vector<FSpot> Spots;
};
}
