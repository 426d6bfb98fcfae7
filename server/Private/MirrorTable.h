#pragma once

#include "DeltaEncoder.h"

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

/// All that a tick reads of the usual mirror.
struct FMirrorTag
{
    FActorIndex Actor : 30;
    EStanding Standing : 2;
};

/// The rest of what the server knows of one mirror on one client.
struct alignas(32) FMirrorSlot
{
    /// Its baseline is 0 until the spawn is acknowledged.
    FDeltaKey Key;
    /// When its spawn, delta or removal last left, or 0.
    uint32 SentTick = 0;
    /// When it began to be spawned or removed. Acknowledgements of older packets are about something else.
    uint32 BeganTick = 0;
    /// When it last gained a bit of `Key.Visible`.
    uint32 RevealedTick = 0;
    /// The actor's, as it was when `Key.Visible` was worked out.
    uint32 AudienceTick = 0;
    /// The client sees what anyone sees who has nothing to do with the actor.
    bool bBystander = true;
    /// A reliable message about it is under way.
    bool bHeld = false;
    /// One of those is state, so it gets no other until that has arrived.
    bool bInTransit = false;

    /// The newest tick at which something happened that the client has to hear of.
    uint32 GetNewsTick(const FActorSummary& Actor) const { return std::max(Actor.ChangedTick, RevealedTick); }
};

/// The mirrors of one connection. Nearly all are in one of two sets, which are handled a word at a time:
///
/// - *In step* are bystanders' mirrors that have a delta in every tick. Those of one word share a baseline and a tick
///   of sending, so they go, wait and are acknowledged all at once.
/// - *Quiet* are those that need nothing until their actor has news, and free slots.
///
/// Any change to a single mirror takes it out of both, but an acknowledgement leaves it quiet.
class FMirrorTable
{
public:
    /// For the slots of a word that are in step, these stand in for their own.
    struct FStep
    {
        uint32 Baseline = 0;
        uint32 SentTick = 0;
    };

    std::span<const FMirrorTag> GetTags() const { return Tags; }
    bool IsRelevant(FSlot Index) const { return Tags[Index].Standing == EStanding::Relevant; }
    FMirrorSlot Get(FSlot Index) const;
    /// The same without a copy, for one that is not in step.
    const FMirrorSlot& GetOutOfStep(FSlot Index) const { return Slots[Index]; }

    FSlot AddSlot();
    /// Drops the free ones at the end.
    void Trim();
    /// Starts a slot over, with a spawn or a removal.
    void Begin(FSlot Index, FMirrorTag Tag, uint32 Tick);
    void SetStanding(FSlot Index, EStanding Standing);
    void SetVisible(FSlot Index, FAudience Visible, bool bBystander, uint32 Tick);
    /// Works out what `Player` may see of the actor, if that may have changed.
    void UpdateAudience(FSlot Index, const FActorTable& Actors, FActorId Player, uint32 Tick)
    {
        if (Slots[Index].AudienceTick != Actors.GetSummaries()[Tags[Index].Actor].AudienceTick)
        {
            FindAudience(Index, Actors, Player, Tick);
        }
    }

    const FSlotSet& GetInStep() const { return InStep; }
    /// One for each word that has slots.
    std::span<const FStep> GetSteps() const { return Steps; }
    /// Takes some of the bits of one word of those that are in step.
    void StepOut(size_t Word, uint64 Bits);
    const FSlotSet& GetQuiet() const { return Quiet; }
    void MakeQuiet(FSlot Index) { Quiet.Add(Index); }
    void Rouse(size_t Word, uint64 Bits) { Quiet.RemoveWord(Word, Bits); }

    /// Those of a word that are in step have been sent. Call it before NoteSent.
    void NoteStepSent(size_t Word, uint32 Tick) { Steps[Word].SentTick = Tick; }
    /// One that is neither in step nor quiet has been sent. It is put in step if it can be.
    void NoteSent(FSlot Index, uint32 Tick)
    {
        FMirrorSlot& Slot = Slots[Index];
        Slot.SentTick = Tick;
        if (IsRelevant(Index) && Slot.bBystander && !Slot.bHeld && Slot.Key.Baseline >= Slot.RevealedTick &&
            Slot.Key.Settled == Slot.Key.Visible)
        {
            const size_t Word = Index / FSlotSet::SlotsPerWord;
            FStep& Step = Steps[Word];
            Step = InStep.GetWord(Word) != 0 ? Step : FStep{Slot.Key.Baseline, Tick};
            if (Step.Baseline == Slot.Key.Baseline && Step.SentTick == Tick)
            {
                InStep.Add(Index);
            }
        }
    }
    /// Treats it as though it had been sent and lost.
    void Postpone(FSlot Index, uint32 Tick);
    /// The client has the mirror as it was sent at `Tick`.
    void Confirm(FSlot Index, uint32 Tick);
    /// The client has what these were sent at `Tick`. Appends the actors whose removal is now complete.
    void Acknowledge(const FSlotSet& Received, uint32 Tick, std::vector<FActorIndex>& OutRemoved);

    /// Keeps the mirror until the stream has delivered everything before `End`.
    void HoldForCall(FSlot Slot, uint64 End);
    void HoldForState(FSlot Slot, ELane Lane, uint64 End, uint32 Tick);
    void ReleaseHolds(FChannel& Channel);

    bool IsHeld(FSlot Slot) const { return !InStep.Contains(Slot) && Slots[Slot].bHeld; }
    bool HasCallUnderWay(FSlot Slot) const { return IsHeld(Slot) && Holds.at(Slot).Calls > 0; }
    /// A call that is sent now finds the mirror at least as it was at this tick. 0 if it might find none.
    uint32 GetTickBeforeCalls(FSlot Slot) const;

    /// Fetches the slots that are neither in step nor quiet.
    void Prefetch() const;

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

    FMirrorSlot& Edit(FSlot Index);
    void FindAudience(FSlot Index, const FActorTable& Actors, FActorId Player, uint32 Tick);
    void AcknowledgeOne(FSlot Index, uint32 Tick, std::vector<FActorIndex>& OutRemoved);

    /// Of equal length.
    absl::InlinedVector<FMirrorTag, 128> Tags;
    std::vector<FMirrorSlot> Slots;

    FSlotSet InStep;
    FSlotSet Quiet;
    absl::InlinedVector<FStep, 3> Steps;

    absl::flat_hash_map<FSlot, FHold> Holds;
    /// For each lane, in the order of its stream.
    std::array<std::vector<FRelease>, 2> Releases;
};
}
