#include "Gatherer.h"

namespace Troupe
{
namespace
{
/// About what a packet takes beside its contents.
constexpr size_t PacketOverhead = 64;
/// When the budget is short, it is saved up to this, so that it is not all spent on overhead.
constexpr size_t MinWorthwhileBytes = 400;

constexpr size_t LinesAtOnce = 20;
}

FGatherer::FGatherer(const FActorTable& Actors, const FManifest& Manifest, const FServerSettings& Settings,
                     IServerTransport& InTransport, int32 Thread)
    : Transport(InTransport), Context(Actors, Manifest, Settings), Writer(Context.Cache, InTransport, Thread)
{
}

void FGatherer::Serve(std::span<FConnection* const> Connections)
{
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

void FGatherer::Serve(FConnection& Connection)
{
    if (IsStream(Connection.Peer) && !Connection.Ending && MustWait(Connection))
    {
        ++Context.Outcomes.Counts.SendsWithheld;
        Connection.Turns.Skip();
        Calls.Defer(Connection);
        return CheckSendQueue(Connection);
    }
    const uint32 Ticks = Connection.Turns.Take(Context.Share, Connection.Ending || !Connection.IsWelcomed());
    if (Ticks == 0)
    {
        return Calls.Defer(Connection);
    }

    LinesToSeal = Transport.GetLinesToSend(Connection.Peer);
    PrefetchForSealing(LinesAtOnce);
    Settle(Connection);
    // A stream saves up no budget while it is behind, or it would be buried as soon as it had caught up.
    const double TicksEarned =
        IsStream(Connection.Peer) ? std::min<double>(Ticks, std::ceil(1 / Context.Share)) : Ticks;
    Connection.Budget.BeginTick(Context.Now, TicksEarned / Context.Settings.TickRate, Connection.Channel);
    Calls.Route(Connection, Ticks > 1);
    PrefetchForSealing(LinesAtOnce);
    const bool bSpending = FitToBudget(Connection, Updates.Collect(Connection, Ticks));

    PrefetchForSealing(SIZE_MAX);
    const FCheckPicker::FPick Pick = Checks.Pick(Connection);
    Writer.Begin(Connection, Context.Tick, Context.Now, Pick.Check, Pick.bMirrorIsCurrent);
    // In this order, a call finds its target even if they fall into different packets.
    Updates.WriteStates(Connection.Mirrors, Writer);
    std::ranges::for_each(Calls.GetUnreliable(), [this](const FCall& Call) { Writer.AddCall(Call); });
    Updates.WriteRemovals(Connection.Mirrors, Writer);
    Writer.End(bSpending);
    CheckSendQueue(Connection);
}

/// A stream would keep every stale update in front of the fresh one. So one that is behind is sent less than it
/// takes in, and the next delta that it does get covers the ticks between.
bool FGatherer::MustWait(FConnection& Connection)
{
    if (Transport.IsBackedUp(Connection.Peer))
    {
        return true;
    }
    if (!Connection.Budget.IsClientBehind(Context.Now, Connection.Channel))
    {
        return false;
    }
    Settle(Connection);
    return !Connection.Budget.HasEarnedTurn();
}

void FGatherer::CheckSendQueue(FConnection& Connection) const
{
    if (Connection.Channel.GetSender(ELane::Calls).GetBacklog() >
        static_cast<size_t>(Context.Settings.MaxSendQueueBytes))
    {
        Connection.End(&FServerStats::KickedForBacklog, "reliable RPCs outran the link (MaxSendQueueBytes)");
    }
}

/// The packets of one tick are taken together, or the first would put the mirrors of the others out of step.
void FGatherer::Settle(FConnection& Connection)
{
    FSendOutcomes& Outcomes = Context.Outcomes;
    uint32 AcknowledgedTick = 0;
    const auto Apply = [&]
    {
        if (Acknowledged.GetNumWords() > 0)
        {
            Connection.Mirrors.Acknowledge(Acknowledged, AcknowledgedTick, Outcomes.Removed);
            Acknowledged.Reset();
        }
    };
    Connection.Channel.Settle(
        [&](const FSentPacket& Packet)
        {
            Connection.Budget.NoteFate(Packet);
            ++(Connection.Meter.NoteFate(Packet) ? Outcomes.Counts.PacketsLost : Outcomes.Counts.PacketsDelivered);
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

/// When not everything fits, the streams may take half, and unreliable calls half of the rest.
bool FGatherer::FitToBudget(FConnection& Connection, size_t UpdateBytes)
{
    const size_t ChunkBytes = Connection.Channel.GetChunkBytesDue(Context.Now);
    size_t Allowance = Connection.Budget.GetAllowance();
    const bool bSaving = Allowance < MinWorthwhileBytes && UpdateBytes + ChunkBytes + PacketOverhead > Allowance;
    Allowance = bSaving ? 0 : Allowance - std::min(Allowance, PacketOverhead * (1 + Allowance / MaxMessageBytes));
    Allowance -= std::min(ChunkBytes, Allowance / 2);
    Allowance -= std::min(Allowance, Calls.KeepWithin(Allowance - std::min(UpdateBytes, Allowance / 2)));
    if (UpdateBytes > Allowance)
    {
        Updates.KeepMostUrgent(Connection.Mirrors, Allowance);
    }
    return !bSaving;
}

/// A core fetches only so many scattered lines at once, so these are asked for a few at a time, between other work.
void FGatherer::PrefetchForSealing(size_t Count)
{
    Count = std::min(Count, LinesToSeal.size());
    PrefetchLines(std::exchange(LinesToSeal, LinesToSeal.subspan(Count)).first(Count));
}
}
