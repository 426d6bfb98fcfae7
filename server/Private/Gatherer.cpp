#include "Gatherer.h"

#include <cmath>

namespace Troupe
{
namespace
{
/// About what a packet takes beside its contents.
constexpr size_t PacketOverhead = 64;
/// When the budget is short, it is saved up to this, so that it is not all spent on overhead.
constexpr size_t MinWorthwhileBytes = 400;

constexpr size_t LinesAtOnce = 16;
constexpr uint32 UsualHeaderBits = 6;

/// An estimate, with the header.
uint32 GetCostInBits(const FUpdate& Update)
{
    return Update.Bits +
           (Update.Baseline != 0 ? UsualHeaderBits : 8 * (Update.Delta != 0 ? sizeof(FSpawn) : sizeof(FRemoval)));
}
}

FGatherer::FGatherer(const FActorTable& InActors, const FManifest& Manifest, const FServerSettings& InSettings,
                     IServerTransport& InTransport, int32 Thread)
    : Actors(InActors), Settings(InSettings), Transport(InTransport), Cache(InActors, Manifest),
      Writer(InTransport, Thread)
{
}

void FGatherer::BeginTick(uint32 InTick, FTime InNow, std::span<const FOutgoingCall> InCalls)
{
    Tick = InTick;
    Now = InNow;
    Calls = InCalls;
    CallsDelivered.assign(Calls.size(), false);
    Cache.BeginTick(Tick);
}

void FGatherer::Serve(std::span<FConnection* const> Connections)
{
    Cache.EncodeUsual();
    Pipeline(
        Connections.size(), [&](size_t Index) { Connections[Index]->PrefetchAll(); },
        [&](size_t Index) { Connections[Index]->Channel.PrefetchRecords(); },
        [&](size_t Index)
        {
            Connections[Index]->Mirrors.Prefetch();
            Prefetch(Transport.GetLinesToSend(Connections[Index]->Peer));
        },
        [&](size_t Index) { Serve(*Connections[Index]); });
}

void FGatherer::ReportRemoved(FActorTable& Table)
{
    std::ranges::for_each(Removed, [&](FActorIndex Actor) { Table.RemoveMirror(Actor); });
    Removed.clear();
}

/// The packets of one tick are taken together, or the first would put the mirrors of the others out of step.
void FGatherer::Settle(FConnection& Connection)
{
    uint32 AcknowledgedTick = 0;
    const auto Apply = [&]
    {
        if (Acknowledged.GetNumWords() > 0)
        {
            Connection.Mirrors.Acknowledge(Acknowledged, AcknowledgedTick, Removed);
            Acknowledged.Reset();
        }
    };
    Connection.Channel.Settle(
        [&](const FSentPacket& Packet)
        {
            Connection.Budget.NoteFate(Packet);
            ++(Connection.Meter.NoteFate(Packet) ? PacketsLost : PacketsDelivered);
            if (Packet.bAcknowledged)
            {
                if (Packet.Tick != AcknowledgedTick)
                {
                    Apply();
                }
                AcknowledgedTick = Packet.Tick;
                Acknowledged.Add(Packet.Slots);
            }
        });
    Apply();
    Connection.Mirrors.ReleaseHolds(Connection.Channel);
}

/// A core fetches only so many scattered lines at once, so these are asked for a few at a time, between other work.
void FGatherer::PrefetchForSealing(size_t Count)
{
    Count = std::min(Count, LinesToSeal.size());
    PrefetchLines(std::exchange(LinesToSeal, LinesToSeal.subspan(Count)).first(Count));
}

void FGatherer::Serve(FConnection& Connection)
{
    LinesToSeal = Transport.GetLinesToSend(Connection.Peer);
    PrefetchForSealing(LinesAtOnce);
    Settle(Connection);
    Connection.Budget.BeginTick(Now, 1 / Settings.TickRate, Connection.Channel);
    RouteCalls(Connection);
    const size_t UpdateBytes = CollectUpdates(Connection);
    StartLargeUpdates(Connection);

    // When not everything fits, the streams may take half, and unreliable calls half of the rest.
    const size_t ChunkBytes = Connection.Channel.GetChunkBytesDue(Now);
    size_t Allowance = Connection.Budget.GetAllowance();
    const bool bSaving = Allowance < MinWorthwhileBytes && UpdateBytes + ChunkBytes + PacketOverhead > Allowance;
    Allowance = bSaving ? 0 : Allowance - std::min(Allowance, PacketOverhead * (1 + Allowance / MaxMessageBytes));
    Allowance -= std::min(ChunkBytes, Allowance / 2);
    Allowance -= std::min(Allowance, KeepCallsWithin(Allowance - std::min(UpdateBytes, Allowance / 2)));
    if (UpdateBytes > Allowance)
    {
        KeepMostUrgent(Connection, Allowance);
    }

    PrefetchForSealing(SIZE_MAX);
    BeginPackets(Connection);
    WriteUpdates(Connection);
    for (const FCall& Call : UnreliableCalls)
    {
        Writer.AddCall(Call);
    }
    Writer.End(!bSaving);

    if (Connection.Channel.GetSender(ELane::Calls).GetBacklog() > static_cast<size_t>(Settings.MaxSendQueueBytes))
    {
        Connection.End(&FServerStats::KickedForBacklog, "reliable RPCs outran the link (MaxSendQueueBytes)");
    }
}

uint32 FGatherer::GetNewsTick(FActorIndex Actor, const FMirrorSlot& Slot) const
{
    return std::max(Actors.GetSummaries()[Actor].ChangedTick, Slot.RevealedTick);
}

void FGatherer::UpdateAudience(FConnection& Connection, FSlot Index) const
{
    const FActorIndex Actor = Connection.Mirrors.GetTags()[Index].Actor;
    const FAudience Used = Actors.GetSummaries()[Actor].AudienceUsed;
    if (Used == 0)
    {
        return;
    }
    const FActorDetail& Detail = Actors.GetDetail(Actor);
    const FAudience Has = (Detail.OwningPlayer == Connection.Player ? Audience::Owner : Audience::NotOwner) |
                          (Detail.ControllingPlayer == Connection.Player ? Audience::Autonomous : Audience::Simulated) |
                          (Connection.Mirrors.Get(Index).Key.Visible & Audience::Rules);
    const bool bBystander = (Has & Used) == (Audience::Bystander & Used) && (Used & Audience::Rules) == 0;
    Connection.Mirrors.SetVisible(Index, Has & Used, bBystander, Tick);
}

void FGatherer::RouteCalls(FConnection& Connection)
{
    Routes.clear();
    UnreliableCalls.clear();
    const std::span<const FMirrorTag> Tags = Connection.Mirrors.GetTags();
    for (size_t Index = 0; !Calls.empty() && Index < Tags.size(); ++Index)
    {
        const bool bInView =
            Tags[Index].Standing == EStanding::Relevant || std::ranges::binary_search(Connection.Departing, Index);
        for (const uint32 Call : bInView ? Actors[Tags[Index].Actor].Calls : std::span<const uint32>())
        {
            if (Calls[Call].Player == FActorId{} || Calls[Call].Player == Connection.Player)
            {
                Routes.emplace_back(Call, static_cast<FSlot>(Index));
            }
        }
    }
    std::ranges::sort(Routes);
    for (const auto& [Index, Slot] : Routes)
    {
        const FOutgoingCall& Call = Calls[Index];
        if (!Call.bReliable)
        {
            UnreliableCalls.emplace_back(Call.Header).Arguments = Call.Bytes;
        }
        if (!Call.bReliable || SendReliably(Connection, Slot, Call))
        {
            CallsDelivered[Index] = true;
        }
    }
}

bool FGatherer::SendReliably(FConnection& Connection, FSlot Slot, const FOutgoingCall& Call)
{
    // If the client might lack the target, its state goes ahead of the call, in the same stream.
    const FPart* Target = Actors[Connection.Mirrors.GetTags()[Slot].Actor].State.FindPart(Call.Header.Component);
    if (Connection.Mirrors.GetTickBeforeCalls(Slot) < (Target != nullptr ? Target->AddedTick : 1))
    {
        UpdateAudience(Connection, Slot);
        if (!Connection.Mirrors.IsRelevant(Slot) || !PushState(Connection, Slot, ELane::Calls))
        {
            return false;
        }
    }
    Connection.Mirrors.HoldForCall(Slot, Connection.Channel.GetSender(ELane::Calls).Push(Call.Bytes));
    return true;
}

size_t FGatherer::CollectUpdates(FConnection& Connection)
{
    Updates.clear();
    LargeUpdates.clear();
    if (!Connection.IsWelcomed())
    {
        return 0;
    }
    const auto ResendTicks =
        static_cast<uint32>(ToSeconds(Connection.Channel.GetResendDelay()) * Settings.TickRate) + 1;
    ResendBefore = Tick - std::min(Tick, ResendTicks);

    FMirrorTable& Mirrors = Connection.Mirrors;
    const std::span<const FMirrorTag> Tags = Mirrors.GetTags();
    const FActorSummary* const Summaries = Actors.GetSummaries();
    StepDeltas.resize(std::max(StepDeltas.size(), Tags.size()));
    size_t TotalBits = 0;
    for (size_t Word = 0; Word * FSlotSet::SlotsPerWord < Tags.size(); ++Word)
    {
        PrefetchForSealing(LinesAtOnce);
        TotalBits += CollectInStep(Mirrors, Word);
        const uint64 Quiet = Mirrors.GetQuiet().GetWord(Word);
        FSlotSet::ForEach(Word, ~Mirrors.GetInStep().GetWord(Word) & FSlotSet::GetBitsBelow(Word, Tags.size()),
                          [&](FSlot Index)
                          {
                              const FMirrorTag Tag = Tags[Index];
                              if ((Quiet >> Index % FSlotSet::SlotsPerWord & 1) == 0 ||
                                  (Tag.Standing != EStanding::Free && Summaries[Tag.Actor].HasNewsAt(Tick)))
                              {
                                  CollectOne(Connection, Index);
                              }
                          });
    }
    std::ranges::for_each(Updates, [&](const FUpdate& Update) { TotalBits += GetCostInBits(Update); });
    return (TotalBits + 7) / 8;
}

size_t FGatherer::CollectInStep(FMirrorTable& Mirrors, size_t Word)
{
    const FMirrorTag* const Tags = Mirrors.GetTags().data();
    const uint32 Baseline = Mirrors.GetStepBaseline();
    FDeltaCache::FHandle* const Handles = StepDeltas.data();
    const FDeltaCache::FHandle* const Likely = Cache.GetLikelyForStep(Baseline);
    const FDeltaCache::FDelta* Deltas = Cache.GetDeltas();
    size_t Bits = 0;
    FSlotSet::ForEach(Word, Mirrors.GetInStep().GetWord(Word),
                      [&](FSlot Index)
                      {
                          FDeltaCache::FHandle Handle = Likely[Tags[Index].Actor];
                          if (Deltas[Handle].StepBaseline != Baseline) [[unlikely]]
                          {
                              Handle = Cache.GetForStep(Tags[Index].Actor, Baseline);
                              Deltas = Cache.GetDeltas();
                              if (Handle == 0)
                              {
                                  return Mirrors.StepOut(Index);
                              }
                          }
                          Handles[Index] = Handle;
                          Bits += Deltas[Handle].BitCount + UsualHeaderBits;
                      });
    return Bits;
}

void FGatherer::CollectOne(FConnection& Connection, FSlot Index)
{
    FMirrorTable& Mirrors = Connection.Mirrors;
    const FMirrorTag Tag = Mirrors.GetTags()[Index];
    Mirrors.Rouse(Index);
    if (Tag.Standing != EStanding::Relevant || Mirrors.Get(Index).bInTransit)
    {
        if (Tag.Standing == EStanding::Leaving && Mirrors.Get(Index).SentTick <= ResendBefore)
        {
            Updates.push_back({.Slot = Index});
        }
        return;
    }
    UpdateAudience(Connection, Index);
    const FMirrorSlot Slot = Mirrors.Get(Index);
    const uint32 NewsTick = GetNewsTick(Tag.Actor, Slot);
    if (Slot.Key.Baseline >= NewsTick)
    {
        return Mirrors.MakeQuiet(Index);
    }
    if (Slot.SentTick >= NewsTick && Slot.SentTick > ResendBefore)
    {
        return;
    }

    const FDeltaCache::FHandle Delta = Cache.Get(Tag.Actor, Slot.Key);
    const size_t Bits = Cache.GetBitCount(Delta);
    if (Bits == 0)
    {
        // Only secrets changed, and even an empty delta would tell of that.
        Mirrors.Confirm(Index, Tick);
    }
    else if (Mirrors.HasCallUnderWay(Index) && Actors[Tag.Actor].State.GetComponentsTick() > Slot.Key.Baseline)
    {
        // A component's removal must not overtake its calls.
        PushState(Connection, Index, ELane::Calls);
    }
    else if (Bits > FDeltaCache::MaxPacketBits)
    {
        LargeUpdates.push_back({.Slot = Index, .Delta = Delta});
    }
    else
    {
        Updates.push_back({Index, static_cast<uint16>(Bits), Delta, Slot.Key.Baseline});
    }
}

/// Urgency grows for as long as a mirror waits, so a low priority means less often, and not never.
void FGatherer::SortByUrgency(const FConnection& Connection, std::span<FUpdate> List) const
{
    for (FUpdate& Update : List)
    {
        const FMirrorSlot Slot = Connection.Mirrors.Get(Update.Slot);
        const auto Waited = static_cast<float>(Tick - std::max(Slot.SentTick, Slot.BeganTick - 1));
        const float Priority = Actors.GetDetail(Connection.Mirrors.GetTags()[Update.Slot].Actor).Priority;
        Update.Urgency = Update.Delta != 0 ? Waited * Priority : INFINITY;
    }
    std::ranges::sort(List, {}, [](const FUpdate& Update) { return std::pair(-Update.Urgency, Update.Slot); });
}

void FGatherer::KeepMostUrgent(FConnection& Connection, size_t Bytes)
{
    FMirrorTable& Mirrors = Connection.Mirrors;
    for (size_t Word = 0; Word < Mirrors.GetInStep().GetNumWords(); ++Word)
    {
        FSlotSet::ForEach(Word, Mirrors.GetInStep().GetWord(Word),
                          [&](FSlot Index)
                          {
                              const FDeltaCache::FHandle Delta = StepDeltas[Index];
                              Updates.push_back({Index, static_cast<uint16>(Cache.GetBitCount(Delta)), Delta,
                                                 Mirrors.GetStepBaseline()});
                              Mirrors.StepOut(Index);
                          });
    }
    SortByUrgency(Connection, Updates);
    size_t Kept = 0;
    for (size_t Bits = 0; Kept < Updates.size() && Bits < 8 * Bytes; ++Kept)
    {
        Bits += GetCostInBits(Updates[Kept]);
    }
    UpdatesDeferred += Updates.size() - Kept;
    Updates.resize(Kept);
    std::ranges::sort(Updates, {}, &FUpdate::Slot);
}

/// Only as much is queued as can leave soon. The rest waits, and is fresher when its turn comes.
void FGatherer::StartLargeUpdates(FConnection& Connection)
{
    SortByUrgency(Connection, LargeUpdates);
    const double Seconds = ToSeconds(Connection.Channel.GetRoundTrip()) + 0.25;
    for (const FUpdate& Update : LargeUpdates)
    {
        if (static_cast<double>(Connection.Channel.GetSender(ELane::Bulk).GetBacklog()) >
            Connection.Budget.GetRate() * Seconds)
        {
            ++UpdatesDeferred;
            continue;
        }
        PushState(Connection, Update.Slot, ELane::Bulk);
    }
}

bool FGatherer::PushState(FConnection& Connection, FSlot Slot, ELane Lane)
{
    FMirrorTable& Mirrors = Connection.Mirrors;
    const FActorIndex Actor = Mirrors.GetTags()[Slot].Actor;
    const FDeltaKey Key = Mirrors.Get(Slot).Key;
    const FDeltaCache::FHandle Delta = Cache.Get(Actor, Key);
    if (Cache.GetBitCount(Delta) / 8 > std::min<size_t>(Settings.MaxUpdateBytes, UINT32_MAX / 8 - 1))
    {
        TooLarge.push_back(Actor);
        Mirrors.Postpone(Slot, Tick);
        return false;
    }
    StateBits.Reset();
    Cache.CopyTo(Delta, StateBits);
    const FBytesView Message =
        Writer.GetCodec().Encode(FState{Tick, Key.Baseline, MakeSpawn(Mirrors, Slot), StateBits.GetBytes()});
    Mirrors.HoldForState(Slot, Lane, Connection.Channel.GetSender(Lane).Push(Message), Tick);
    return true;
}

size_t FGatherer::KeepCallsWithin(size_t Bytes)
{
    size_t Used = 0;
    size_t Kept = 0;
    for (; Kept < UnreliableCalls.size() && Used < Bytes; ++Kept)
    {
        Used += PacketCost::Call * 2 / 3 + UnreliableCalls[Kept].Arguments.size();
    }
    CallsOverBudget += UnreliableCalls.size() - Kept;
    UnreliableCalls.resize(Kept);
    return Used;
}

/// Takes the mirrors in turn for the check, and one's parts and properties as the tick falls.
void FGatherer::BeginPackets(FConnection& Connection)
{
    const FMirrorTable& Mirrors = Connection.Mirrors;
    const std::span<const FMirrorTag> Tags = Mirrors.GetTags();
    const bool bDue = Settings.CheckIntervalTicks > 0 && !Tags.empty() &&
                      Tick - Connection.CheckedTick >= static_cast<uint32>(Settings.CheckIntervalTicks);
    if (bDue)
    {
        Connection.CheckCursor = static_cast<FSlot>((Connection.CheckCursor + 1) % Tags.size());
    }
    if (!bDue || !Mirrors.IsRelevant(Connection.CheckCursor) || Mirrors.Get(Connection.CheckCursor).bInTransit)
    {
        Writer.Begin(Connection, Tick, Now, std::nullopt, false);
        return;
    }

    const FActorIndex Actor = Tags[Connection.CheckCursor].Actor;
    const FMirrorSlot Slot = Mirrors.Get(Connection.CheckCursor);
    const uint32 Dice = Tick * 0x9E3779B1U >> 8;
    const std::vector<FPart>& Parts = Actors[Actor].State.GetParts();
    const FPart& Part = Parts[Dice % Parts.size()];
    const std::vector<FNetMember>& Properties = Part.GetLayout().Members;
    const size_t Windows = std::max<size_t>(1, (Properties.size() + Sums.size() - 1) / Sums.size());
    const size_t First = Dice / Parts.size() % Windows * Sums.size();
    const size_t Count = std::min(Sums.size(), Properties.size() - First);
    for (size_t Index = 0; Index < Count; ++Index)
    {
        const FNetMember& Property = Properties[First + Index];
        const FNetValues Fields = FNetValues(Part.Values).subspan(Property.FirstField, Property.Type->Fields.size());
        const bool bVisible = Audience::Includes(Slot.Key.Visible, Part.GetNeeds(First + Index).Later);
        Sums[Index] = bVisible ? GetChecksum(Fields, Tick) : 0;
    }
    Writer.Begin(
        Connection, Tick, Now,
        FCheck{Connection.CheckCursor, Part.ComponentId, static_cast<uint16>(First), std::span(Sums).first(Count)},
        Slot.Key.Baseline >= GetNewsTick(Actor, Slot));
}

void FGatherer::WriteUpdates(FConnection& Connection)
{
    FMirrorTable& Mirrors = Connection.Mirrors;
    size_t Written = 0;
    for (const FUpdate& Update : Updates)
    {
        if (Update.Baseline != 0)
        {
            Writer.AddInStep(std::exchange(Written, Update.Slot), Update.Slot, StepDeltas.data(), Cache);
            Writer.AddDelta(Update, Cache);
        }
        else if (Update.Delta != 0)
        {
            Writer.AddSpawn(MakeSpawn(Mirrors, Update.Slot), Cache, Update.Delta);
        }
        else
        {
            Writer.AddRemoval(Update.Slot, Actors[Mirrors.GetTags()[Update.Slot].Actor].Object == nullptr);
        }
    }
    Writer.AddInStep(Written, Mirrors.GetTags().size(), StepDeltas.data(), Cache);

    Mirrors.NoteStepSent(Tick);
    std::ranges::for_each(Updates, [&](const FUpdate& Update) { Mirrors.NoteSent(Update.Slot, Tick); });
}

FSpawn FGatherer::MakeSpawn(const FMirrorTable& Mirrors, FSlot Index) const
{
    const FActorRecord& Record = Actors[Mirrors.GetTags()[Index].Actor];
    return FSpawn::Make(Record.Id, Index, Record.State.GetParts().front().Class->Net->Index);
}
}
