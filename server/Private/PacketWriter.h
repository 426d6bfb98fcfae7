#pragma once

#include "Connection.h"
#include "DeltaCache.h"

namespace Troupe
{
/// Fills one connection's packets for one tick and hands each to the transport when it is full. The deltas of the
/// mirrors that are in step come first, then the others, calls and removals. Each thread has its own.
class FPacketWriter
{
public:
    static constexpr size_t MaxCallBytes = PacketCost::Room - PacketCost::Check - PacketCost::Call;

    FPacketWriter(const FDeltaCache& InCache, IServerTransport& InTransport, int32 InThread)
        : Cache(InCache), Transport(InTransport), Thread(InThread)
    {
    }

    /// A check goes with the packet that holds its mirror. If the client is known to have that, it goes with any.
    void Begin(FConnection& InConnection, uint32 InTick, FTime InNow, const std::optional<FCheck>& InCheck,
               bool bMirrorIsCurrent);

    /// One word of the connection's mirrors that are in step. `BySlot` has the delta of each.
    void AddInStep(size_t Word, FDelta* const* BySlot);
    /// Within a group, deltas come in rising order of slot.
    void EndGroup();
    void AddDelta(FSlot Slot, uint32 Baseline, FDelta& Delta);
    void AddSpawn(const FSpawn& Spawn, FDelta& State);
    void AddRemoval(FSlot Slot, bool bDestroyed);
    void AddCall(const FCall& Call);
    /// Adds stream chunks while the budget lasts, and sends the last packet if there is any reason to.
    void End(bool bMayAddChunks);

private:
    /// With the end of its group and of all groups.
    static constexpr size_t MaxDeltaHeaderBytes = 17;

    size_t GetBytesUsed() const { return OtherBytes + Deltas.GetBitCount() / 8; }
    /// Is the open packet no more than an acknowledgement?
    bool IsBare() const { return OtherBytes == 0 && Deltas.GetBitCount() == 0 && Chunks.empty(); }

    void MakeRoom(size_t Bytes)
    {
        if (GetBytesUsed() + Bytes > Room) [[unlikely]]
        {
            Send();
            Open();
        }
    }

    /// Takes one word of a set of slots, and returns the bits from the first delta that is not usual.
    uint64 AddUsualDeltas(size_t Word, uint64 Slots, FDelta* const* BySlot);
    void WriteBaseline(uint32 Age);
    void Open();
    void Send();

    const FDeltaCache& Cache;
    IServerTransport& Transport;
    int32 Thread;
    FMessageCodec Codec;

    FConnection* Connection = nullptr;
    uint32 Tick = 0;
    FTime Now;
    std::optional<FCheck> Check;
    bool bCheckGoesWithAny = false;

    FSentPacket* Record = nullptr;
    size_t Room = 0;
    size_t OtherBytes = 0;
    FBitWriter Deltas;
    uint32 NextSlot = 0;
    /// 0 between groups.
    uint32 LastBaseline = 0;
    FBitWriter SpawnStates;
    std::vector<FSpawn> Spawns;
    std::vector<FRemoval> Removals;
    std::vector<FCall> Calls;
    std::vector<FChunk> Chunks;
};
}
