#pragma once

#include <Troupe/Core/Vector.h>
#include <Troupe/Internal/Prefetch.h>

#include <absl/container/flat_hash_map.h>

#include <vector>

namespace Troupe
{
/// Where an actor sits in the server's tables. It is reused, but only once no mirror refers to it.
using FActorIndex = uint32;

/// Finds the actors whose cull distance reaches a place. Only an actor that moves costs anything to keep up.
///
/// Cull distances may differ by orders of magnitude, so there is a uniform grid over X and Y for each power of two.
class FGrid
{
public:
    /// An actor that some point of a box may see, placed relative to the box's low corner.
    struct FCandidate
    {
        float X = 0;
        float Y = 0;
        float Z = 0;
        float EnterSquared = 0;
        float LeaveSquared = 0;
        FActorIndex Actor = 0;
    };

    /// Inserts or moves. The location has been through Confine, and the distances are finite.
    void Place(FActorIndex Actor, const FVector& Location, float EnterSquared, float LeaveSquared);
    /// Does nothing if the actor is not here.
    void Remove(FActorIndex Actor);

    /// What Place will touch, in two steps. Any index will do.
    void PrefetchWhereabouts(FActorIndex Actor) const
    {
        PrefetchLine(Actor < Whereabouts.size() ? &Whereabouts[Actor] : nullptr);
    }
    void PrefetchEntry(FActorIndex Actor) const
    {
        PrefetchLine(Actor < Whereabouts.size() ? Whereabouts[Actor].Entry : nullptr);
    }

    /// In no particular order, at the front of `Memory`.
    std::span<const FCandidate> Query(const FVector& Low, const FVector& High, std::vector<FCandidate>& Memory) const;

    /// Viewers whose keys are equal are close enough to share a query, and viewers in order of key are near each other.
    uint64 GetViewerKey(const FVector& Location) const { return Levels[BusiestLevel].GetKey(Location); }

    /// A location as it travels: NaN is 0, and the rest is clamped to 2^31 cm.
    static FVector Confine(const FVector& Location);

private:
    struct FEntry
    {
        FVector Location;
        float EnterSquared = 0;
        float LeaveSquared = 0;
        FActorIndex Actor = 0;
    };
    using FCell = std::vector<FEntry>;

    struct FLevel
    {
        double CellsPerUnit = 0;
        /// The longest distance of any actor that has been here.
        double Reach = 0;
        size_t NumActors = 0;
        absl::flat_hash_map<uint64, FCell> Cells;

        uint32 GetCoordinate(double Value) const;
        uint64 GetKey(const FVector& Location) const;
    };

    struct FWhere
    {
        uint64 Key = 0;
        /// Null when the actor is not here.
        FEntry* Entry = nullptr;
        uint8 Level = 0;
    };

    static std::vector<FLevel> MakeLevels();
    void Insert(const FEntry& Entry);

    std::vector<FLevel> Levels = MakeLevels();
    size_t BusiestLevel = 0;
    std::vector<FWhere> Whereabouts;
    /// The memory of cells that have emptied, for those that an actor walks into next.
    std::vector<FCell> SpareCells;
};
}
