#pragma once

#include "DeltaCache.h"

#include <Troupe/Protocol/Channel.h>

namespace Troupe
{
enum class EMirrorPhase : uint8
{
    Free,
    Active,
    /// The removal is being sent. The slot is free once that is acknowledged.
    Leaving,
};

/// What the server knows of one mirror on one client. Half a cache line.
struct FMirrorSlot
{
    FActorIndex Actor = 0;
    FDeltaKey Key;
    /// When its phase began. Acknowledgements of older packets are about something else.
    uint32 PhaseTick = 0;
    /// When it last gained a bit of `Key.Visible`.
    uint32 RevealedTick = 0;
    /// When its spawn, delta or removal last left, or 0.
    uint32 SentTick = 0;
    EMirrorPhase Phase = EMirrorPhase::Free;
    /// An active mirror that is not relevant is only waiting for its reliable messages, and gets no more state.
    bool bRelevant = false;
    /// A reliable message about it is under way.
    bool bHeld = false;
    /// One of those is state, so it gets no other until that has arrived.
    bool bInTransit = false;

    void Begin(EMirrorPhase NewPhase, uint32 Tick);

    void SetVisible(FAudience Visible, uint32 Tick)
    {
        RevealedTick = (Visible & ~Key.Visible) != 0 ? Tick : RevealedTick;
        Key.Visible = Visible;
        Key.Settled &= Visible;
    }

    /// The client has the mirror as it was sent at `Tick`.
    void Confirm(uint32 Tick)
    {
        Key.Baseline = std::max(Key.Baseline, Tick);
        Key.Settled = Tick >= RevealedTick ? Key.Visible : Key.Settled;
    }
};

/// All that relevancy needs of a slot for as long as nothing changes, in an eighth of the memory.
struct FMirrorTag
{
    enum EStanding : uint8
    {
        Relevant,
        /// Active, and only waiting for its reliable messages.
        Waiting,
        Leaving,
        Free,
    };

    FActorIndex Actor : 30;
    EStanding Standing : 2;
};

/// The mirrors of one connection.
class FMirrorTable
{
public:
    /// Appends the actors whose removal is now complete.
    void Acknowledge(const FSentPacket& Packet, std::vector<FActorIndex>& OutRemoved);

    /// Keeps the mirror until the stream has delivered everything before `End`.
    void HoldForCall(FSlot Slot, uint64 End);
    void HoldForState(FSlot Slot, ELane Lane, uint64 End, uint32 Tick);
    void ReleaseHolds(FChannel& Channel);

    bool HasCallUnderWay(FSlot Slot) const { return Slots[Slot].bHeld && Holds.at(Slot).Calls > 0; }
    /// A call that is sent now finds the mirror at least as it was at this tick. 0 if it might find none.
    uint32 GetTickBeforeCalls(FSlot Slot) const;

    /// Call it after changing a slot's actor, phase or relevancy.
    void Retag(FSlot Index);

    /// Of equal length.
    std::vector<FMirrorSlot> Slots;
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
