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

/// An estimate, with the header.
uint32 GetCostInBits(const FUpdate& Update)
{
    return Update.Bits + (Update.Baseline != 0 ? 6 : 8 * (Update.Delta != 0 ? sizeof(FSpawn) : sizeof(FRemoval)));
}

/// Is there news that the client lacks, and that was not sent lately?
bool IsDue(const FMirrorSlot& Slot, uint32 NewsTick, uint32 ResendBefore)
{
    return Slot.Baseline < NewsTick && (Slot.SentTick < NewsTick || Slot.SentTick <= ResendBefore);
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
    Pipeline(
        Connections.size(), [&](size_t Index) { PrefetchObject(*Connections[Index]); },
        [&](size_t Index) { Connections[Index]->Channel.PrefetchRecords(); },
        [&](size_t Index)
        {
            Connections[Index]->PrefetchMirrors();
            Prefetch(Transport.GetLinesToSend(Connections[Index]->Peer));
        },
        [&](size_t Index) { Serve(*Connections[Index]); });
}

void FGatherer::ReportRemoved(FActorTable& Table)
{
    std::ranges::for_each(Removed, [&](FActorIndex Actor) { Table.RemoveMirror(Actor); });
    Removed.clear();
}

void FGatherer::Settle(FConnection& Connection)
{
    Connection.Channel.Settle(
        [&](const FSentPacket& Packet)
        {
            Connection.Budget.NoteFate(Packet);
            ++(Connection.Meter.NoteFate(Packet) ? PacketsLost : PacketsDelivered);
            if (Packet.bAcknowledged)
            {
                Connection.Mirrors.Acknowledge(Packet, Removed);
            }
        });
    Connection.Mirrors.ReleaseHolds(Connection.Channel);
}

