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

void FPacketWriter::AddInStep(size_t First, size_t End, const FDeltaCache::FHandle* Handles, FDeltaCache& Cache)
{
    const FMirrorTable& Mirrors = Connection->Mirrors;
    const uint32 Baseline = Mirrors.GetStepBaseline();
    for (size_t Word = First / FSlotSet::SlotsPerWord; Word * FSlotSet::SlotsPerWord < End; ++Word)
    {
        uint64 Slots = Mirrors.GetInStep().GetWord(Word) & FSlotSet::GetBitsBelow(Word, End) &
                       ~FSlotSet::GetBitsBelow(Word, First);
        for (; (Slots = LastBaseline == Baseline ? AddUsualDeltas(Word, Slots, Handles, Cache) : Slots) != 0;
             Slots &= Slots - 1)
        {
            const FSlot Slot = FSlotSet::GetFirst(Word, Slots);
            AddDelta({Slot, static_cast<uint16>(Cache.GetBitCount(Handles[Slot])), Handles[Slot], Baseline}, Cache);
        }
    }
}

/// The usual delta is short, follows closely on the one before it, is against the same baseline, and fits. This is the
/// innermost loop of the server. It calls nothing, so that all it needs stays in registers.
uint64 FPacketWriter::AddUsualDeltas(size_t Word, uint64 Slots, const FDeltaCache::FHandle* Handles, FDeltaCache& Cache)
{
    const size_t Fitting = Room - std::min(Room, GetBytesUsed() + MaxDeltaHeaderBytes + MaxBitsAtOnce / 8);
    FBitCursor Cursor = Deltas.Borrow(Fitting + MaxBitsAtOnce / 8);
    const uint8* const Limit = Cursor.Next + Fitting;
    FDeltaCache::FDelta* const Encoded = Cache.GetDeltas();
    const size_t FirstOfWord = Word * FSlotSet::SlotsPerWord;
    Handles += FirstOfWord;
    size_t Next = NextSlot - FirstOfWord;

    uint64 Left = Slots;
    for (; Left != 0 && Cursor.Next < Limit; Left &= Left - 1)
    {
        const auto Bit = static_cast<uint32>(std::countr_zero(Left));
        FDeltaCache::FDelta& Delta = Encoded[Handles[Bit]];
        if (Delta.BitCount > FDeltaCache::MaxShortBits || Bit - Next >= UsualHeaders.size())
        {
            break;
        }
        const FHeader Header = UsualHeaders[Bit - Next];
        Next = Bit + 1;
        ++Delta.Copies;
        Cursor.Write(Header.Value | Delta.BitsOrOffset << Header.Bits, Header.Bits + Delta.BitCount);
    }
    Deltas.Return(Cursor);
    NextSlot = static_cast<uint32>(Next + FirstOfWord);
    Record->Slots.AddWord(Word, Slots & ~Left);
    return Left;
}

void FPacketWriter::AddDelta(const FUpdate& Update, FDeltaCache& Cache)
{
    MakeRoom(Update.Bits / 8 + MaxDeltaHeaderBytes);
    Record->Slots.Add(Update.Slot);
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
    Record->Slots.Add(Spawn.Slot);
}

void FPacketWriter::AddRemoval(FSlot Slot, bool bDestroyed)
{
    MakeRoom(sizeof(FRemoval));
    OtherBytes += sizeof(FRemoval);
    Removals.push_back({Slot, static_cast<uint8>(bDestroyed)});
    Record->Slots.Add(Slot);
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
        if (IsBare() && !Channel.IsPacketDue(Now))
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
    if (Check && (bCheckGoesWithAny || Record->Slots.Contains(Check->Slot)))
    {
        Packet.Check = std::exchange(Check, std::nullopt);
        Connection->CheckedTick = Tick;
    }
    const FBytesView Bytes = Connection->Channel.Seal(Packet, Codec, Now);
    // A client can ask for an acknowledgement in every tick, and at a high tick rate those alone would use up a budget.
    Connection->Budget.Spend(IsBare() ? 0 : Bytes.size());
    Connection->Meter.BytesSent += Bytes.size();
    Transport.Send(Thread, Connection->Peer, Bytes);
}
}
