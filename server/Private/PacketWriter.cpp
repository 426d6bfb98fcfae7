#include "PacketWriter.h"

#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe
{
namespace
{
struct FSkip
{
    uint16 Value = 0;
    uint16 Bits = 0;
};

/// The code that passes over each number of slots, which for none is nothing. A table, because gaps come at random and
/// a branch would be mispredicted.
constexpr auto Skips = []
{
    std::array<FSkip, FSlotSet::SlotsPerWord> Codes;
    for (uint32 Gap = 1; Gap < Codes.size(); ++Gap)
    {
        const uint32 Length = std::bit_width(Gap) - 1;
        const uint64 Number = (LowBits(Gap, Length) << 1 | 1) << Length;
        Codes[Gap] = {static_cast<uint16>(ToBits(EDeltaCode::Skip) | Number << DeltaCodeBits),
                      static_cast<uint16>(DeltaCodeBits + 2 * Length + 1)};
    }
    return Codes;
}();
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

void FPacketWriter::AddInStep(size_t Word, FDelta* const* BySlot)
{
    const uint32 Baseline = Connection->Mirrors.GetSteps()[Word].Baseline;
    for (uint64 Slots = Connection->Mirrors.GetInStep().GetWord(Word); Slots != 0;)
    {
        const FSlot Slot = FSlotSet::GetFirst(Word, Slots);
        AddDelta(Slot, Baseline, *BySlot[Slot]);
        Slots = AddUsualDeltas(Word, Slots & (Slots - 1), BySlot);
    }
}

/// The usual delta is short, follows one of the same word and baseline, and fits. This is the innermost loop of the
/// server. It calls nothing, so that all it needs stays in registers.
uint64 FPacketWriter::AddUsualDeltas(size_t Word, uint64 Slots, FDelta* const* BySlot)
{
    const size_t Fitting = Room - std::min(Room, GetBytesUsed() + MaxDeltaHeaderBytes + MaxBitsAtOnce / 8);
    FBitCursor Cursor = Deltas.Borrow(Fitting + MaxBitsAtOnce / 8);
    const uint8* const Limit = Cursor.Next + Fitting;
    const size_t FirstOfWord = Word * FSlotSet::SlotsPerWord;
    BySlot += FirstOfWord;
    size_t Next = NextSlot - FirstOfWord;

    uint64 Left = Slots;
    for (; Left != 0 && Cursor.Next < Limit; Left &= Left - 1)
    {
        const auto Bit = static_cast<uint32>(std::countr_zero(Left));
        FDelta& Delta = *BySlot[Bit];
        const FSkip Skip = Skips[Bit - Next];
        const uint32 Bits = Skip.Bits + Delta.BitCount;
        if (Bits > MaxBitsAtOnce)
        {
            break;
        }
        Next = Bit + 1;
        ++Delta.Copies;
        Cursor.Write(Skip.Value | Delta.BitsOrOffset << Skip.Bits, Bits);
    }
    Deltas.Return(Cursor);
    NextSlot = static_cast<uint32>(Next + FirstOfWord);
    Record->Slots.AddWord(Word, Slots & ~Left);
    return Left;
}

void FPacketWriter::AddDelta(FSlot Slot, uint32 Baseline, FDelta& Delta)
{
    MakeRoom(Delta.BitCount / 8 + MaxDeltaHeaderBytes);
    Record->Slots.Add(Slot);
    if (LastBaseline == 0)
    {
        Deltas.WriteBit(true);
    }
    if (std::exchange(LastBaseline, Baseline) != Baseline)
    {
        WriteBaseline(Tick - Baseline);
    }
    if (const uint32 Gap = Slot - std::exchange(NextSlot, Slot + 1U); Gap < Skips.size())
    {
        Deltas.Write(Skips[Gap].Value, Skips[Gap].Bits);
    }
    else
    {
        Deltas.Write(ToBits(EDeltaCode::Skip), DeltaCodeBits);
        Deltas.WriteNumber(Gap - 1, 0);
    }
    Cache.CopyTo(Delta, Deltas);
}

void FPacketWriter::WriteBaseline(uint32 Age)
{
    Deltas.Write(ToBits(EDeltaCode::Baseline), DeltaCodeBits);
    Deltas.WriteNumber(Age, SmallOrder);
}

void FPacketWriter::EndGroup()
{
    if (std::exchange(LastBaseline, 0) != 0)
    {
        WriteBaseline(0);
    }
    NextSlot = 0;
}

void FPacketWriter::AddSpawn(const FSpawn& Spawn, FDelta& State)
{
    const size_t Bytes = sizeof Spawn + State.BitCount / 8 + 1;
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
    SpawnStates.Reset();
    Spawns.clear();
    Removals.clear();
    Calls.clear();
    Chunks.clear();
}

void FPacketWriter::Send()
{
    EndGroup();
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
