#include "MirrorTable.h"

namespace Troupe
{
static_assert(sizeof(FMirrorSlot) == 32 && sizeof(FMirrorTag) == 4);

void FMirrorSlot::Begin(EMirrorPhase NewPhase, uint32 Tick)
{
    *this = {.Actor = Actor,
             .PhaseTick = Tick,
             .RevealedTick = Tick,
             .Phase = NewPhase,
             .bRelevant = NewPhase == EMirrorPhase::Active};
}

void FMirrorTable::Retag(FSlot Index)
{
    const FMirrorSlot& Slot = Slots[Index];
    Tags[Index] = {Slot.Actor, Slot.Phase == EMirrorPhase::Free      ? FMirrorTag::Free
                               : Slot.Phase == EMirrorPhase::Leaving ? FMirrorTag::Leaving
                               : Slot.bRelevant                      ? FMirrorTag::Relevant
                                                                     : FMirrorTag::Waiting};
}

void FMirrorTable::Acknowledge(const FSentPacket& Packet, std::vector<FActorIndex>& OutRemoved)
{
    const uint32 Tick = Packet.Tick;
    const std::span<FMirrorSlot> All = Slots;
    for (const FSlot Index : Packet.Slots)
    {
        if (Index >= All.size() || Tick < All[Index].PhaseTick) [[unlikely]]
        {
            continue;
        }
        FMirrorSlot& Slot = All[Index];
        if (Slot.Phase == EMirrorPhase::Active) [[likely]]
        {
            Slot.Confirm(Tick);
        }
        else if (std::exchange(Slot.Phase, EMirrorPhase::Free) == EMirrorPhase::Leaving)
        {
            OutRemoved.push_back(Slot.Actor);
            Retag(Index);
        }
    }
}

void FMirrorTable::HoldForCall(FSlot Slot, uint64 End)
{
    Slots[Slot].bHeld = true;
    ++Holds[Slot].Calls;
    Releases[static_cast<size_t>(ELane::Calls)].push_back({End, Slot, false});
}

void FMirrorTable::HoldForState(FSlot Slot, ELane Lane, uint64 End, uint32 Tick)
{
    Slots[Slot].bHeld = Slots[Slot].bInTransit = true;
    Slots[Slot].SentTick = Tick;
    FHold& Hold = Holds[Slot];
    ++Hold.States;
    Hold.OrderedTick = Lane == ELane::Calls ? Tick : Hold.OrderedTick;
    Releases[static_cast<size_t>(Lane)].push_back({End, Slot, true});
}

void FMirrorTable::ReleaseHolds(FChannel& Channel)
{
    for (const ELane Lane : {ELane::Calls, ELane::Bulk})
    {
        std::vector<FRelease>& Waiting = Releases[static_cast<size_t>(Lane)];
        auto Release = Waiting.begin();
        for (; Release != Waiting.end() && Release->End <= Channel.GetSender(Lane).GetDelivered(); ++Release)
        {
            FMirrorSlot& Slot = Slots[Release->Slot];
            FHold& Hold = Holds[Release->Slot];
            --(Release->bState ? Hold.States : Hold.Calls);
            // One lane can overtake the other, and the client skips an older state. So only the newest is a baseline.
            if (Release->bState && Hold.States == 0)
            {
                Slot.bInTransit = false;
                Slot.Confirm(Slot.SentTick);
            }
            if (Hold.States == 0 && Hold.Calls == 0)
            {
                Slot.bHeld = false;
                Holds.erase(Release->Slot);
            }
        }
        Waiting.erase(Waiting.begin(), Release);
    }
}

uint32 FMirrorTable::GetTickBeforeCalls(FSlot Slot) const
{
    return std::max(Slots[Slot].Key.Baseline, Slots[Slot].bHeld ? Holds.at(Slot).OrderedTick : 0);
}
}
