#include "PacketWriter.h"

namespace Troupe
{
namespace
{
struct FHeader
{
    uint16 Value = 0;
    uint16 Bits = 0;
};

/// By the gap between slots: a one for a further delta, the gap as a number of order 0, and a zero for the same
/// baseline. A table, because gaps come at random and a branch would be mispredicted.
constexpr auto UsualHeaders = []
{
    std::array<FHeader, 15> Headers;
    for (uint32 Gap = 0; Gap < Headers.size(); ++Gap)
    {
        const uint32 Length = std::bit_width(Gap + 1) - 1;
        Headers[Gap] = {static_cast<uint16>((LowBits(Gap + 1, Length) << 1 | 1) << (Length + 1) | 1),
                        static_cast<uint16>(2 * Length + 3)};
    }
    return Headers;
}();
static_assert(UsualHeaders.back().Bits + FDeltaCache::MaxShortBits <= MaxBitsAtOnce);
}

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

/// The usual delta is short, follows closely on the one before it, and is against the same baseline.
size_t FPacketWriter::AddUsualDeltas(std::span<const FUpdate> Updates, FDeltaCache& Cache)
{
    constexpr size_t MaxBytesEach = MaxBitsAtOnce / 8;
    const size_t Fitting = (Room - std::min(Room, GetBytesUsed() + MaxDeltaHeaderBytes)) / MaxBytesEach;
    Updates = Updates.first(std::min(Updates.size(), Fitting));
    FBitCursor Cursor = Deltas.Borrow(Updates.size() * MaxBytesEach);
    FDeltaCache::FDelta* const Encoded = Cache.GetView().Deltas;
    const uint32 Baseline = LastBaseline;
    uint32 Next = NextSlot;

    auto Update = Updates.begin();
    for (; Update != Updates.end(); ++Update)
    {
        const uint32 Gap = Update->Slot - Next;
        if (Update->Baseline != Baseline || Update->Bits > FDeltaCache::MaxShortBits || Gap >= UsualHeaders.size())
        {
            break;
        }
        Next = Update->Slot + 1U;
        FDeltaCache::FDelta& Delta = Encoded[Update->Delta];
        ++Delta.Copies;
        const FHeader Header = UsualHeaders[Gap];
        Cursor.Write(Header.Value | Delta.BitsOrOffset << Header.Bits, Header.Bits + Update->Bits);
    }
    Deltas.Return(Cursor);
    NextSlot = Next;

    const size_t First = Record->Slots.size();
    Record->Slots.resize(First + (Update - Updates.begin()));
    std::ranges::transform(Updates.begin(), Update, Record->Slots.begin() + First, &FUpdate::Slot);
    return Record->Slots.size() - First;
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