void FGatherer::Serve(FConnection& Connection)
{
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

uint32 FGatherer::GetNewsTick(const FMirrorTable& Mirrors, FSlot Index) const
{
    return std::max(Actors.GetSummaries()[Mirrors.Slots[Index].Tag.Actor].ChangedTick,
                    Mirrors.Sights[Index].RevealedTick);
}

void FGatherer::UpdateAudience(FConnection& Connection, FSlot Index) const
{
    const FActorIndex Actor = Connection.Mirrors.Slots[Index].Tag.Actor;
    const FActorDetail& Detail = Actors.GetDetail(Actor);
    const FAudience Has = (Detail.OwningPlayer == Connection.Player ? Audience::Owner : Audience::NotOwner) |
                          (Detail.ControllingPlayer == Connection.Player ? Audience::Autonomous : Audience::Simulated) |
                          (Connection.Mirrors.Sights[Index].Visible & Audience::Rules);
    Connection.Mirrors.SetVisible(Index, Has & Actors.GetSummaries()[Actor].AudienceUsed, Tick);
}

void FGatherer::RouteCalls(FConnection& Connection)
{
    Routes.clear();
    UnreliableCalls.clear();
    std::vector<FMirrorSlot>& Slots = Connection.Mirrors.Slots;
    for (size_t Index = 0; !Calls.empty() && Index < Slots.size(); ++Index)
    {
        const bool bInView = Slots[Index].IsRelevant() || std::ranges::binary_search(Connection.Departing, Index);
        for (const uint32 Call : bInView ? Actors[Slots[Index].Tag.Actor].Calls : std::span<const uint32>())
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
    FMirrorSlot& Mirror = Connection.Mirrors.Slots[Slot];
    const FPart* Target = Actors[Mirror.Tag.Actor].State.FindPart(Call.Header.Component);
    if (Connection.Mirrors.GetTickBeforeCalls(Slot) < (Target != nullptr ? Target->AddedTick : 1))
    {
        UpdateAudience(Connection, Slot);
        if (!Mirror.IsRelevant() || !PushState(Connection, Slot, ELane::Calls))
        {
            return false;
        }
    }
    Connection.Mirrors.HoldForCall(Slot, Connection.Channel.GetSender(ELane::Calls).Push(Call.Bytes));
    return true;
}

size_t FGatherer::CollectUpdates(FConnection& Connection)
{
    Updates = {};
    LargeUpdates.clear();
    if (!Connection.IsWelcomed())
    {
        return 0;
    }
    const auto ResendTicks =
        static_cast<uint32>(ToSeconds(Connection.Channel.GetResendDelay()) * Settings.TickRate) + 1;
    ResendBefore = Tick - std::min(Tick, ResendTicks);

    // A core fetches only so many scattered lines at once, so the transport's are spread over the work on the slots.
    constexpr size_t LinesAtOnce = 16;
    std::span<const void* const> Lines = Transport.GetLinesToSend(Connection.Peer);
    const std::span<const FMirrorSlot> Slots = Connection.Mirrors.Slots;
    UpdateRoom.resize(std::max(UpdateRoom.size(), Slots.size()));
    FUpdate* End = UpdateRoom.data();
    size_t NumUnusual = 0;
    for (size_t First = 0; First < Slots.size(); First += LinesAtOnce)
    {
        const size_t NumLines = std::min(Lines.size(), LinesAtOnce);
        PrefetchLines(std::exchange(Lines, Lines.subspan(NumLines)).first(NumLines));
        const std::span<const FMirrorSlot> Head = Slots.first(std::min(Slots.size(), First + LinesAtOnce));
        for (size_t Index = First; (Index = CollectUsual(Head, Index, End)) < Head.size(); ++Index)
        {
            CollectAny(Connection, static_cast<FSlot>(Index), End);
            ++NumUnusual;
        }
    }
    Updates = {UpdateRoom.data(), End};
    Connection.bReadsManySights = NumUnusual > Slots.size() / 4;
    PrefetchLines(Updates.empty() ? Lines.first(0) : Lines);

    size_t TotalBits = 0;
    std::ranges::for_each(Updates, [&](const FUpdate& Update) { TotalBits += GetCostInBits(Update); });
    return (TotalBits + 7) / 8;
}

/// This is the innermost loop of the server. It calls nothing, so that all it needs stays in registers.
size_t FGatherer::CollectUsual(std::span<const FMirrorSlot> Slots, size_t Index, FUpdate*& End)
{
    const FActorSummary* const Summaries = Actors.GetSummaries();
    const FDeltaCache::FView Encoded = Cache.GetView();
    const uint32 Before = ResendBefore;
    FUpdate* Next = End;
    for (; Index < Slots.size(); ++Index)
    {
        const FMirrorSlot& Slot = Slots[Index];
        const FActorSummary Summary = Summaries[Slot.Tag.Actor];
        if (!Slot.bPlain || !Slot.IsRelevant() || Slot.bHeld || Summary.AudienceUsed != 0)
        {
            break;
        }
        if (!IsDue(Slot, Summary.ChangedTick, Before))
        {
            continue;
        }
        const FDeltaCache::FHandle Delta = Encoded.Find(Slot.Tag.Actor, {Slot.Baseline});
        const uint32 Bits = Encoded.Deltas[Delta].BitCount;
        if (Bits == 0 || Bits > 8 * FPacketWriter::MaxStateBytes)
        {
            break;
        }
        *Next++ = {static_cast<FSlot>(Index), static_cast<uint16>(Bits), Delta, Slot.Baseline};
    }
    End = Next;
    return Index;
}

void FGatherer::CollectAny(FConnection& Connection, FSlot Index, FUpdate*& End)
{
    FMirrorSlot& Slot = Connection.Mirrors.Slots[Index];
    if (!Slot.IsRelevant() || Slot.bInTransit)
    {
        if (Slot.Tag.Standing == EStanding::Leaving && Slot.SentTick <= ResendBefore)
        {
            *End++ = {.Slot = Index};
        }
        return;
    }
    const FActorSummary& Summary = Actors.GetSummaries()[Slot.Tag.Actor];
    if (Summary.AudienceUsed != 0)
    {
        UpdateAudience(Connection, Index);
    }
    if (!IsDue(Slot, GetNewsTick(Connection.Mirrors, Index), ResendBefore))
    {
        return;
    }

    const FDeltaCache::FHandle Delta = Cache.Get(Slot.Tag.Actor, Connection.Mirrors.GetKey(Index));
    const size_t Bits = Cache.GetBitCount(Delta);
    if (Bits == 0)
    {
        // Only secrets changed, and even an empty delta would tell of that.
        Connection.Mirrors.Confirm(Index, Tick);
    }
    else if (Connection.Mirrors.HasCallUnderWay(Index) &&
             Actors[Slot.Tag.Actor].State.GetComponentsTick() > Slot.Baseline)
    {
        // A component's removal must not overtake its calls.
        PushState(Connection, Index, ELane::Calls);
    }
    else if (Bits > 8 * FPacketWriter::MaxStateBytes)
    {
        LargeUpdates.push_back({.Slot = Index, .Delta = Delta});
    }
    else
    {
        *End++ = {Index, static_cast<uint16>(Bits), Delta, Slot.Baseline};
    }
}

/// Urgency grows for as long as a mirror waits, so a low priority means less often, and not never.
void FGatherer::SortByUrgency(const FConnection& Connection, std::span<FUpdate> List) const
{
    for (FUpdate& Update : List)
    {
        const FMirrorSlot& Slot = Connection.Mirrors.Slots[Update.Slot];
        const auto Waited =
            static_cast<float>(Tick - std::max(Slot.SentTick, Connection.Mirrors.Sights[Update.Slot].BeganTick - 1));
        Update.Urgency = Update.Delta != 0 ? Waited * Actors.GetDetail(Slot.Tag.Actor).Priority : INFINITY;
    }
    std::ranges::sort(List, {}, [](const FUpdate& Update) { return std::pair(-Update.Urgency, Update.Slot); });
}

void FGatherer::KeepMostUrgent(const FConnection& Connection, size_t Bytes)
{
    SortByUrgency(Connection, Updates);
    size_t Kept = 0;
    for (size_t Bits = 0; Kept < Updates.size() && Bits < 8 * Bytes; ++Kept)
    {
        Bits += GetCostInBits(Updates[Kept]);
    }
    UpdatesDeferred += Updates.size() - Kept;
    Updates = Updates.first(Kept);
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
    FMirrorSlot& Mirror = Connection.Mirrors.Slots[Slot];
    const FDeltaCache::FHandle Delta = Cache.Get(Mirror.Tag.Actor, Connection.Mirrors.GetKey(Slot));
    if (Cache.GetBitCount(Delta) / 8 > std::min<size_t>(Settings.MaxUpdateBytes, UINT32_MAX / 8 - 1))
    {
        TooLarge.push_back(Mirror.Tag.Actor);
        Mirror.SentTick = Mirror.bInTransit ? Mirror.SentTick : Tick;
        return false;
    }
    StateBits.Reset();
    Cache.CopyTo(Delta, StateBits);
    const FBytesView Message =
        Writer.GetCodec().Encode(FState{Tick, Mirror.Baseline, MakeSpawn(Mirror, Slot), StateBits.GetBytes()});
    Connection.Mirrors.HoldForState(Slot, Lane, Connection.Channel.GetSender(Lane).Push(Message), Tick);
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
    const std::vector<FMirrorSlot>& Slots = Connection.Mirrors.Slots;
    const bool bDue = Settings.CheckIntervalTicks > 0 && !Slots.empty() &&
                      Tick - Connection.CheckedTick >= static_cast<uint32>(Settings.CheckIntervalTicks);
    if (bDue)
    {
        Connection.CheckCursor = static_cast<FSlot>((Connection.CheckCursor + 1) % Slots.size());
    }
    const FMirrorSlot* Slot = bDue ? &Slots[Connection.CheckCursor] : nullptr;
    if (Slot == nullptr || !Slot->IsRelevant() || Slot->bInTransit)
    {
        Writer.Begin(Connection, Tick, Now, std::nullopt, false);
        return;
    }

    const uint32 Dice = Tick * 0x9E3779B1U >> 8;
    const std::vector<FPart>& Parts = Actors[Slot->Tag.Actor].State.GetParts();
    const FPart& Part = Parts[Dice % Parts.size()];
    const std::vector<FNetMember>& Properties = Part.GetLayout().Members;
    const size_t Windows = std::max<size_t>(1, (Properties.size() + Sums.size() - 1) / Sums.size());
    const size_t First = Dice / Parts.size() % Windows * Sums.size();
    const size_t Count = std::min(Sums.size(), Properties.size() - First);
    for (size_t Index = 0; Index < Count; ++Index)
    {
        const FNetMember& Property = Properties[First + Index];
        const FNetValues Fields = FNetValues(Part.Values).subspan(Property.FirstField, Property.Type->Fields.size());
        const bool bVisible = Audience::Includes(Connection.Mirrors.Sights[Connection.CheckCursor].Visible,
                                                 Part.GetNeeds(First + Index).Later);
        Sums[Index] = bVisible ? GetChecksum(Fields, Tick) : 0;
    }
    Writer.Begin(
        Connection, Tick, Now,
        FCheck{Connection.CheckCursor, Part.ComponentId, static_cast<uint16>(First), std::span(Sums).first(Count)},
        Slot->Baseline >= GetNewsTick(Connection.Mirrors, Connection.CheckCursor));
}

void FGatherer::WriteUpdates(FConnection& Connection)
{
    FMirrorSlot* const Slots = Connection.Mirrors.Slots.data();
    std::ranges::for_each(Updates, [Slots, Sent = Tick](const FUpdate& Update) { Slots[Update.Slot].SentTick = Sent; });
    for (size_t Index = 0; (Index += Writer.AddDeltas(Updates.subspan(Index), Cache)) < Updates.size(); ++Index)
    {
        const FUpdate& Update = Updates[Index];
        if (Update.Delta != 0)
        {
            Writer.AddSpawn(MakeSpawn(Slots[Update.Slot], Update.Slot), Cache, Update.Delta);
        }
        else
        {
            Writer.AddRemoval(Update.Slot, Actors[Slots[Update.Slot].Tag.Actor].Object == nullptr);
        }
    }
}

FSpawn FGatherer::MakeSpawn(const FMirrorSlot& Slot, FSlot Index) const
{
    const FActorRecord& Record = Actors[Slot.Tag.Actor];
    return FSpawn::Make(Record.Id, Index, Record.State.GetParts().front().Class->Net->Index);
}
}
