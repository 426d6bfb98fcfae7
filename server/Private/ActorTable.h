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
    /// When `AudienceUsed` last changed, or a player that it has to tell apart. 0 if it has no conditions.
    uint32 AudienceTick = 0;
    FAudience AudienceUsed = 0;
    float Priority = 1;

    bool HasNewsAfter(uint32 Tick) const { return std::max(ChangedTick, AudienceTick) > Tick; }
};

/// What is read of an actor without a look at its record, but not for every mirror.
struct FActorDetail
{
    uint32 RefreshedTick = 0;
    uint32 CapturedTick = 0;
    /// When it last came into someone's view.
    uint32 EnteredTick = 0;
    bool bAwake = false;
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

struct alignas(64) FActorRecord
{
    FActorState State;
    /// Null once it has been destroyed. The record stays for as long as a client has a mirror of it.
    AActor* Object = nullptr;
    FActorId Id{};

    /// The player that it is listed as always relevant to.
    FActorId ListedPlayer{};
    /// When its last regular capture was due. It has a fraction, for frequencies that don't divide the tick rate.
    double DueTick = 0;
    uint32 NumMirrors = 0;
    EReach Reach = EReach::Nobody;
    bool bRestored = false;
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

    /// Learns of spawns, moves, new owners and settings, and captures the actors that someone sees and are due. An
    /// actor that was destroyed with calls under way is kept as though it lived until EndTick.
    void Refresh(uint32 InTick);
    void AddMirror(FActorIndex Actor);
    void RemoveMirror(FActorIndex Actor);
    void ForceCapture(FActorIndex Actor);
    /// Captures what is forced, and what has woken since Refresh. Returns whether any actor that was captured in this
    /// tick has a ReplicatedIf rule.
    bool CaptureTheRest();
    void EndTick();

    /// Notes that one of this tick's outgoing calls is on the actor.
    void AddCall(FActorIndex Actor, uint32 Call);
    void ClearCalls(FActorIndex Actor);
    bool HasCalls(FActorIndex Actor) const { return Called[Actor] != 0; }

    size_t GetCapacity() const { return Records.size(); }
    size_t GetCount() const { return Records.size() - FreeIndices.size(); }
    FActorRecord& operator[](FActorIndex Actor) { return Records[Actor]; }
    const FActorRecord& operator[](FActorIndex Actor) const { return Records[Actor]; }
    const FActorSummary* GetSummaries() const { return Summaries.data(); }
    const FActorDetail& GetDetail(FActorIndex Actor) const { return Details[Actor]; }

    /// The actors that changed in this tick, and show all bystanders what they showed them before. The first stands for
    /// all others.
    std::span<const FActorIndex> GetStepping() const { return Stepping; }
    /// For each actor, its place among those.
    const uint32* GetStepNumbers() const { return StepNumbers.data(); }

    const FGrid& GetGrid() const { return Grid; }
    std::span<const FActorIndex> GetAlwaysRelevant() const { return AlwaysRelevant; }
    std::span<const FActorIndex> GetCustomRelevant() const { return CustomRelevant; }
    std::span<const FActorIndex> GetOwnedBy(FActorId Player) const;
    void PrefetchOwnedBy(FActorId Player) const { PrefetchKey(Owned, Player); }

private:
    void Visit(std::span<AActor* const> Actors);
    /// Null unless the actor is awake, and so about to be captured.
    const FActorState* FindAwakeState(AActor& Actor) const;
    void RefreshActor(AActor& Actor);
    void Place(FActorIndex Index, const AActor& Actor);
    void List(FActorIndex Index, EReach Reach, FActorId Player);
    void Retire(FActorIndex Index);
    void Wake(FActorIndex Index);
    bool ShouldBeAwake(const FActorRecord& Record) const;
    bool IsDue(FActorRecord& Record) const;
    void CaptureIfDue(FActorIndex Index);
    void CaptureActor(FActorIndex Index);

    UWorld& World;
    double TickRate;
    FCaptureContext Context;
    uint32 Tick = 0;

    /// They must not move, because game code that runs while one is in hand may call an RPC on a new actor.
    TStableArray<FActorRecord> Records;
    std::vector<FActorSummary> Summaries;
    std::vector<FActorDetail> Details;
    std::vector<uint8> Called;
    std::vector<uint32> StepNumbers;
    std::vector<FActorIndex> Stepping{0};
    std::vector<FActorIndex> FreeIndices;

    FGrid Grid;
    std::vector<FActorIndex> AlwaysRelevant;
    std::vector<FActorIndex> CustomRelevant;
    absl::flat_hash_map<FActorId, absl::InlinedVector<FActorIndex, 4>> Owned;

    /// Mirrored and not dormant, or so until the next Refresh weeds it out.
    std::vector<FActorIndex> Awake;
    /// How many of those Refresh has seen to.
    size_t NumAwakeVisited = 0;
    std::vector<FActorIndex> Forced;
    std::vector<FActorIndex> Lingering;
    std::vector<FActorIndex> Unseen;
    TArray<AActor*> Changed;
    std::vector<AActor*> Unchanged;
    int32 SweepCursor = 0;
    bool bCapturedRules = false;
};
}
