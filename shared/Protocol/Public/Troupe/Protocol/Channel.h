#pragma once

#include <Troupe/Protocol/Messages.h>
#include <Troupe/Protocol/SlotSet.h>
#include <Troupe/Protocol/Stream.h>

#include <array>
#include <utility>

namespace Troupe
{
inline constexpr FDuration KeepAliveInterval = std::chrono::milliseconds(250);

/// What is remembered of a packet until it is acknowledged or given up on.
struct FSentPacket
{
    FTime SentAt;
    uint32 Tick = 0;
    uint32 Bytes = 0;
    /// The peer acknowledges such a packet at once, so it measures the round trip.
    bool bUrgent = false;
    bool bAcknowledged = false;
    std::vector<std::pair<ELane, uint32>> Chunks;
    /// The mirrors whose spawn, delta or removal it held.
    FSlotSet Slots;
};

/// One end of a connection: sequence numbers, acknowledgements, the round trip, and the reliable streams.
class FChannel
{
public:
    /// For a server's new channel that replaces another in the same session. Its packets say so until one is
    /// acknowledged.
    void BeginEpoch(uint32 FirstTick) { EpochTick = FirstTick; }
    uint32 GetEpochTick() const { return EpochTick; }
    /// For a server, in each tick that leaves the world's time standing. Every later packet carries their number.
    void NotePausedTick() { ++PausedTicks; }

    // Receiving.

    /// False for a duplicate, and for a packet too old to acknowledge.
    bool IsNew(uint32 Sequence) const;
    /// Takes in the packet's acknowledgements and chunks. Throws FError for a chunk that breaks the protocol.
    void Receive(const FPacket& Packet, FTime Now);
    /// Promises the peer that the whole packet was decoded and kept.
    void Acknowledge(const FPacket& Packet);

    /// Calls `Visit(const FSentPacket&)` for each packet whose fate has become known: at once if it was acknowledged,
    /// and if not, when it counts as lost.
    template <class F>
    void Settle(F&& Visit)
    {
        for (const uint32 Sequence : NewlyAcknowledged)
        {
            Visit(GetRecord(Sequence));
        }
        NewlyAcknowledged.resize(0);
        for (; OldestSequence < NextSequence && IsSettled(OldestSequence); ++OldestSequence)
        {
            if (!GetRecord(OldestSequence).bAcknowledged)
            {
                Visit(GetRecord(OldestSequence));
            }
        }
    }

    /// Fetches all but the records.
    void Prefetch() const;
    /// Fetches what Receive is about to use.
    void PrefetchAcknowledged() const;
    /// Fetches the records that Settle and BeginPacket are about to use.
    void PrefetchRecords() const;

    // Sending.

    /// Should a packet go even though there is nothing to say?
    bool IsPacketDue(FTime Now) const { return bAckDue || Now - LastSentAt >= KeepAliveInterval; }
    /// So many packets await their acknowledgement that the oldest is about to drop out of it.
    bool IsAckOverdue() const { return UnreportedPackets >= 16; }

    /// The record for the next packet, to be filled in before Seal.
    FSentPacket& BeginPacket();
    /// Moves chunks that are due into the packet that was begun, from both lanes in turn, for up to `Room` bytes.
    void AddChunks(FTime Now, size_t Room, std::vector<FChunk>& OutChunks);
    /// Numbers and encodes the packet that was begun.
    FBytesView Seal(FPacket& Packet, FMessageCodec& Codec, FTime Now);

    FStreamSender& GetSender(ELane Lane) { return Senders[static_cast<size_t>(Lane)]; }
    FStreamReceiver& GetReceiver(ELane Lane) { return Receivers[static_cast<size_t>(Lane)]; }
    size_t GetChunkBytesDue(FTime Now) const;

    /// 0 until it has been measured.
    FDuration GetRoundTrip() const { return bRoundTripKnown ? RoundTrip : FDuration(); }
    /// How long to wait for an acknowledgement before sending again.
    FDuration GetResendDelay() const { return RoundTrip + 2 * RoundTripSpread + std::chrono::milliseconds(20); }
    /// The shortest round trip since the last call, if there was any.
    std::optional<FDuration> TakeShortestRoundTrip() { return std::exchange(ShortestRoundTrip, std::nullopt); }
    /// When the oldest packet left that the peer should answer at once, of those after the latest that it has.
    std::optional<FTime> FindOldestUnanswered() const;
    uint32 GetLatestAcknowledged() const { return LatestAcknowledged; }
    /// After 2^32 packets the connection has to be made anew.
    bool IsExhausted() const { return NextSequence >= 0xFFFF0000; }

private:
    using FRecords = absl::InlinedVector<FSentPacket, 8>;

    FSentPacket& GetRecord(uint32 Sequence) { return Records[Sequence & (Records.size() - 1)]; }
    const FSentPacket& GetRecord(uint32 Sequence) const { return Records[Sequence & (Records.size() - 1)]; }
    bool IsSettled(uint32 Sequence) const;
    void NoteAcknowledged(uint32 Sequence);
    void NoteRoundTrip(FDuration Sample);

    uint32 EpochTick = 0;
    uint32 PausedTicks = 0;
    FAck Received;
    uint32 UnreportedPackets = 0;
    bool bAckDue = false;

    uint32 OldestSequence = 1;
    uint32 NextSequence = 1;
    uint32 LatestAcknowledged = 0;
    FTime LatestAcknowledgedSentAt;
    FTime LastSentAt{FDuration::min() / 2};
    absl::InlinedVector<uint32, 4> NewlyAcknowledged;

    bool bRoundTripKnown = false;
    FDuration RoundTrip = std::chrono::milliseconds(200);
    FDuration RoundTripSpread{};
    std::optional<FDuration> ShortestRoundTrip;

    std::array<FStreamSender, 2> Senders;
    std::array<FStreamReceiver, 2> Receivers;
    ELane NextLane = ELane::Calls;

    /// A ring by sequence, whose size is a power of two. Records keep their memory, so steady sending allocates
    /// nothing.
    FRecords Records = FRecords(8);
};
}
