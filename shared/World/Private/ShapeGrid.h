#pragma once

#include "Solid.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>
#include <absl/functional/function_ref.h>

#include <vector>

namespace Troupe::Internal
{
/// Finds the items near a sweep. Sizes differ by orders of magnitude, so there is a sparse grid over X and Y for each
/// kind of item and power of two. An item sits in one cell, that of its centre, in the finest grid whose cells are as
/// wide as it is.
class FShapeGrid
{
public:
    /// Items are small numbers, which the caller gives out. `Kind` is one bit.
    void Place(uint32 Item, uint32 Kind, const FFootprintRect& Footprint);
    void Remove(uint32 Item);

    /// Visits once each item of those kinds whose footprint the sweep may touch. `Visit` may shorten the sweep, which
    /// ends the search sooner. However large the sweep, the cost is bounded by the number of items.
    void Search(const FSweep& Sweep, uint32 Kinds, absl::FunctionRef<void(uint32 Item)> Visit) const;

private:
    using FCellKey = std::pair<int32, int32>;
    using FCell = absl::InlinedVector<uint32, 4>;

    struct FLevel
    {
        uint32 Kind = 0;
        double CellSize = 0;
        absl::flat_hash_map<FCellKey, FCell> Cells;
        /// For when there are fewer of them than there are cells to look up.
        std::vector<uint32> Items;
        /// Since it was last empty: the corners around every cell in use, and the greatest width of an item.
        FCellKey Low;
        FCellKey High;
        double Widest = 0;
    };

    struct FSpot
    {
        /// Negative if the item is not in the grid.
        int32 Level = -1;
        FCellKey Key;
        uint32 IndexInCell = 0;
        uint32 IndexInLevel = 0;
    };

    int32 FindOrAddLevel(uint32 Kind, double CellSize);
    void EnterCell(uint32 Item, FCellKey Key);
    void LeaveCell(uint32 Item);

    /// `Consider` takes a span of items.
    template <class F>
    static void SearchLevel(const FLevel& Level, const FSweep& Sweep, const F& Consider);

    std::vector<FLevel> Levels;
    /// Their indices. Large things are few, and the likeliest to cut a trace short.
    std::vector<int32> CoarsestFirst;
    /// By item.
    std::vector<FSpot> Spots;
    std::vector<FFootprintRect> Footprints;
};
}
