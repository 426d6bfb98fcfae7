#include "Holding.h"

#include <Troupe/Internal/Log.h>

#include <ctime>

namespace Troupe::Cluster
{
namespace
{
/// By the clocks of two hosts, which may differ.
constexpr int64 PassSeconds = 60;
constexpr int32 MaxWrites = 3;
}

void FHolding::SetState(FSaveRow Row, bool bLast)
{
    const std::scoped_lock Lock(WishMutex);
    if (!Wish.bLast)
    {
        Wish = {Wish.Version + 1, std::move(Row), bLast};
    }
}

void FHolding::Release(std::optional<FPassage> Passage)
{
    const std::scoped_lock Lock(WishMutex);
    Wish = {Wish.Version + 1, Wish.State, true, true, std::move(Passage)};
}

FPlayerRecord FHolding::Apply(const FWish& Wanted, FPlayerRecord Record, size_t MaxBytes)
{
    const FSharedBytes& Document = Wanted.State.Document;
    bTooLarge = Document != nullptr && Document->size() > MaxBytes;
    if (bTooLarge)
    {
        Log(ELogLevel::Error, Key + " has " + std::to_string(Document->size()) +
                                  " bytes, which is past the max_payload of NATS, so its last save stands");
    }
    else if (Document != nullptr)
    {
        Record.Document = Document;
        Record.SavedAt = Wanted.State.SavedAt;
        Record.Arrival.reset();
    }
    Record.Holder = Wanted.bRelease ? "" : Lease;
    if (const std::optional<FPassage>& Passage = Wanted.Passage)
    {
        Record.Zone = Passage->Zone;
        Record.Arrival = Passage->Arrival;
        Record.Pass = Passage->Pass;
        Record.PassEnd = std::time(nullptr) + PassSeconds;
    }
    return Record;
}

void FHolding::Flush(FMembership& Membership)
{
    const std::scoped_lock Lock(WriteMutex);
    const FWish Wanted = (std::scoped_lock(WishMutex), Wish);
    for (int32 Writes = 0; WrittenVersion != Wanted.Version; ++Writes)
    {
        const std::shared_ptr<const FNats> Nats = Membership.GetNats(Lease);
        const FPlayerBucket Players = Membership.GetPlayers(*Nats);
        const FPlayerRecord Record = Known ? *std::exchange(Known, std::nullopt) : Players.Read(Key);
        if (Record.Revision < KnownRevision || Writes == MaxWrites)
        {
            throw FError("the bucket's leader is behind");
        }
        KnownRevision = Record.Revision;
        if (Record.Holder != Lease)
        {
            // Nobody takes a player from a lease that runs, so a release has landed whose answer was lost.
            bLost = !Wanted.bRelease;
            WrittenVersion = bLost ? throw FError("the player is no longer this server's") : Wanted.Version;
            return;
        }
        Known = Players.Replace(Key, Apply(Wanted, Record, Players.GetMaxDocumentBytes()));
        WrittenVersion = Known ? Wanted.Version : WrittenVersion;
    }
    if (bTooLarge && !Wanted.bRelease)
    {
        throw FError("it is too large");
    }
}
}
