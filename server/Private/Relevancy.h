#pragma once

#include "Connection.h"

namespace Troupe
{
/// Brings connections' mirrors in line with what their clients have acknowledged and with what they may see now.
/// Each thread has its own.
class FRelevancy
{
public:
    FRelevancy(const FActorTable& InActors, const FServerSettings& InSettings) : Actors(InActors), Settings(InSettings)
    {
    }

    /// The connections are near each other, and share one query of the grid.
    void Update(std::span<FConnection* const> Neighbours, uint32 Tick);

    /// What the actor table has to hear of, once the threads are done.
    std::vector<FActorIndex> Added;
    std::vector<FActorIndex> Removed;
    /// Actors whose mirrors were on their way out and are wanted again.
    std::vector<FActorIndex> Returned;
    uint64 MirrorsOverLimit = 0;

private:
    void Settle(FConnection& Connection);
    void MarkRelevant(const FConnection& Connection, const FVector& Origin);
    void MatchSlots(std::vector<FMirrorSlot>& Slots, uint32 Tick);
    void AddSlots(std::vector<FMirrorSlot>& Slots, uint32 Tick);

    const FActorTable& Actors;
    const FServerSettings& Settings;

    std::vector<FGrid::FCandidate> Candidates;
    /// For each actor, `Stamp + 1` if it may stay in the current connection's view, `Stamp + 2` if it may enter it too,
    /// and less otherwise. A new stamp wipes them all.
    std::vector<uint64> Marks;
    uint64 Stamp = 0;
    /// Those that may enter are the first `NumWanted`.
    std::vector<FActorIndex> Wanted;
    size_t NumWanted = 0;
    std::vector<FSlot> FreeSlots;
};
}
