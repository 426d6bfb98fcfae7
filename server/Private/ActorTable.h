#pragma once

#include "ActorState.h"
#include "Grid.h"
#include "StableArray.h"

#include <Troupe/Internal/Prefetch.h>
#include <Troupe/Server/ServerSettings.h>
#include <Troupe/Server/ServerStats.h>
#include <Troupe/World/WorldTypes.h>

#include <absl/container/inlined_vector.h>

namespace Troupe
{
/// The little that is read of an actor for every mirror in every tick, kept apart so that it stays in cache.
struct FActorSummary
{
    uint32 ChangedTick = 0;
    /// When `AudienceUsed` last changed, or a player that it has to tell apart.
    uint32 AudienceTick = 0;
    FAudience AudienceUsed = 0;

    bool HasNewsAt(uint32 Tick) const { return ChangedTick == Tick || AudienceTick == Tick; }
};

/// What is read for every mirror only if the actor has conditions, or the budget is short.
struct FActorDetail
{
    uint32 CapturedTick = 0;
    float Priority = 1;
    /// Players go by the ids of their controllers. These two are as of the last capture.
    FActorId OwningPlayer{};
    FActorId ControllingPlayer{};
};

/// Who an actor is relevant to, beside its owner.
enum class EReach : uint8
{
    Nobody,
    Nearby,
    Everyone,
    /// Its IsNetRelevantFor decides, for its owner too.
    Custom,
};

struct FActorRecord
{
    /// Null once it has been destroyed. The record stays for as long as a client has a mirror of it.
    AActor* Object = nullptr;
    FActorId Id{};
    FActorState State;

    EReach Reach = EReach::Nobody;
    /// The player that it is listed as always relevant to.
    FActorId ListedPlayer{};
    uint32 NumMirrors = 0;
    uint32 RefreshedTick = 0;
    /// When its last regular capture was due. It has a fraction, for frequencies that don't divide the tick rate.
    double DueTick = 0;
    bool bRestored = false;
    bool bAwake = false;
    bool bForced = false;
    bool bReportedTooLarge = false;
    /// Indices among this tick's outgoing calls.
    std::vector<uint32> Calls;
};

/// The server's picture of the world's replicated actors. It is written on the game thread, and read by every thread
/// while game code is not running.
class FActorTable
{
public:
    FActorTable(UWorld& InWorld, const FBindings& Bindings, const FManifest& Manifest, const FServerSettings& Settings,
                FServerStats& Stats);

    /// The actor's index, which it is given if it has none yet.
    FActorIndex Enlist(AActor& Actor);

    /// Learns of spawns, moves, new owners and settings. An actor that was destroyed with calls under way is kept as
    /// though it lived until EndTick.
    void Refresh(uint32 Tick);
    void AddMirror(FActorIndex Actor);
    void RemoveMirror(FActorIndex Actor);
    void ForceCapture(FActorIndex Actor);
    /// Captures what someone sees and is due or forced. Returns whether any of those has a ReplicatedIf rule.
    bool Capture(uint32 Tick);
    void EndTick();

    size_t GetCapacity() const { return Records.size(); }
    size_t GetCount() const { return Records.size() - FreeIndices.size(); }
    FActorRecord& operator[](FActorIndex Actor) { return Records[Actor]; }
    const FActorRecord& operator[](FActorIndex Actor) const { return Records[Actor]; }
    const FActorSummary* GetSummaries() const { return Summaries.data(); }
    const FActorDetail& GetDetail(FActorIndex Actor) const { return Details[Actor]; }

    const FGrid& GetGrid() const { return Grid; }
    std::span<const FActorIndex> GetAlwaysRelevant() const { return AlwaysRelevant; }
    std::span<const FActorIndex> GetCustomRelevant() const { return CustomRelevant; }
    std::span<const FActorIndex> GetOwnedBy(FActorId Player) const;
    void PrefetchOwnedBy(FActorId Player) const { PrefetchKey(Owned, Player); }

private:
    void RefreshActor(AActor& Actor, uint32 Tick);
    void Place(FActorIndex Index, const AActor& Actor);
    void List(FActorIndex Index, EReach Reach, FActorId Player);
    void Retire(FActorIndex Index);
    void Wake(FActorIndex Index);
    bool ShouldBeAwake(const FActorRecord& Record) const;
    bool IsDue(FActorRecord& Record, uint32 Tick) const;
    void CaptureActor(FActorIndex Index, uint32 Tick);

    UWorld& World;
    double TickRate;
    FCaptureContext Context;

    /// They must not move, because game code that runs while one is in hand may call an RPC on a new actor.
    TStableArray<FActorRecord> Records;
    std::vector<FActorSummary> Summaries;
    std::vector<FActorDetail> Details;
    std::vector<FActorIndex> FreeIndices;

    FGrid Grid;
    std::vector<FActorIndex> AlwaysRelevant;
    std::vector<FActorIndex> CustomRelevant;
    absl::flat_hash_map<FActorId, absl::InlinedVector<FActorIndex, 4>> Owned;

    /// Mirrored and not dormant, or so until the next capture weeds it out.
    std::vector<FActorIndex> Awake;
    std::vector<FActorIndex> Forced;
    std::vector<FActorIndex> Lingering;
    std::vector<FActorIndex> Unseen;
    TArray<AActor*> Changed;
    int32 SweepCursor = 0;
    bool bCapturedRules = false;
};
}
