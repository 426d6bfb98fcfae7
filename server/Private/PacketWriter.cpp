#include "PacketWriter.h"

namespace Troupe
{
void FPacketWriter::Begin(FConnection& InConnection, uint32 InTick, FTime InNow, const std::optional<FCheck>& InCheck,
                          bool bMirrorIsCurrent)
{
    Connection = &InConnection;
    Tick = InTick;
    Now = InNow;
    Check = InCheck;
    bCheckGoesWithAny = bMirrorIsCurrent;
    Open();
}

size_t FPacketWriter::AddDeltas(std::span<const FUpdate> Updates, FDeltaCache& Cache)
{
    size_t Count = 0;
    while (Count < Updates.size() && Updates[Count].Baseline != 0)
    {
        AddDelta(Updates[Count++], Cache);
        Count += AddUsualDeltas(Updates.subspan(Count), Cache);
    }
    return Count;
}

/// The usual delta is short, and against the same baseline as the one before it.
size_t FPacketWriter::AddUsualDeltas(std::span<const FUpdate> Updates, FDeltaCache& Cache)
{
    constexpr size_t MaxBytesEach = MaxDeltaHeaderBytes + 8;
    const size_t Left = Room - std::min(Room, GetBytesUsed() + MaxBytesEach);
    FBitCursor Cursor = Deltas.Borrow(Left + MaxBytesEach);
    const uint8* const End = Cursor.Next + Left;
    const uint32 Baseline = LastBaseline;
    uint32 Next = NextSlot;
    std::vector<FSlot>& Slots = Record->Slots;

    size_t Count = 0;
    for (const FUpdate& Update : Updates)
    {
        if (Update.Baseline != Baseline || Update.Bits > FDeltaCache::MaxShortBits || Cursor.Next >= End)
        {
            break;
        }
        // A one for a further delta, the gap as a number of order 0, and a zero for the same baseline. It has no
        // branch, because gaps come at random.
        const uint32 Gap = Update.Slot - std::exchange(Next, Update.Slot + 1U) + 1;
        const uint32 Length = std::bit_width(Gap) - 1;
        Cursor.Write((LowBits(Gap, Length) << 1 | 1) << (Length + 1) | 1, 2 * Length + 3);
        Cursor.Write(Cache.CopyShort(Update.Delta), Update.Bits);
        Slots.push_back(Update.Slot);
        ++Count;
    }
    Deltas.Return(Cursor);
    NextSlot = Next;
    return Count;
}

void FPacketWriter::AddDelta(const FUpdate& Update, FDeltaCache& Cache)
{
    MakeRoom(Update.Bits / 8 + MaxDeltaHeaderBytes);
    Record->Slots.push_back(Update.Slot);
    Deltas.WriteBit(true);
    Deltas.WriteNumber(Update.Slot - std::exchange(NextSlot, Update.Slot + 1U), 0);
    Deltas.WriteBit(Update.Baseline != LastBaseline);
    if (std::exchange(LastBaseline, Update.Baseline) != Update.Baseline)
    {
        Deltas.WriteNumber(Tick - Update.Baseline, SmallOrder);
    }
    Cache.CopyTo(Update.Delta, Deltas);
}

void FPacketWriter::AddSpawn(const FSpawn& Spawn, FDeltaCache& Cache, FDeltaCache::FHandle State)
{
    const size_t Bytes = sizeof Spawn + Cache.GetBitCount(State) / 8 + 1;
    MakeRoom(Bytes);
    OtherBytes += Bytes;
    Spawns.push_back(Spawn);
    Cache.CopyTo(State, SpawnStates);
    Record->Slots.push_back(Spawn.Slot);
}

void FPacketWriter::AddRemoval(FSlot Slot, bool bDestroyed)
{
    MakeRoom(sizeof(FRemoval));
    OtherBytes += sizeof(FRemoval);
    Removals.push_back({Slot, static_cast<uint8>(bDestroyed)});
    Record->Slots.push_back(Slot);
}

void FPacketWriter::AddCall(const FCall& Call)
{
    MakeRoom(PacketCost::Call + Call.Arguments.size());
    OtherBytes += PacketCost::Call + Call.Arguments.size();
    Calls.push_back(Call);
}

void FPacketWriter::End(bool bMayAddChunks)
{
    FChannel& Channel = Connection->Channel;
    const auto WantsChunks = [&]
    { return bMayAddChunks && Connection->Budget.GetAllowance() > 0 && Channel.GetChunkBytesDue(Now) > 0; };

    for (bool bFirst = true; bFirst || WantsChunks(); bFirst = false)
    {
        if (!bFirst)
        {
            Open();
        }
        if (WantsChunks())
        {
            Channel.AddChunks(Now, Room - GetBytesUsed(), Chunks);
        }
        if (GetBytesUsed() == 0 && Chunks.empty() && !Channel.IsPacketDue(Now))
        {
            return;
        }
        Send();
    }
}

void FPacketWriter::Open()
{
    Record = &Connection->Channel.BeginPacket();
    Room = PacketCost::Room - (Check ? PacketCost::Check : 0);
    OtherBytes = 0;
    Deltas.Reset();
    NextSlot = 0;
    LastBaseline = 0;
    SpawnStates.Reset();
    Spawns.clear();
    Removals.clear();
    Calls.clear();
    Chunks.clear();
}

void FPacketWriter::Send()
{
    if (Deltas.GetBitCount() > 0)
    {
        Deltas.WriteBit(false);
    }
    FPacket Packet{.Tick = Tick,
                   .Deltas = Deltas.GetBytes(),
                   .Spawns = Spawns,
                   .SpawnStates = SpawnStates.GetBytes(),
                   .Removals = Removals,
                   .Calls = Calls,
                   .Chunks = Chunks};
    if (Check && (bCheckGoesWithAny || std::ranges::binary_search(Record->Slots, Check->Slot)))
    {
        Packet.Check = std::exchange(Check, std::nullopt);
        Connection->CheckedTick = Tick;
    }
    const FBytesView Bytes = Connection->Channel.Seal(Packet, Codec, Now);
    // A client can ask for an acknowledgement in every tick, and at a high tick rate those alone would use up a budget.
    Connection->Budget.Spend(Record->bUrgent ? Bytes.size() : 0);
    Connection->Meter.BytesSent += Bytes.size();
    Transport.Send(Thread, Connection->Peer, Bytes);
}
}
