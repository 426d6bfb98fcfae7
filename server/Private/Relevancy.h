#pragma once

#include "Connection.h"
#include "Neighbourhood.h"

#include <absl/container/flat_hash_set.h>

namespace Troupe
{
/// Puts connections in the order of the grid, so that those served one after another want the same actors.
void SortByPlace(std::span<FConnection*> Connections, const FGrid& Grid);

/// Brings connections' mirrors in line with what they may see now. Each thread has its own.
class FRelevancy
{
public:
    FRelevancy(const FActorTable& InActors, const FServerSettings& InSettings)
        : Actors(InActors), Settings(InSettings), Near(InActors)
    {
    }

    /// `Connections` is this thread's stretch of `All`, which have been through SortByPlace.
    void Update(std::span<FConnection* const> Connections, std::span<FConnection* const> All, uint32 Tick);

    /// These are for the game thread, once all threads are done.
    void ReportAdded(FActorTable& Table);
    uint64 MirrorsOverLimit = 0;

private:
    /// One query of the grid serves a connection and all that share its key.
    void FindNeighbourhood(std::span<FConnection* const> All, size_t Member);
    /// Returns how many of the wanted actors have a slot.
    size_t MatchSlots(FConnection& Connection, uint32 Tick);
    void ChangeSlot(FConnection& Connection, FSlot Index, bool bWanted, uint32 Tick);
    bool IsStillLeaving(const FMirrorTable& Mirrors, const FActorRecord& Record);
    void AddSlots(FMirrorTable& Mirrors, FActorId Player, uint32 Tick);

    const FActorTable& Actors;
    const FServerSettings& Settings;

    std::vector<FActorIndex> Added;
    /// Actors whose mirrors were on their way out and are wanted again.
    std::vector<FActorIndex> Returned;

    FNeighbourhood Near;
    /// The slots that are free, or on their way there, or should be.
    std::vector<FSlot> UnusualSlots;
    std::vector<FActorIndex> Entering;
    /// Of the current connection: the free slots, and once they are asked for, the ids of the mirrors on their way out.
    std::vector<FSlot> FreeSlots;
    std::optional<absl::flat_hash_set<FActorId>> GoneIds;
};
}
