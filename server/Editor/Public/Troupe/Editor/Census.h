#pragma once

#include <Troupe/Core/Value.h>
#include <Troupe/World/World.h>

namespace Troupe::Editor
{
struct FActorFilter
{
    /// Words, each of which is part of the name or the class, or the whole id.
    std::string Search;
    /// Null for all.
    const UClass* Class = nullptr;
};

struct FMapArea
{
    double MinX = 0;
    double MinY = 0;
    double MaxX = 0;
    double MaxY = 0;
};

/// A plain copy of which actors a world has, and where. It is taken a slice at a time, so that no tick waits long, and
/// can then be asked from any thread.
class FCensus
{
public:
    static constexpr size_t SliceActors = 16'384;
    /// As for relevancy, a place beyond this counts as being on the edge.
    static constexpr double WorldEdge = 2147483648.0;

    /// Takes and touches the memory for about that many actors, on any thread, which spares the slices its page faults.
    explicit FCensus(size_t ExpectedActors = 0);

    /// Between ticks, of which any number may run from one call to the next. True once it is complete.
    bool Continue(const UWorld& World, size_t MaxActors = SliceActors);

    size_t GetCount() const { return Rows.size(); }
    const FMapArea& GetBounds() const { return Bounds; }
    /// The members of the responses of the outliner and the map.
    FValue::FObject List(const FActorFilter& Filter, size_t Offset, size_t Limit) const;
    FValue::FObject Map(const FActorFilter& Filter, const FMapArea& Area, size_t Limit) const;

private:
    struct FRow
    {
        FActorId Id{};
        const UClass* Class = nullptr;
        double X = 0;
        double Y = 0;
        /// Within `Names`.
        uint32 NameStart = 0;
        uint32 NameBytes = 0;
        float Yaw = 0;
        /// Of a root that is a shape. A box has half of its size, and the radius of a circle around it.
        float Radius = 0;
        float BoxX = 0;
        float BoxY = 0;
    };

    void Reserve(size_t Actors);
    void Add(const AActor& Actor);
    std::string_view GetName(const FRow& Row) const { return {Names.data() + Row.NameStart, Row.NameBytes}; }
    std::vector<const FRow*> Search(const std::string& Words) const;
    FValue Describe(const FRow& Row) const;

    /// The start of the world's list, as far as it has been read. These are only compared, since they may be gone.
    std::vector<const AActor*> Visited;
    std::vector<FRow> Rows;
    std::string Names;
    FMapArea Bounds;
};
}
