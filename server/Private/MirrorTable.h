#pragma once

#include "DeltaCache.h"

#include <Troupe/Protocol/Channel.h>

namespace Troupe
{
enum class EStanding : uint8
{
    Relevant,
    /// Out of view, and only waiting for its reliable messages. It gets no more state.
    Waiting,
    /// The removal is being sent. The slot is free once that is acknowledged.
    Leaving,
    Free,
};

// What the server knows of one mirror on one client is in three parts, so that each phase of the tick reads no more
// memory than it needs for the usual mirror.

/// For relevancy.
struct FMirrorTag
{
    FActorIndex Actor : 30;
    EStanding Standing : 2;
};

/// For sending.
struct FMirrorSlot
{
    FMirrorTag Tag{};
    /// 0 until the spawn is acknowledged.
    uint32 Baseline = 0;
    /// When its spawn, delta or removal last left, or 0.
    uint32 SentTick = 0;
    /// The client has it, and no condition has a say. So FMirrorSight makes no difference.
    bool bPlain = false;
    /// A reliable message about it is under way.
    bool bHeld = false;
    /// One of those is state, so it gets no other until that has arrived.
    bool bInTransit = false;

    bool IsRelevant() const { return Tag.Standing == EStanding::Relevant; }
};

/// For spawns, removals and conditions.
struct FMirrorSight
{
    /// As in FDeltaKey.
    FAudience Visible = 0;
    FAudience Settled = 0;
    /// When it began to be spawned or removed. Acknowledgements of older packets are about something else.
    uint32 BeganTick = 0;
    /// When it last gained a bit of `Visible`.
    uint32 RevealedTick = 0;
};

/// The mirrors of one connection.
class FMirrorTable
{
public:
    FSlot AddSlot();
    /// Drops the free ones at the end.
    void Trim();
    /// Starts a slot over, with a spawn or a removal.
    void Begin(FSlot Index, FMirrorTag Tag, uint32 Tick);
    void SetStanding(FSlot Index, EStanding Standing) { Slots[Index].Tag.Standing = Tags[Index].Standing = Standing; }

    void SetVisible(FSlot Index, FAudience Visible, uint32 Tick);
    /// The client has the mirror as it was sent at `Tick`.
    void Confirm(FSlot Index, uint32 Tick);
    /// Appends the actors whose removal is now complete.
    void Acknowledge(const FSentPacket& Packet, std::vector<FActorIndex>& OutRemoved);

    FDeltaKey GetKey(FSlot Index) const
    {
        return {Slots[Index].Baseline, Sights[Index].Visible, Sights[Index].Settled};
    }

    /// Keeps the mirror until the stream has delivered everything before `End`.
    void HoldForCall(FSlot Slot, uint64 End);
    void HoldForState(FSlot Slot, ELane Lane, uint64 End, uint32 Tick);
    void ReleaseHolds(FChannel& Channel);

    bool HasCallUnderWay(FSlot Slot) const { return Slots[Slot].bHeld && Holds.at(Slot).Calls > 0; }
    /// A call that is sent now finds the mirror at least as it was at this tick. 0 if it might find none.
    uint32 GetTickBeforeCalls(FSlot Slot) const;

    /// Of equal length.
    std::vector<FMirrorSlot> Slots;
    std::vector<FMirrorSight> Sights;
    std::vector<FMirrorTag> Tags;

private:
    struct FHold
    {
        uint32 Calls = 0;
        uint32 States = 0;
        /// Of the newest state in the lane of calls.
        uint32 OrderedTick = 0;
    };

    struct FRelease
    {
        uint64 End = 0;
        FSlot Slot = 0;
        bool bState = false;
    };

    absl::flat_hash_map<FSlot, FHold> Holds;
    /// For each lane, in the order of its stream.
    std::array<std::vector<FRelease>, 2> Releases;
};
}
