#pragma once

#include "Membership.h"

namespace Troupe::Cluster
{
/// One player's record, for as long as this server is its holder. Any thread may say what should be in it, without
/// waiting, and any worker may then write that.
class FHolding
{
public:
    /// Without a record, it reads it first.
    FHolding(std::string InKey, std::string InLease, std::optional<FPlayerRecord> Record)
        : Key(std::move(InKey)), Lease(std::move(InLease)), Known(std::move(Record))
    {
    }

    /// After the last state, or a release, a save's is out of date and has no effect.
    void SetState(FSaveRow Row, bool bLast);
    void Release(std::optional<FPassage> Passage);
    /// Returns once NATS has all that was said before. Throws FError if it may not.
    void Flush(FMembership& Membership);
    /// Has the record turned out to name another holder?
    bool IsLost() const { return bLost; }

    const std::string Key;
    const std::string Lease;

private:
    struct FWish
    {
        uint64 Version = 0;
        FSaveRow State;
        bool bLast = false;
        bool bRelease = false;
        std::optional<FPassage> Passage;
    };

    FPlayerRecord Apply(const FWish& Wanted, FPlayerRecord Record, size_t MaxBytes);

    std::mutex WishMutex;
    FWish Wish;

    std::mutex WriteMutex;
    /// Nothing after a write of unknown outcome.
    std::optional<FPlayerRecord> Known;
    uint64 KnownRevision = 0;
    uint64 WrittenVersion = 0;
    bool bTooLarge = false;
    std::atomic<bool> bLost = false;
};
}
