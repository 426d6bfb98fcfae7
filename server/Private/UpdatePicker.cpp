#include "UpdatePicker.h"

#include "UrgencyCutoff.h"

#include <cmath>
#include <functional>

namespace Troupe
{
namespace
{
constexpr uint32 HeaderBitsInStep = 1;
constexpr uint32 HeaderBitsOutOfStep = 6;
/// So that a whole block is about one packet at most.
constexpr uint32 MaxBitsInBlock = 128;

/// The bits of a word of slots for which `Test(FSlot)` holds.
template <class F>
uint64 FilterSlots(size_t Word, uint64 Bits, F&& Test)
{
    uint64 Passed = 0;
    for (; Bits != 0; Bits &= Bits - 1)
    {
        Passed |= Test(FSlotSet::GetFirst(Word, Bits)) ? Bits & (0 - Bits) : 0;
    }
    return Passed;
}
}

uint32 FUpdatePicker::FUpdate::GetBits() const
{
    if (Delta == nullptr)
    {
        return 8 * sizeof(FRemoval);
    }
    return Delta->BitCount + (Baseline != 0 ? HeaderBitsOutOfStep : 8 * sizeof(FSpawn));
}

size_t FUpdatePicker::Collect(FConnection& Connection, uint32 TicksSinceServed)
{
    Updates.clear();
    Blocks.clear();
    if (!Connection.IsWelcomed())
    {
        return 0;
    }
    const auto ResendTicks =
        static_cast<uint32>(ToSeconds(Connection.Channel.GetResendDelay()) * Context.Settings.TickRate) + 1;
    ResendBefore = Context.Tick - std::min(Context.Tick, ResendTicks);

    FMirrorTable& Mirrors = Connection.Mirrors;
    const size_t NumSlots = Mirrors.GetTags().size();
    const uint32 ServedTick = Context.Tick - TicksSinceServed;
    if (TicksSinceServed > 1)
    {
        CatchUp(Mirrors, ServedTick);
    }
    StepDeltas.resize(std::max(StepDeltas.size(), NumSlots));
    size_t TotalBits = 0;
    for (size_t Word = 0; Word < Mirrors.GetSteps().size(); ++Word)
    {
        TotalBits += Blocks.emplace_back(FBlock{.Bits = CollectInStep(Mirrors, Word)}).Bits;
        RouseThoseWithNews(Mirrors, Word, ServedTick);
        const uint64 Settled = Mirrors.GetInStep().GetWord(Word) | Mirrors.GetQuiet().GetWord(Word);
        FSlotSet::ForEach(Word, ~Settled & FSlotSet::GetBitsBelow(Word, NumSlots),
                          [&](FSlot Index) { CollectOne(Connection, Index); });
    }
    if (!LargeUpdates.empty())
    {
        StartLargeUpdates(Connection);
    }
    std::ranges::for_each(Updates, [&](const FUpdate& Update) { TotalBits += Update.GetBits(); });
    return (TotalBits + 7) / 8;
}

void FUpdatePicker::CatchUp(FMirrorTable& Mirrors, uint32 ServedTick) const
{
    const FActorSummary* const Summaries = Context.Actors.GetSummaries();
    const auto HasNewAudience = [&](FSlot Index)
    { return Summaries[Mirrors.GetTags()[Index].Actor].AudienceTick > ServedTick; };
    for (size_t Word = 0; Word < Mirrors.GetSteps().size(); ++Word)
    {
        Mirrors.StepOut(Word, FilterSlots(Word, Mirrors.GetInStep().GetWord(Word), HasNewAudience));
    }
}

uint32 FUpdatePicker::CollectInStep(FMirrorTable& Mirrors, size_t Word)
{
    const uint64 InStep = Mirrors.GetInStep().GetWord(Word);
    const uint32 Age = Context.Tick - Mirrors.GetSteps()[Word].Baseline;
    if (InStep == 0 || Age >= FDeltaCache::NumRows)
    {
        Mirrors.StepOut(Word, InStep);
        return 0;
    }
    const FMirrorTag* const Tags = Mirrors.GetTags().data();
    const uint32* const StepNumbers = Context.Actors.GetStepNumbers();
    FDelta* const Row = Context.Cache.GetRow(Age);
    FDelta** const Deltas = StepDeltas.data();

    // First without a call, for the deltas that were foreseen.
    uint32 Bits = 0;
    const auto IsLacking = [&](FSlot Index)
    {
        FDelta& Delta = Row[StepNumbers[Tags[Index].Actor]];
        Deltas[Index] = &Delta;
        Bits += Delta.IsForPacket() ? Delta.BitCount + HeaderBitsInStep : 0;
        return !Delta.IsForPacket();
    };
    const uint64 Lacking = FilterSlots(Word, InStep, IsLacking);
    const auto IsStillLacking = [&](FSlot Index)
    {
        if (const FActorIndex Actor = Tags[Index].Actor; StepNumbers[Actor] != 0)
        {
            Context.Cache.Get(Actor, Context.Cache.GetBystanderKey(Actor, Age));
        }
        return IsLacking(Index);
    };
    Mirrors.StepOut(Word, FilterSlots(Word, Lacking, IsStillLacking));
    return Bits;
}

void FUpdatePicker::RouseThoseWithNews(FMirrorTable& Mirrors, size_t Word, uint32 ServedTick) const
{
    const FMirrorTag* const Tags = Mirrors.GetTags().data();
    const FActorSummary* const Summaries = Context.Actors.GetSummaries();
    const uint64 Quiet = Mirrors.GetQuiet().GetWord(Word) & FSlotSet::GetBitsBelow(Word, Mirrors.GetTags().size());
    const uint64 WithNews =
        FilterSlots(Word, Quiet, [&](FSlot Index) { return Summaries[Tags[Index].Actor].HasNewsAfter(ServedTick); });
    Mirrors.Rouse(Word,
                  FilterSlots(Word, WithNews, [&](FSlot Index) { return Tags[Index].Standing != EStanding::Free; }));
}

void FUpdatePicker::CollectOne(FConnection& Connection, FSlot Index)
{
    FMirrorTable& Mirrors = Connection.Mirrors;
    const FMirrorTag Tag = Mirrors.GetTags()[Index];
    const FMirrorSlot& Slot = Mirrors.GetOutOfStep(Index);
    if (Tag.Standing != EStanding::Relevant || Slot.bInTransit)
    {
        if (Tag.Standing == EStanding::Leaving && Slot.SentTick <= ResendBefore)
        {
            Updates.push_back({.Slot = Index});
        }
        return;
    }
    Mirrors.UpdateAudience(Index, Context.Actors, Connection.Player, Context.Tick);
    const uint32 NewsTick = Slot.GetNewsTick(Context.Actors.GetSummaries()[Tag.Actor]);
    if (Slot.Key.Baseline >= NewsTick)
    {
        return Mirrors.MakeQuiet(Index);
    }
    if (Slot.SentTick >= NewsTick && Slot.SentTick > ResendBefore)
    {
        return;
    }

    FDelta& Delta = Context.Cache.Get(Tag.Actor, Slot.Key);
    if (Delta.BitCount == 0)
    {
        // Only secrets changed, and even an empty delta would tell of that.
        Mirrors.Confirm(Index, Context.Tick);
    }
    else if (Slot.bHeld && Mirrors.HasCallUnderWay(Index) &&
             Context.Actors[Tag.Actor].State.GetComponentsTick() > Slot.Key.Baseline)
    {
        // A component's removal must not overtake its calls.
        Streamer.Push(Connection, Index, ELane::Calls);
    }
    else
    {
        (Delta.IsForPacket() ? Updates : LargeUpdates).push_back({&Delta, Slot.Key.Baseline, Index});
    }
}

/// It grows for as long as a mirror waits, so a low priority means less often, and not never.
float FUpdatePicker::GetUrgency(const FMirrorTable& Mirrors, const FUpdate& Update) const
{
    const FMirrorSlot& Slot = Mirrors.GetOutOfStep(Update.Slot);
    const auto Waited = static_cast<float>(Context.Tick - std::max(Slot.SentTick, Slot.BeganTick - 1));
    return Update.Delta != nullptr ? Waited * GetPriority(Mirrors, Update.Slot) : INFINITY;
}

void FUpdatePicker::SiftBlock(FMirrorTable& Mirrors, size_t Word)
{
    const uint64 InStep = Mirrors.GetInStep().GetWord(Word);
    if (InStep == 0)
    {
        return;
    }
    // The last is the likeliest to be like the rest, since a player's own actors take the first slots.
    const float Priority = GetPriority(Mirrors, FSlotSet::GetFirst(Word, std::bit_floor(InStep)));
    const uint64 Odd = FilterSlots(
        Word, InStep, [&](FSlot Index)
        { return GetPriority(Mirrors, Index) != Priority || StepDeltas[Index]->BitCount > MaxBitsInBlock; });
    const FMirrorTable::FStep Step = Mirrors.GetSteps()[Word];
    FBlock& Block = Blocks[Word];
    Block.Priority = Priority;
    Block.Urgency = static_cast<float>(Context.Tick - Step.SentTick) * Priority;
    Mirrors.StepOut(Word, Odd);
    FSlotSet::ForEach(Word, Odd,
                      [&](FSlot Index)
                      {
                          Block.Bits -= StepDeltas[Index]->BitCount + HeaderBitsInStep;
                          Updates.push_back({StepDeltas[Index], Step.Baseline, Index});
                      });
}

bool FUpdatePicker::RidesWithBlock(const FMirrorTable& Mirrors, const FUpdate& Update) const
{
    const FBlock& Block = Blocks[Update.Slot / FSlotSet::SlotsPerWord];
    return Update.Baseline != 0 && Update.Delta->BitCount <= MaxBitsInBlock &&
           GetPriority(Mirrors, Update.Slot) == Block.Priority && GetUrgency(Mirrors, Update) <= Block.Urgency;
}

void FUpdatePicker::KeepMostUrgent(FMirrorTable& Mirrors, size_t Bytes)
{
    const size_t NumSorted = Updates.size();
    for (size_t Word = 0; Word < Blocks.size(); ++Word)
    {
        SiftBlock(Mirrors, Word);
    }
    if (Updates.size() > NumSorted)
    {
        std::ranges::sort(Updates, {}, &FUpdate::Slot);
    }

    FUrgencyCutoff Cutoff;
    for (const FUpdate& Update : Updates)
    {
        if (RidesWithBlock(Mirrors, Update))
        {
            Blocks[Update.Slot / FSlotSet::SlotsPerWord].Bits += Update.GetBits();
            continue;
        }
        Cutoff.Count(GetUrgency(Mirrors, Update), Update.GetBits());
    }
    std::ranges::for_each(Blocks, [&](const FBlock& Block) { Cutoff.Count(Block.Urgency, Block.Bits); });
    Cutoff.Settle(8 * Bytes);

    uint64& Deferred = Context.Outcomes.Counts.UpdatesDeferred;
    for (size_t Word = 0; Word < Blocks.size(); ++Word)
    {
        FBlock& Block = Blocks[Word];
        Block.bTaken = Cutoff.Take(Block.Urgency, Block.Bits);
        Deferred += Block.bTaken ? 0 : std::popcount(Mirrors.GetInStep().GetWord(Word));
    }
    const auto IsTaken = [&](const FUpdate& Update)
    {
        return RidesWithBlock(Mirrors, Update) ? Blocks[Update.Slot / FSlotSet::SlotsPerWord].bTaken
                                               : Cutoff.Take(GetUrgency(Mirrors, Update), Update.GetBits());
    };
    Deferred += std::erase_if(Updates, std::not_fn(IsTaken));
}

/// Only as much is queued as can leave soon. The rest waits, and is fresher when its turn comes.
void FUpdatePicker::StartLargeUpdates(FConnection& Connection)
{
    std::ranges::sort(LargeUpdates, {}, [&](const FUpdate& Update)
                      { return std::pair(-GetUrgency(Connection.Mirrors, Update), Update.Slot); });
    const double Seconds = ToSeconds(Connection.Channel.GetRoundTrip()) + 0.25;
    for (const FUpdate& Update : LargeUpdates)
    {
        if (static_cast<double>(Connection.Channel.GetSender(ELane::Bulk).GetBacklog()) >
            Connection.Budget.GetRate() * Seconds)
        {
            ++Context.Outcomes.Counts.UpdatesDeferred;
            continue;
        }
        Streamer.Push(Connection, Update.Slot, ELane::Bulk);
    }
    LargeUpdates.clear();
}

void FUpdatePicker::WriteStates(FMirrorTable& Mirrors, FPacketWriter& Writer)
{
    for (size_t Word = 0; Word < Blocks.size(); ++Word)
    {
        if (Blocks[Word].bTaken)
        {
            Writer.AddInStep(Word, StepDeltas.data());
            Mirrors.NoteStepSent(Word, Context.Tick);
        }
    }
    Writer.EndGroup();
    for (const auto& [Delta, Baseline, Slot] : Updates)
    {
        if (Delta != nullptr)
        {
            Baseline != 0 ? Writer.AddDelta(Slot, Baseline, *Delta)
                          : Writer.AddSpawn(Context.MakeSpawn(Mirrors.GetTags()[Slot].Actor, Slot), *Delta);
            Mirrors.NoteSent(Slot, Context.Tick);
        }
    }
}

void FUpdatePicker::WriteRemovals(FMirrorTable& Mirrors, FPacketWriter& Writer)
{
    for (const FUpdate& Update : Updates)
    {
        if (Update.Delta == nullptr)
        {
            Writer.AddRemoval(Update.Slot, Context.Actors[Mirrors.GetTags()[Update.Slot].Actor].Object == nullptr);
            Mirrors.NoteSent(Update.Slot, Context.Tick);
        }
    }
}
}
