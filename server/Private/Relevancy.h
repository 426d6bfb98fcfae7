#pragma once

#include "Connection.h"

#include <absl/container/flat_hash_set.h>

namespace Troupe
{
/// Puts connections in the order of the grid, so that those served one after another want the same actors.
void SortByPlace(std::span<FConnection*> Connections, const FGrid& Grid);

/// Brings connections' mirrors in line with what they may see now. Each thread has its own.
class FRelevancy
{
public:
    FRelevancy(const FActorTable& InActors, const FServerSettings& InSettings) : Actors(InActors), Settings(InSettings)
    {
    }

    /// The connections have been through SortByPlace.
    void Update(std::span<FConnection* const> Connections, uint32 Tick);

    /// These are for the game thread, once all threads are done.
    void ReportAdded(FActorTable& Table);
    uint64 MirrorsOverLimit = 0;

private:
    /// Finds the candidates of the first connection and of those that share its key, and returns how many those are.
    size_t QueryNeighbours(std::span<FConnection* const> Connections);
    void MarkRelevant(const FConnection& Connection);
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

    /// Candidates side by side, so that the compiler tests several at once. The last is filled up with some out of
    /// reach.
    struct FBatch
    {
        static constexpr size_t Size = 8;
        std::array<float, Size> X, Y, Z, EnterSquared, LeaveSquared;
        std::array<FActorIndex, Size> Actors;
    };

    std::vector<FGrid::FCandidate> Candidates;
    std::vector<FBatch> Batches;
    /// What their places are relative to.
    FVector Origin;
    /// For each actor, `Stamp + 1` if it may stay in the current connection's view, `Stamp + 2` if it may enter it too,
    /// and less otherwise. A new stamp wipes them all.
    std::vector<uint64> Marks;
    uint64 Stamp = 0;
    /// Those that may enter are the first `NumWanted`.
    std::vector<FActorIndex> Wanted;
    size_t NumWanted = 0;
    /// Of the current connection: the free slots, and once they are asked for, the ids of the mirrors on their way out.
    std::vector<FSlot> FreeSlots;
    std::optional<absl::flat_hash_set<FActorId>> GoneIds;
};
}
