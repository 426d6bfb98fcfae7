#pragma once

#include "Connection.h"

#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe
{
/// A spawn, delta or removal that is ready to go.
struct FUpdate
{
    FSlot Slot = 0;
    /// Of the delta alone, without its header.
    uint16 Bits = 0;
    /// 0 for a removal.
    FDeltaCache::FHandle Delta = 0;
    /// 0 for a spawn or a removal.
    uint32 Baseline = 0;
    float Urgency = 0;
};

/// Fills one connection's packets for one tick and hands each to the transport when it is full. Deltas are added in
/// order of slot, and calls last. Each thread has its own.
class FPacketWriter
{
public:
    static constexpr size_t MaxCallBytes = PacketCost::Room - PacketCost::Check - PacketCost::Call;

    FPacketWriter(IServerTransport& InTransport, int32 InThread) : Transport(InTransport), Thread(InThread) {}

    /// A check goes with the packet that holds its mirror. If the client is known to have that, it goes with any.
    void Begin(FConnection& InConnection, uint32 InTick, FTime InNow, const std::optional<FCheck>& InCheck,
               bool bMirrorIsCurrent);

    void AddDelta(const FUpdate& Update, FDeltaCache& Cache);
    /// Adds the deltas of the connection's mirrors that are in step, from slot `First` to before `End`. `Handles` has
    /// them by slot.
    void AddInStep(size_t First, size_t End, const FDeltaCache::FHandle* Handles, FDeltaCache& Cache);
    void AddSpawn(const FSpawn& Spawn, FDeltaCache& Cache, FDeltaCache::FHandle State);
    void AddRemoval(FSlot Slot, bool bDestroyed);
    void AddCall(const FCall& Call);
    /// Adds stream chunks while the budget lasts, and sends the last packet if there is any reason to.
    void End(bool bMayAddChunks);

    FMessageCodec& GetCodec() { return Codec; }

private:
    static constexpr size_t MaxDeltaHeaderBytes = 15;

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
    uint64 AddUsualDeltas(size_t Word, uint64 Slots, const FDeltaCache::FHandle* Handles, FDeltaCache& Cache);
    void Open();
    void Send();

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
    uint32 LastBaseline = 0;
    FBitWriter SpawnStates;
    std::vector<FSpawn> Spawns;
    std::vector<FRemoval> Removals;
    std::vector<FCall> Calls;
    std::vector<FChunk> Chunks;
};
}
