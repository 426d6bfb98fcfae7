#include <Troupe/Protocol/Channel.h>

#include <Troupe/Internal/Prefetch.h>
#include <Troupe/Protocol/Bits.h>

namespace Troupe
{
namespace
{
constexpr uint32 AckBits = 32;
/// Beyond this many packets in flight, the oldest is forgotten, which is the same as losing it.
constexpr size_t MaxRecords = 1024;
/// A packet is lost once one that was sent this much later has been acknowledged.
constexpr FDuration ReorderAllowance = std::chrono::milliseconds(100);

/// Every fourth packet is, so that a side with nothing to say still learns the round trip.
bool IsUrgent(const FPacket& Packet)
{
    return Packet.HasState() || !Packet.Chunks.empty() || !Packet.Calls.empty() || Packet.Sequence % 4 == 0;
}

ELane GetOther(ELane Lane)
{
    return Lane == ELane::Calls ? ELane::Bulk : ELane::Calls;
}
}

bool FChannel::IsNew(uint32 Sequence) const
{
    const uint32 Age = Received.Latest - Sequence;
    return Sequence > Received.Latest || (Age >= 1 && Age <= AckBits && (Received.Earlier >> (Age - 1) & 1) == 0);
}

void FChannel::Receive(const FPacket& Packet, FTime Now)
{
    const uint32 Latest = Packet.Ack.Latest;
    if (Latest >= OldestSequence && Latest < NextSequence)
    {
        if (Latest > LatestAcknowledged)
        {
            const FSentPacket& Record = GetRecord(Latest);
            LatestAcknowledged = Latest;
            LatestAcknowledgedSentAt = Record.SentAt;
            if (Record.bUrgent)
            {
                NoteRoundTrip(Now - Record.SentAt);
            }
        }
        for (uint32 Age = std::min(Latest - OldestSequence, AckBits); Age > 0; --Age)
        {
            if ((Packet.Ack.Earlier >> (Age - 1) & 1) != 0)
            {
                NoteAcknowledged(Latest - Age);
            }
        }
        NoteAcknowledged(Latest);
    }
    for (const FChunk& Chunk : Packet.Chunks)
    {
        if (Chunk.Lane > ELane::Bulk)
        {
            ThrowMalformed("a chunk is in an unknown lane");
        }
        GetReceiver(Chunk.Lane).Accept(Chunk.Index, Chunk.Data);
    }
}

void FChannel::Acknowledge(const FPacket& Packet)
{
    if (Packet.Sequence > Received.Latest)
    {
        const uint32 Step = Packet.Sequence - Received.Latest;
        const uint64 Known = uint64{Received.Earlier} << 1 | (Received.Latest != 0 ? 1 : 0);
        Received = {Packet.Sequence, Step <= AckBits ? static_cast<uint32>(Known << (Step - 1)) : 0};
    }
    else
    {
        Received.Earlier |= 1U << (Received.Latest - Packet.Sequence - 1);
    }
    ++UnreportedPackets;
    bAckDue |= IsUrgent(Packet);
}

FSentPacket& FChannel::BeginPacket()
{
    if (NextSequence - OldestSequence == Records.size() && Records.size() < MaxRecords)
    {
        FRecords Larger(2 * Records.size());
        for (uint32 Sequence = OldestSequence; Sequence != NextSequence; ++Sequence)
        {
            Larger[Sequence & (Larger.size() - 1)] = std::move(GetRecord(Sequence));
        }
        Records = std::move(Larger);
    }
    else if (NextSequence - OldestSequence == Records.size())
    {
        NewlyAcknowledged.erase(std::remove(NewlyAcknowledged.begin(), NewlyAcknowledged.end(), OldestSequence++),
                                NewlyAcknowledged.end());
    }
    FSentPacket& Record = GetRecord(NextSequence);
    Record.bAcknowledged = false;
    Record.Chunks.clear();
    Record.Slots.Reset();
    return Record;
}

void FChannel::AddChunks(FTime Now, size_t Room, std::vector<FChunk>& OutChunks)
{
    for (int32 Misses = 0; Misses < 2 && Room > PacketCost::Chunk; NextLane = GetOther(NextLane))
    {
        const auto Chunk = GetSender(NextLane).TakeChunk(Now, Now - GetResendDelay(), Room - PacketCost::Chunk);
        Misses = Chunk ? 0 : Misses + 1;
        if (Chunk)
        {
            OutChunks.push_back({NextLane, Chunk->Index, Chunk->Data});
            GetRecord(NextSequence).Chunks.emplace_back(NextLane, Chunk->Index);
            Room -= PacketCost::Chunk + Chunk->Data.size();
        }
    }
}

FBytesView FChannel::Seal(FPacket& Packet, FMessageCodec& Codec, FTime Now)
{
    FSentPacket& Record = GetRecord(NextSequence);
    Packet.Sequence = NextSequence++;
    Packet.Ack = Received;
    Packet.EpochTick = LatestAcknowledged == 0 ? EpochTick : 0;
    Packet.PausedTicks = PausedTicks;
    const FBytesView Bytes = Codec.Encode(Packet);

    Record.SentAt = LastSentAt = Now;
    Record.Tick = Packet.Tick;
    Record.Bytes = static_cast<uint32>(Bytes.size());
    Record.bUrgent = IsUrgent(Packet);
    UnreportedPackets = 0;
    bAckDue = false;
    return Bytes;
}

size_t FChannel::GetChunkBytesDue(FTime Now) const
{
    return Senders[0].GetBytesDue(Now - GetResendDelay()) + Senders[1].GetBytesDue(Now - GetResendDelay());
}

std::optional<FTime> FChannel::FindOldestUnanswered() const
{
    for (uint32 Sequence = std::max(OldestSequence, LatestAcknowledged + 1); Sequence < NextSequence; ++Sequence)
    {
        if (GetRecord(Sequence).bUrgent)
        {
            return GetRecord(Sequence).SentAt;
        }
    }
    return std::nullopt;
}

void FChannel::Prefetch() const
{
    PrefetchThrough(this, &Records);
}

void FChannel::PrefetchAcknowledged() const
{
    PrefetchObject(GetRecord(LatestAcknowledged + 1));
}

void FChannel::PrefetchRecords() const
{
    PrefetchObject(GetRecord(LatestAcknowledged));
    PrefetchObject(GetRecord(NextSequence));
}

bool FChannel::IsSettled(uint32 Sequence) const
{
    const FSentPacket& Record = GetRecord(Sequence);
    return Record.bAcknowledged ||
           (LatestAcknowledged > Sequence &&
            (LatestAcknowledged - Sequence > AckBits || LatestAcknowledgedSentAt - Record.SentAt > ReorderAllowance));
}

void FChannel::NoteAcknowledged(uint32 Sequence)
{
    FSentPacket& Record = GetRecord(Sequence);
    if (std::exchange(Record.bAcknowledged, true))
    {
        return;
    }
    NewlyAcknowledged.push_back(Sequence);
    for (const auto& [Lane, Index] : Record.Chunks)
    {
        GetSender(Lane).Acknowledge(Index);
    }
}

void FChannel::NoteRoundTrip(FDuration Sample)
{
    if (!std::exchange(bRoundTripKnown, true))
    {
        RoundTrip = Sample;
        RoundTripSpread = Sample / 4;
    }
    RoundTripSpread += (std::chrono::abs(Sample - RoundTrip) - RoundTripSpread) / 4;
    RoundTrip += (Sample - RoundTrip) / 8;
    ShortestRoundTrip = std::min(ShortestRoundTrip.value_or(Sample), Sample);
}
}
