#pragma once

#include "PacketWriter.h"
#include "StateStreamer.h"

namespace Troupe
{
/// Finds the spawns, deltas and removals that a connection is owed, and which of them go now if not all can.
class FUpdatePicker
{
public:
    FUpdatePicker(FSendContext& InContext, FStateStreamer& InStreamer) : Context(InContext), Streamer(InStreamer) {}

    /// Starts the updates that go in streams, and returns the size of the others, in bytes.
    size_t Collect(FConnection& Connection, uint32 TicksSinceServed);
    void KeepMostUrgent(FMirrorTable& Mirrors, size_t Bytes);
    void WriteStates(FMirrorTable& Mirrors, FPacketWriter& Writer);
    void WriteRemovals(FMirrorTable& Mirrors, FPacketWriter& Writer);

private:
    /// Of a mirror that is not in step.
    struct FUpdate
    {
        /// Null for a removal.
        FDelta* Delta = nullptr;
        /// 0 for a spawn or a removal.
        uint32 Baseline = 0;
        FSlot Slot = 0;

        /// An estimate, with the header.
        uint32 GetBits() const;
    };

    /// The mirrors of one word that are in step. They are sent together or not at all, so that a crowd beyond the
    /// budget costs little more for those that wait than a look at their deltas.
    struct FBlock
    {
        uint32 Bits = 0;
        /// These two are worked out only when not everything fits.
        float Priority = 0;
        float Urgency = 0;
        bool bTaken = true;
    };

    /// Has those step out whose audience changed while the connection rested.
    void CatchUp(FMirrorTable& Mirrors, uint32 ServedTick) const;
    /// Finds the deltas for one word of the mirrors that are in step, or has them step out. Returns their bits.
    uint32 CollectInStep(FMirrorTable& Mirrors, size_t Word);
    void RouseThoseWithNews(FMirrorTable& Mirrors, size_t Word, uint32 ServedTick) const;
    void CollectOne(FConnection& Connection, FSlot Index);
    float GetUrgency(const FMirrorTable& Mirrors, const FUpdate& Update) const;
    /// Leaves only small deltas of one priority in the block, and makes updates of the others.
    void SiftBlock(FMirrorTable& Mirrors, size_t Word);
    /// Could it be in its word's block, and is that at least as urgent? Then it goes along, and so falls into step.
    bool RidesWithBlock(const FMirrorTable& Mirrors, const FUpdate& Update) const;
    float GetPriority(const FMirrorTable& Mirrors, FSlot Index) const
    {
        return Context.Actors.GetSummaries()[Mirrors.GetTags()[Index].Actor].Priority;
    }
    void StartLargeUpdates(FConnection& Connection);

    FSendContext& Context;
    FStateStreamer& Streamer;

    /// Of the connection at hand. What was sent up to this tick counts as lost.
    uint32 ResendBefore = 0;
    /// By slot, for the mirrors that are in step.
    std::vector<FDelta*> StepDeltas;
    std::vector<FBlock> Blocks;
    /// For the others, in order of slot.
    std::vector<FUpdate> Updates;
    std::vector<FUpdate> LargeUpdates;
};
}
