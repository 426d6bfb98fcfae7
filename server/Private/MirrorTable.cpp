#include "MirrorTable.h"

namespace Troupe
{
static_assert(sizeof(FMirrorTag) == 4 && sizeof(FMirrorSlot) == 32);

namespace
{
void RaiseBaseline(FMirrorSlot& Slot, uint32 Tick)
{
    Slot.Key.Baseline = std::max(Slot.Key.Baseline, Tick);
    Slot.Key.Settled = Tick >= Slot.RevealedTick ? Slot.Key.Visible : Slot.Key.Settled;
}
}

FMirrorSlot FMirrorTable::Get(FSlot Index) const
{
    FMirrorSlot Slot = Slots[Index];
    if (InStep.Contains(Index))
    {
        const FStep& Step = Steps[Index / FSlotSet::SlotsPerWord];
        Slot.Key.Baseline = Step.Baseline;
        Slot.SentTick = Step.SentTick;
    }
    return Slot;
}

FMirrorSlot& FMirrorTable::Edit(FSlot Index)
{
    Slots[Index] = Get(Index);
    InStep.Remove(Index);
    Quiet.Remove(Index);
    return Slots[Index];
}

FSlot FMirrorTable::AddSlot()
{
    if (Slots.size() % FSlotSet::SlotsPerWord == 0)
    {
        Steps.emplace_back();
    }
    Slots.emplace_back();
    Tags.emplace_back();
    return static_cast<FSlot>(Tags.size() - 1);
}

void FMirrorTable::Trim()
{
    while (!Tags.empty() && Tags.back().Standing == EStanding::Free)
    {
        Slots.pop_back();
        Tags.pop_back();
        if (Slots.size() % FSlotSet::SlotsPerWord == 0)
        {
            Steps.pop_back();
        }
    }
}

void FMirrorTable::Begin(FSlot Index, FMirrorTag Tag, uint32 Tick)
{
    InStep.Remove(Index);
    Quiet.Remove(Index);
    Slots[Index] = {.BeganTick = Tick, .RevealedTick = Tick};
    Tags[Index] = Tag;
}

void FMirrorTable::SetStanding(FSlot Index, EStanding Standing)
{
    Edit(Index);
    Tags[Index].Standing = Standing;
}

void FMirrorTable::SetVisible(FSlot Index, FAudience Visible, bool bBystander, uint32 Tick)
{
    if (Slots[Index].Key.Visible != Visible || Slots[Index].bBystander != bBystander)
    {
        FMirrorSlot& Slot = Edit(Index);
        Slot.RevealedTick = (Visible & ~Slot.Key.Visible) != 0 ? Tick : Slot.RevealedTick;
        Slot.Key.Visible = Visible;
        Slot.Key.Settled &= Visible;
        Slot.bBystander = bBystander;
    }
}

void FMirrorTable::FindAudience(FSlot Index, const FActorTable& Actors, FActorId Player, uint32 Tick)
{
    const FActorSummary& Summary = Actors.GetSummaries()[Tags[Index].Actor];
    const FActorDetail& Detail = Actors.GetDetail(Tags[Index].Actor);
    const FAudience Used = Summary.AudienceUsed;
    const FAudience Has = (Detail.OwningPlayer == Player ? Audience::Owner : Audience::NotOwner) |
                          (Detail.ControllingPlayer == Player ? Audience::Autonomous : Audience::Simulated) |
                          (Slots[Index].Key.Visible & Audience::Rules);
    SetVisible(Index, Has & Used, (Has & Used) == (Audience::Bystander & Used) && (Used & Audience::Rules) == 0, Tick);
    Slots[Index].AudienceTick = Summary.AudienceTick;
}

void FMirrorTable::StepOut(size_t Word, uint64 Bits)
{
    InStep.RemoveWord(Word, Bits);
    FSlotSet::ForEach(Word, Bits,
                      [this, Step = Steps[Word]](FSlot Index)
                      {
                          Slots[Index].Key.Baseline = Step.Baseline;
                          Slots[Index].SentTick = Step.SentTick;
                      });
}

void FMirrorTable::Postpone(FSlot Index, uint32 Tick)
{
    FMirrorSlot& Slot = Edit(Index);
    Slot.SentTick = Slot.bInTransit ? Slot.SentTick : Tick;
}

void FMirrorTable::Confirm(FSlot Index, uint32 Tick)
{
    RaiseBaseline(Edit(Index), Tick);
}

inline void FMirrorTable::AcknowledgeOne(FSlot Index, uint32 Tick, std::vector<FActorIndex>& OutRemoved)
{
    const FMirrorTag Tag = Tags[Index];
    if (Tag.Standing == EStanding::Free || Tick < Slots[Index].BeganTick)
    {
        return;
    }
    if (Tag.Standing == EStanding::Leaving)
    {
        OutRemoved.push_back(Tag.Actor);
        SetStanding(Index, EStanding::Free);
        return MakeQuiet(Index);
    }
    RaiseBaseline(Slots[Index], Tick);
}

void FMirrorTable::Acknowledge(const FSlotSet& Received, uint32 Tick, std::vector<FActorIndex>& OutRemoved)
{
    for (size_t Word = 0; Word < std::min(Received.GetNumWords(), Steps.size()); ++Word)
    {
        if (Tick > Steps[Word].Baseline)
        {
            // If only some have arrived, the smaller part steps out.
            const uint64 Arrived = InStep.GetWord(Word) & Received.GetWord(Word);
            const uint64 Missing = InStep.GetWord(Word) & ~Arrived;
            const bool bAdvance = Missing == 0 || std::popcount(Missing) <= std::popcount(Arrived);
            StepOut(Word, bAdvance ? Missing : Arrived);
            Steps[Word].Baseline = bAdvance ? Tick : Steps[Word].Baseline;
        }
        FSlotSet::ForEach(Word,
                          Received.GetWord(Word) & ~InStep.GetWord(Word) & FSlotSet::GetBitsBelow(Word, Tags.size()),
                          [&](FSlot Index) { AcknowledgeOne(Index, Tick, OutRemoved); });
    }
}

void FMirrorTable::HoldForCall(FSlot Slot, uint64 End)
{
    Edit(Slot).bHeld = true;
    ++Holds[Slot].Calls;
    Releases[static_cast<size_t>(ELane::Calls)].push_back({End, Slot, false});
}

void FMirrorTable::HoldForState(FSlot Slot, ELane Lane, uint64 End, uint32 Tick)
{
    FMirrorSlot& Mirror = Edit(Slot);
    Mirror.bHeld = Mirror.bInTransit = true;
    Mirror.SentTick = Tick;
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
            FMirrorSlot& Slot = Edit(Release->Slot);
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
    return std::max(Get(Slot).Key.Baseline, Slots[Slot].bHeld ? Holds.at(Slot).OrderedTick : 0);
}

void FMirrorTable::Prefetch() const
{
    const size_t Count = std::min<size_t>(Tags.size(), 256);
    for (size_t Word = 0; Word * FSlotSet::SlotsPerWord < Count; ++Word)
    {
        FSlotSet::ForEach(Word, ~InStep.GetWord(Word) & ~Quiet.GetWord(Word) & FSlotSet::GetBitsBelow(Word, Count),
                          [this](FSlot Index) { PrefetchLine(&Slots[Index]); });
    }
}
}
