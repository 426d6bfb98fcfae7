#pragma once

#include "OutgoingCall.h"
#include "PacketWriter.h"

namespace Troupe
{
/// Takes in what each connection has acknowledged, and decides what it is sent in a tick: its calls, and as many
/// updates as its budget allows, the most overdue first. Each thread has its own.
class FGatherer
{
public:
    FGatherer(const FActorTable& InActors, const FManifest& Manifest, const FServerSettings& InSettings,
              IServerTransport& InTransport, int32 Thread);

    void BeginTick(uint32 InTick, FTime InNow, std::span<const FOutgoingCall> InCalls);
    void Serve(std::span<FConnection* const> Connections);
    void EndTick() { Cache.EndTick(); }

    const FDeltaCache& GetCache() const { return Cache; }

    /// What the game thread has to hear of, once the threads are done.
    void ReportRemoved(FActorTable& Table);
    std::vector<bool> CallsDelivered;
    std::vector<FActorIndex> TooLarge;
    uint64 CallsOverBudget = 0;
    uint64 UpdatesDeferred = 0;
    uint64 PacketsDelivered = 0;
    uint64 PacketsLost = 0;

private:
    void Serve(FConnection& Connection);
    void Settle(FConnection& Connection);
    /// The newest tick at which something happened that the client has to hear of.
    uint32 GetNewsTick(FActorIndex Actor, const FMirrorSlot& Slot) const;
    void UpdateAudience(FConnection& Connection, FSlot Index) const;
    void RouteCalls(FConnection& Connection);
    /// False if the client might lack the target, and cannot be sent it.
    bool SendReliably(FConnection& Connection, FSlot Slot, const FOutgoingCall& Call);
    /// Returns the size of what is in step or in `Updates`, in bytes.
    size_t CollectUpdates(FConnection& Connection);
    /// Finds the deltas for one word of the mirrors that are in step, or has them step out. Returns their bits.
    size_t CollectInStep(FMirrorTable& Mirrors, size_t Word);
    void CollectOne(FConnection& Connection, FSlot Index);
    void SortByUrgency(const FConnection& Connection, std::span<FUpdate> List) const;
    void KeepMostUrgent(FConnection& Connection, size_t Bytes);
    void StartLargeUpdates(FConnection& Connection);
    /// False if the state is over the limit.
    bool PushState(FConnection& Connection, FSlot Slot, ELane Lane);
    /// Returns the bytes that the calls which are kept will take.
    size_t KeepCallsWithin(size_t Bytes);
    void BeginPackets(FConnection& Connection);
    void WriteUpdates(FConnection& Connection);
    FSpawn MakeSpawn(const FMirrorTable& Mirrors, FSlot Index) const;
    void PrefetchForSealing(size_t Count);

    const FActorTable& Actors;
    const FServerSettings& Settings;
    const IServerTransport& Transport;
    FDeltaCache Cache;
    FPacketWriter Writer;

    uint32 Tick = 0;
    FTime Now;
    std::span<const FOutgoingCall> Calls;

    /// The index of a call, and the slot of its actor.
    std::vector<std::pair<uint32, FSlot>> Routes;
    std::vector<FCall> UnreliableCalls;
    /// Of the connection at hand. What was sent up to this tick counts as lost.
    uint32 ResendBefore = 0;
    /// By slot, for the mirrors that are in step.
    std::vector<FDeltaCache::FHandle> StepDeltas;
    /// For the others, in order of slot.
    std::vector<FUpdate> Updates;
    std::vector<FUpdate> LargeUpdates;
    /// What the transport will read to seal, and has not been fetched yet.
    std::span<const void* const> LinesToSeal;
    FSlotSet Acknowledged;
    std::vector<FActorIndex> Removed;
    FBitWriter StateBits;
    std::array<uint16, FCheck::MaxSums> Sums{};
};
}
