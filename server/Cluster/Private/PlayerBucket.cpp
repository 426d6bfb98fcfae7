#include "PlayerBucket.h"

#include "FlatViews.h"

#include <Troupe/Saves/Saves.h>

#include <Cluster_generated.h>
#include <absl/strings/escaping.h>

namespace Troupe::Cluster
{
namespace
{
constexpr const char* Behind = "the bucket's leader is behind";

/// A bucket's keys have few characters to choose from.
std::string Escape(const std::string& Key)
{
    return absl::WebSafeBase64Escape(Key);
}
}

std::string FPlayerRecord::Encode() const
{
    flatbuffers::FlatBufferBuilder Builder;
    const auto Where = Arrival ? CreatePlace(Builder, Arrival->X, Arrival->Y, Arrival->Z) : 0;
    FinishPlayerBuffer(Builder, CreatePlayerDirect(Builder, FormatVersion, FSaves::FormatVersion, Base, Holder.c_str(),
                                                   Zone.c_str(), &Pass, PassEnd, Where, SavedAt, Document.get()));
    return {reinterpret_cast<const char*>(Builder.GetBufferPointer()), Builder.GetSize()};
}

FPlayerRecord FPlayerRecord::Decode(const FBucketValue& Value)
{
    // An operator has deleted the player, which outranks all that came before.
    if (Value.Data.empty())
    {
        return {.Base = Value.Revision - 1, .Revision = Value.Revision};
    }
    const FBytes Bytes(Value.Data.begin(), Value.Data.end());
    const auto* Flat = Verify<Player>(Bytes);
    if (Flat == nullptr || !PlayerBufferHasIdentifier(Bytes.data()))
    {
        throw FUnreadableError("its value in NATS is damaged");
    }
    if (Flat->version() > FormatVersion || Flat->save_version() > FSaves::FormatVersion)
    {
        throw FUnreadableError("it was saved by a newer Troupe");
    }
    const FBytesView Secret = View(Flat->pass());
    const FBytesView Saved = View(Flat->document());
    const Place* Where = Flat->arrival();
    return {std::string(View(Flat->holder())),
            std::string(View(Flat->zone())),
            {Secret.begin(), Secret.end()},
            Flat->pass_end(),
            Where != nullptr ? std::optional(FVector(Where->x(), Where->y(), Where->z())) : std::nullopt,
            Flat->saved_at(),
            Saved.empty() ? nullptr : std::make_shared<const FBytes>(Saved.begin(), Saved.end()),
            Flat->base(),
            Value.Revision};
}

FPlayerRecord FPlayerBucket::Read(const std::string& Key) const
{
    const std::optional<FBucketValue> Last = Nats.GetLast(Bucket, Escape(Key));
    if (!Last)
    {
        return {};
    }
    // A writer builds only on a winner, so any base is one.
    FPlayerRecord Winner{.Revision = FPlayerRecord::Decode(*Last).Base};
    for (uint64 Seen = Winner.Revision; Seen < Last->Revision;)
    {
        const std::optional<FBucketValue> Next = Nats.GetNext(Bucket, Escape(Key), Seen);
        FPlayerRecord Record = FPlayerRecord::Decode(Next ? *Next : throw FError(Behind));
        Seen = Record.Revision;
        if (Record.Base >= Winner.Revision)
        {
            Winner = std::move(Record);
        }
    }
    return Winner;
}

std::optional<FPlayerRecord> FPlayerBucket::Replace(const std::string& Key, FPlayerRecord Record) const
{
    Record.Base = Record.Revision;
    const std::string Value = Record.Encode();
    for (uint64 Expected = Record.Base;;)
    {
        const std::optional<uint64> Written = Nats.Update(Bucket, Escape(Key), Value, Expected);
        uint64 Seen = Record.Base;
        while (const std::optional<FBucketValue> Next = Nats.GetNext(Bucket, Escape(Key), Seen))
        {
            Record.Revision = Seen = Next->Revision;
            if (FPlayerRecord::Decode(*Next).Base >= Record.Base)
            {
                return Written == Seen ? std::optional(std::move(Record)) : std::nullopt;
            }
        }
        // All that follow the base have lost to it, and NATS compares with the last of those.
        if (Written || std::exchange(Expected, Seen) == Seen)
        {
            throw FError(Behind);
        }
    }
}
}
