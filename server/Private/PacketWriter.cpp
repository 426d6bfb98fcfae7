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

void FPacketWriter::WriteDeltaHeader(FSlot Slot, uint32 Baseline)
{
    Deltas.WriteBit(true);
    Deltas.WriteNumber(Slot - std::exchange(NextSlot, Slot + 1U), 0);
    Deltas.WriteBit(Baseline != LastBaseline);
    if (std::exchange(LastBaseline, Baseline) != Baseline)
    {
        Deltas.WriteNumber(Tick - Baseline, SmallOrder);
    }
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
