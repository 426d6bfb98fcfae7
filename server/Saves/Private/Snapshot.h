#pragma once

#include "Belongings.h"
#include "RecordWriter.h"

#include <deque>

namespace Troupe
{
/// The saved values of one moment. Taking them is all that holds up the game, so it is only a copy into flat bytes.
/// Any thread can make documents of those afterwards.
struct FSnapshot
{
    /// The world's actors are copied in batches of this many, on all cores.
    static constexpr size_t ActorsPerBatch = 2048;

    struct FSlice
    {
        const FPackWriter* Bytes = nullptr;
        size_t Begin = 0;
        size_t End = 0;
        std::vector<FSharedDocument> Kept;
    };

    /// One document to be.
    struct FPart
    {
        std::string Key;
        FDocument Start;
        std::vector<FSlice> Slices;

        FDocument ToDocument() const;
    };

    /// Maps the memory, which would otherwise take as long as the copy. `LastSizes` is from the snapshot before.
    void Reserve(size_t NumActors, const std::vector<size_t>& LastSizes);
    std::vector<size_t> GetSizes() const;

    /// One for players and loose objects, and then one for each batch.
    std::deque<FPackWriter> Buffers{1};
    std::vector<FPart> Parts;
};

/// Fills a snapshot. For the game's thread.
class FSnapshotTaker
{
public:
    FSnapshotTaker(UWorld& InWorld, const FPlans& InPlans, FLedger& InLedger, FSnapshot& InSnapshot)
        : World(InWorld), Plans(InPlans), Ledger(InLedger), Snapshot(InSnapshot)
    {
    }

    /// `Kept` is what this build could not restore of the document, or null.
    void AddPlayer(std::string Key, APlayerController& Player, const FSharedDocument& Kept);
    /// Keeps a player who is not saved out of the world's document too.
    void LeaveOut(APlayerController& Player);
    /// After all players.
    void AddWorld(std::string Key, const FSharedDocument& Kept);

private:
    template <class F>
    FSnapshot::FSlice WriteSlice(FPackWriter& Out, FLooseObjects& Loose, F&& Write) const;
    FSnapshot::FSlice WriteLastSlice(FLooseObjects& Loose, const FSharedDocument& Kept);
    void WriteBatch(std::span<AActor* const> Actors, FRecordWriter& Writer) const;
    bool IsOfTheWorld(const AActor& Actor) const;

    UWorld& World;
    const FPlans& Plans;
    FLedger& Ledger;
    FSnapshot& Snapshot;
    absl::flat_hash_set<const AActor*> OfPlayers;
};
}
