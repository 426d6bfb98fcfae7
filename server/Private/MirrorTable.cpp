#include "MirrorTable.h"

namespace Troupe
{
static_assert(sizeof(FMirrorTag) == 4 && sizeof(FMirrorSlot) == 16);

FSlot FMirrorTable::AddSlot()
{
    Slots.emplace_back();
    Sights.emplace_back();
    Tags.emplace_back();
    return static_cast<FSlot>(Tags.size() - 1);
}

void FMirrorTable::Trim()
{
    while (!Tags.empty() && Tags.back().Standing == EStanding::Free)
    {
        Slots.pop_back();
        Sights.pop_back();
        Tags.pop_back();
    }
}

void FMirrorTable::Begin(FSlot Index, FMirrorTag Tag, uint32 Tick)
{
    Slots[Index] = {Tag};
    Sights[Index] = {.BeganTick = Tick, .RevealedTick = Tick};
    Tags[Index] = Tag;
}

void FMirrorTable::SetVisible(FSlot Index, FAudience Visible, uint32 Tick)
{
    FMirrorSight& Sight = Sights[Index];
    Sight.RevealedTick = (Visible & ~Sight.Visible) != 0 ? Tick : Sight.RevealedTick;
    Sight.Visible = Visible;
    Sight.Settled &= Visible;
    Slots[Index].bPlain &= Visible == 0;
}

void FMirrorTable::Confirm(FSlot Index, uint32 Tick)
{
    FMirrorSlot& Slot = Slots[Index];
    FMirrorSight& Sight = Sights[Index];
    Slot.Baseline = std::max(Slot.Baseline, Tick);
    Sight.Settled = Tick >= Sight.RevealedTick ? Sight.Visible : Sight.Settled;
    Slot.bPlain = Sight.Visible == 0 && Slot.Baseline >= Sight.RevealedTick;
}

void FMirrorTable::Acknowledge(const FSentPacket& Packet, std::vector<FActorIndex>& OutRemoved)
{
    const uint32 Tick = Packet.Tick;
    const std::span<FMirrorSlot> All = Slots;
    for (const FSlot Index : Packet.Slots)
    {
        if (Index < All.size() && All[Index].bPlain) [[likely]]
        {
            All[Index].Baseline = std::max(All[Index].Baseline, Tick);
            continue;
        }
        if (Index >= All.size() || Tick < Sights[Index].BeganTick)
        {
            continue;
        }
        const FMirrorTag Tag = All[Index].Tag;
        if (Tag.Standing == EStanding::Leaving)
        {
            OutRemoved.push_back(Tag.Actor);
            SetStanding(Index, EStanding::Free);
        }
        else if (Tag.Standing != EStanding::Free)
        {
            Confirm(Index, Tick);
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
                Confirm(Release->Slot, Slot.SentTick);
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
    return std::max(Slots[Slot].Baseline, Slots[Slot].bHeld ? Holds.at(Slot).OrderedTick : 0);
}
}
