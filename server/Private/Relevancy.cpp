#include "Relevancy.h"

namespace Troupe
{
void SortByPlace(std::span<FConnection*> Connections, const FGrid& Grid)
{
    for (FConnection* Connection : Connections)
    {
        Connection->ViewKey = Grid.GetViewerKey(Connection->ViewLocation);
    }
    std::ranges::sort(Connections, {}, [](const FConnection* Each) { return std::pair(Each->ViewKey, Each->Player); });
}

void FRelevancy::Update(std::span<FConnection* const> Connections, uint32 Tick)
{
    while (!Connections.empty())
    {
        const auto IsElsewhere = [&](const FConnection* Each) { return Each->ViewKey != Connections.front()->ViewKey; };
        const auto End = std::ranges::find_if(Connections, IsElsewhere);
        UpdateNeighbours({Connections.begin(), End}, Tick);
        Connections = {End, Connections.end()};
    }
}

void FRelevancy::ReportAdded(FActorTable& Table)
{
    std::ranges::for_each(Added, [&](FActorIndex Actor) { Table.AddMirror(Actor); });
    std::ranges::for_each(Returned, [&](FActorIndex Actor) { Table.ForceCapture(Actor); });
    Added.clear();
    Returned.clear();
}

void FRelevancy::ReportRemoved(FActorTable& Table)
{
    std::ranges::for_each(Removed, [&](FActorIndex Actor) { Table.RemoveMirror(Actor); });
    Removed.clear();
}

void FRelevancy::UpdateNeighbours(std::span<FConnection* const> Neighbours, uint32 Tick)
{
    FVector Low = Neighbours.front()->ViewLocation;
    FVector High = Low;
    for (const FConnection* Connection : Neighbours)
    {
        const FVector& View = Connection->ViewLocation;
        Low = {std::min(Low.X, View.X), std::min(Low.Y, View.Y), std::min(Low.Z, View.Z)};
        High = {std::max(High.X, View.X), std::max(High.Y, View.Y), std::max(High.Z, View.Z)};
    }
    Actors.GetGrid().Query(Low, High, Candidates);
    Marks.resize(Actors.GetCapacity());
    // An actor can be wanted both for its place and for its owner.
    Wanted.resize(2 * Actors.GetCapacity() + 1);

    for (FConnection* Connection : Neighbours)
    {
        Settle(*Connection);
        MarkRelevant(*Connection, Low);
        MatchSlots(Connection->Mirrors.Slots, Tick);
        AddSlots(Connection->Mirrors.Slots, Connection->Player, Tick);
    }
}

void FRelevancy::Settle(FConnection& Connection)
{
    Connection.Channel.Settle(
        [&](const FSentPacket& Packet)
        {
            Connection.Budget.NoteFate(Packet);
            if (Packet.bAcknowledged)
            {
                Connection.Mirrors.Acknowledge(Packet, Removed);
            }
        });
    Connection.Mirrors.ReleaseHolds(Connection.Channel);
}

void FRelevancy::MarkRelevant(const FConnection& Connection, const FVector& Origin)
{
    const uint64 Base = Stamp += 2;
    const FVector View = Connection.ViewLocation - Origin;
    const auto ViewX = static_cast<float>(View.X);
    const auto ViewY = static_cast<float>(View.Y);
    const auto ViewZ = static_cast<float>(View.Z);

    // Without branches, because no predictor can guess who is in range.
    size_t Count = 0;
    for (const FGrid::FCandidate& Candidate : Candidates)
    {
        const float X = Candidate.X - ViewX;
        const float Y = Candidate.Y - ViewY;
        const float Z = Candidate.Z - ViewZ;
        const float DistanceSquared = X * X + Y * Y + Z * Z;
        const auto Enters = static_cast<size_t>(DistanceSquared <= Candidate.EnterSquared);
        Marks[Candidate.Actor] = Base + static_cast<size_t>(DistanceSquared <= Candidate.LeaveSquared) + Enters;
        Wanted[Count] = Candidate.Actor;
        Count += Enters;
    }
    for (const std::span<const FActorIndex> List :
         {Actors.GetOwnedBy(Connection.Player), Actors.GetAlwaysRelevant(), std::span(Connection.CustomRelevant)})
    {
        for (const FActorIndex Actor : List)
        {
            Marks[Actor] = Base + 2;
            Wanted[Count++] = Actor;
        }
    }
    NumWanted = Count;
}

void FRelevancy::MatchSlots(std::vector<FMirrorSlot>& Slots, uint32 Tick)
{
    while (!Slots.empty() && Slots.back().Phase == EMirrorPhase::Free)
    {
        Slots.pop_back();
    }
    FreeSlots.clear();
    const uint64 Base = Stamp;
    for (FMirrorSlot& Slot : Slots)
    {
        if (Slot.Phase == EMirrorPhase::Free)
        {
            FreeSlots.push_back(static_cast<FSlot>(&Slot - Slots.data()));
            continue;
        }
        const uint64 Mark = std::exchange(Marks[Slot.Actor], 0);
        if (Slot.bRelevant && Mark > Base) [[likely]]
        {
            continue;
        }
        Slot.bRelevant = Mark == Base + 2;
        if (Slot.bRelevant)
        {
            Returned.push_back(Slot.Actor);
        }
        // Coming back to the same slot is what keeps a client from ever having two mirrors of one actor.
        const EMirrorPhase Phase = Slot.bRelevant || Slot.bHeld ? EMirrorPhase::Active : EMirrorPhase::Leaving;
        if (Phase != Slot.Phase)
        {
            Slot.Begin(Phase, Tick);
        }
    }
}

void FRelevancy::AddSlots(std::vector<FMirrorSlot>& Slots, FActorId Player, uint32 Tick)
{
    const auto IsMirrored = [&](FActorIndex Actor) { return std::exchange(Marks[Actor], 0) == 0; };
    const std::span<FActorIndex> Entering(Wanted.begin(),
                                          std::remove_if(Wanted.begin(), Wanted.begin() + NumWanted, IsMirrored));
    // The grid's order is arbitrary, and the packets should not be. If slots are short, the player's own come first.
    std::ranges::sort(Entering, {}, [&](FActorIndex Actor) { return std::pair(Actors[Actor].ListedPlayer != Player, Actors[Actor].Id); });

    size_t NextFree = 0;
    for (const FActorIndex Actor : Entering)
    {
        if (NextFree == FreeSlots.size() && Slots.size() >= static_cast<size_t>(Settings.MaxMirrors))
        {
            ++MirrorsOverLimit;
            continue;
        }
        FMirrorSlot& Slot = NextFree < FreeSlots.size() ? Slots[FreeSlots[NextFree++]] : Slots.emplace_back();
        Slot.Actor = Actor;
        Slot.Begin(EMirrorPhase::Active, Tick);
        Added.push_back(Actor);
    }
}
}
