#pragma once

#include "Nats.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Saves/PlayerStore.h>

namespace Troupe::Cluster
{
/// A value that trying again will not make readable.
class FUnreadableError : public FError
{
public:
    using FError::FError;
};

/// schemas/Cluster.fbs says what each field means.
struct FPlayerRecord
{
    static constexpr uint32 FormatVersion = 1;

    std::string Holder;
    std::string Zone;
    FBytes Pass;
    int64 PassEnd = 0;
    std::optional<FVector> Arrival;
    int64 SavedAt = 0;
    FSharedBytes Document;
    uint64 Base = 0;
    /// Not part of the value. 0 for a player who has none.
    uint64 Revision = 0;

    std::string Encode() const;
    /// Throws FUnreadableError.
    static FPlayerRecord Decode(const FBucketValue& Value);
};

inline std::string GetPlayersBucket(const FClusterSettings& Settings)
{
    return Settings.Name + "-players";
}

/// Players by key, changed only by compare-and-set.
///
/// A replicated bucket compares before it replicates, so NATS 2.9.10 accepts two updates of one revision that are under
/// way together (nats-server#4320), and later ones may across a change of leader. It does put them in one order. So
/// each value names the revision that it replaces, the first to name one wins, and both writer and reader check that.
class FPlayerBucket
{
public:
    /// Enough to still have the winner behind those that lost to it.
    static constexpr int32 History = 8;

    FPlayerBucket(const FNats& InNats, std::string InBucket) : Nats(InNats), Bucket(std::move(InBucket)) {}

    /// Leaves room for a record's other fields, and NATS's headers.
    size_t GetMaxDocumentBytes() const { return std::max<size_t>(Nats.GetMaxPayload(), 1024) - 1024; }
    FPlayerRecord Read(const std::string& Key) const;
    /// Replaces the revision that the record has, and returns it with its new one, or nothing if another was first. If
    /// it throws, it may have been written all the same.
    std::optional<FPlayerRecord> Replace(const std::string& Key, FPlayerRecord Record) const;

private:
    const FNats& Nats;
    std::string Bucket;
};
}
