#include "Relevancy.h"

#include <ranges>

namespace Troupe
{
void SortByPlace(std::span<FConnection*> Connections, const FGrid& Grid)
{
    thread_local std::vector<std::tuple<uint64, FActorId, FConnection*>> Keyed;
    Keyed.clear();
    for (FConnection* Connection : Connections)
    {
        Connection->ViewKey = Grid.GetViewerKey(Connection->ViewLocation);
        Keyed.emplace_back(Connection->ViewKey, Connection->Player, Connection);
    }
    std::ranges::sort(Keyed);
    std::ranges::copy(Keyed | std::views::elements<2>, Connections.begin());
}

void FRelevancy::Update(std::span<FConnection* const> Connections, uint32 Tick)
{
    Marks.resize(Actors.GetCapacity() + 1);
    Wanted.resize(Actors.GetCapacity() + 1);

    // Runs of connections with the same key share one query of the grid.
    size_t QueriedUpTo = 0;
    Pipeline(
        Connections.size(), [&](size_t Index) { Connections[Index]->PrefetchView(); },
        [&](size_t Index)
        {
            Prefetch(Connections[Index]->Mirrors.GetTags());
            Actors.PrefetchOwnedBy(Connections[Index]->Player);
        },
        [&](size_t Index)
        {
            FConnection& Connection = *Connections[Index];
            QueriedUpTo += Index == QueriedUpTo ? QueryNeighbours(Connections.subspan(Index)) : 0;
            MarkRelevant(Connection);
            if (MatchSlots(Connection, Tick) < NumWanted)
            {
                AddSlots(Connection.Mirrors, Connection.Player, Tick);
            }
        });
}

void FRelevancy::ReportAdded(FActorTable& Table)
{
    std::ranges::for_each(Added, [&](FActorIndex Actor) { Table.AddMirror(Actor); });
    std::ranges::for_each(Returned, [&](FActorIndex Actor) { Table.ForceCapture(Actor); });
    Added.clear();
    Returned.clear();
}

size_t FRelevancy::QueryNeighbours(std::span<FConnection* const> Connections)
{
    FVector High = Origin = Connections.front()->ViewLocation;
    size_t Count = 0;
    for (; Count < Connections.size() && Connections[Count]->ViewKey == Connections.front()->ViewKey; ++Count)
    {
        const FVector& View = Connections[Count]->ViewLocation;
        Origin = {std::min(Origin.X, View.X), std::min(Origin.Y, View.Y), std::min(Origin.Z, View.Z)};
        High = {std::max(High.X, View.X), std::max(High.Y, View.Y), std::max(High.Z, View.Z)};
    }
    Actors.GetGrid().Query(Origin, High, Candidates);

    Batches.resize((Candidates.size() + FBatch::Size - 1) / FBatch::Size);
    const auto NoActor = static_cast<FActorIndex>(Actors.GetCapacity());
    Candidates.resize(Batches.size() * FBatch::Size, {.EnterSquared = -1, .LeaveSquared = -1, .Actor = NoActor});
    for (size_t Index = 0; Index < Candidates.size(); ++Index)
    {
        FBatch& Batch = Batches[Index / FBatch::Size];
        const size_t Lane = Index % FBatch::Size;
        const FGrid::FCandidate& Candidate = Candidates[Index];
        Batch.X[Lane] = Candidate.X;
        Batch.Y[Lane] = Candidate.Y;
        Batch.Z[Lane] = Candidate.Z;
        Batch.EnterSquared[Lane] = Candidate.EnterSquared;
        Batch.LeaveSquared[Lane] = Candidate.LeaveSquared;
        Batch.Actors[Lane] = Candidate.Actor;
    }
    return Count;
}

void FRelevancy::MarkRelevant(const FConnection& Connection)
{
    const uint64 Base = Stamp += 2;
    const FVector View = Connection.ViewLocation - Origin;
    const auto ViewX = static_cast<float>(View.X);
    const auto ViewY = static_cast<float>(View.Y);
    const auto ViewZ = static_cast<float>(View.Z);

    // Without branches, because no predictor can guess who is in range.
    size_t Count = 0;
    uint64* const MarkOf = Marks.data();
    FActorIndex* const WantedList = Wanted.data();
    for (const FBatch& Batch : Batches)
    {
        std::array<uint32, FBatch::Size> Closeness;
        for (size_t Lane = 0; Lane < FBatch::Size; ++Lane)
        {
            const float X = Batch.X[Lane] - ViewX;
            const float Y = Batch.Y[Lane] - ViewY;
            const float Z = Batch.Z[Lane] - ViewZ;
            const float DistanceSquared = X * X + Y * Y + Z * Z;
            Closeness[Lane] = static_cast<uint32>(DistanceSquared <= Batch.LeaveSquared[Lane]) +
                              static_cast<uint32>(DistanceSquared <= Batch.EnterSquared[Lane]);
        }
#pragma GCC unroll 8
        for (size_t Lane = 0; Lane < FBatch::Size; ++Lane)
        {
            const FActorIndex Actor = Batch.Actors[Lane];
            MarkOf[Actor] = Base + Closeness[Lane];
            WantedList[Count] = Actor;
            Count += Closeness[Lane] / 2;
        }
    }
    for (const std::span<const FActorIndex> List :
         {Actors.GetOwnedBy(Connection.Player), Actors.GetAlwaysRelevant(), std::span(Connection.CustomRelevant)})
    {
        for (const FActorIndex Actor : List)
        {
            Wanted[Count] = Actor;
            Count += std::exchange(Marks[Actor], Base + 2) != Base + 2 ? 1 : 0;
        }
    }
    NumWanted = Count;
}

size_t FRelevancy::MatchSlots(FConnection& Connection, uint32 Tick)
{
    FMirrorTable& Mirrors = Connection.Mirrors;
    Connection.Departing.clear();
    Mirrors.Trim();
    FreeSlots.clear();
    size_t Matched = 0;
    const uint64 Base = Stamp;
    uint64* const MarkOf = Marks.data();
    const std::span<const FMirrorTag> Tags = Mirrors.GetTags();
    for (const FMirrorTag& Tag : Tags)
    {
        const auto GetIndex = [&] { return static_cast<FSlot>(&Tag - Tags.data()); };
        if (Tag.Standing == EStanding::Free) [[unlikely]]
        {
            FreeSlots.push_back(GetIndex());
            continue;
        }
        const uint64 Mark = std::exchange(MarkOf[Tag.Actor], 0);
        const bool bWanted = Mark == Base + 2;
        Matched += bWanted ? 1 : 0;
        if (Tag.Standing == EStanding::Relevant ? Mark <= Base : bWanted || Tag.Standing == EStanding::Waiting)
            [[unlikely]]
        {
            ChangeSlot(Connection, GetIndex(), bWanted, Tick);
        }
    }
    return Matched;
}

void FRelevancy::ChangeSlot(FConnection& Connection, FSlot Index, bool bWanted, uint32 Tick)
{
    FMirrorTable& Mirrors = Connection.Mirrors;
    const FMirrorTag Tag = Mirrors.GetTags()[Index];
    if (bWanted)
    {
        // Coming back to the same slot is what keeps a client from ever having two mirrors of one actor.
        Returned.push_back(Tag.Actor);
        return Tag.Standing == EStanding::Leaving
                   ? Mirrors.Begin(Index, FMirrorTag{Tag.Actor, EStanding::Relevant}, Tick)
                   : Mirrors.SetStanding(Index, EStanding::Relevant);
    }
    const bool bDeparting = Tag.Standing == EStanding::Relevant && !Actors[Tag.Actor].Calls.empty();
    if (bDeparting)
    {
        Connection.Departing.push_back(Index);
    }
    if (bDeparting || Mirrors.IsHeld(Index))
    {
        return Mirrors.SetStanding(Index, EStanding::Waiting);
    }
    Mirrors.Begin(Index, FMirrorTag{Tag.Actor, EStanding::Leaving}, Tick);
}

/// A saved player's actors come back with the ids that they left with, and a client may not have seen them go yet.
bool FRelevancy::IsStillLeaving(const FMirrorTable& Mirrors, const FActorRecord& Record)
{
    if (Record.bRestored && !GoneIds)
    {
        GoneIds.emplace();
        for (const FMirrorTag Tag : Mirrors.GetTags())
        {
            if (Tag.Standing == EStanding::Waiting || Tag.Standing == EStanding::Leaving)
            {
                GoneIds->insert(Actors[Tag.Actor].Id);
            }
        }
    }
    return Record.bRestored && GoneIds->contains(Record.Id);
}

void FRelevancy::AddSlots(FMirrorTable& Mirrors, FActorId Player, uint32 Tick)
{
    const auto IsMirrored = [&](FActorIndex Actor) { return std::exchange(Marks[Actor], 0) == 0; };
    const std::span<FActorIndex> Entering(Wanted.begin(),
                                          std::remove_if(Wanted.begin(), Wanted.begin() + NumWanted, IsMirrored));
    // The grid's order is arbitrary, and the packets should not be. If slots are short, the player's own come first.
    std::ranges::sort(Entering, {}, [&](FActorIndex Actor)
                      { return std::pair(Actors[Actor].ListedPlayer != Player, Actors[Actor].Id); });

    GoneIds.reset();
    size_t NextFree = 0;
    for (const FActorIndex Actor : Entering)
    {
        if (IsStillLeaving(Mirrors, Actors[Actor]))
        {
            continue;
        }
        if (NextFree == FreeSlots.size())
        {
            if (Mirrors.GetTags().size() >= static_cast<size_t>(Settings.MaxMirrors))
            {
                ++MirrorsOverLimit;
                continue;
            }
            FreeSlots.push_back(Mirrors.AddSlot());
        }
        Mirrors.Begin(FreeSlots[NextFree++], FMirrorTag{Actor, EStanding::Relevant}, Tick);
        Added.push_back(Actor);
    }
}
}
