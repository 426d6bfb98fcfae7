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

void FRelevancy::Update(std::span<FConnection* const> Connections, std::span<FConnection* const> All, uint32 Tick)
{
    std::optional<uint64> QueriedKey;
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
            if (std::exchange(QueriedKey, Connection.ViewKey) != Connection.ViewKey)
            {
                FindNeighbourhood(All, &Connections[Index] - All.data());
            }
            const size_t NumWanted =
                Near.LookFrom(Connection.ViewLocation, Actors.GetOwnedBy(Connection.Player), Connection.CustomRelevant);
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

/// The box takes in other threads' connections too. Distances are rounded from its corner, and would otherwise depend
/// on where the threads' shares end.
void FRelevancy::FindNeighbourhood(std::span<FConnection* const> All, size_t Member)
{
    const uint64 Key = All[Member]->ViewKey;
    while (Member > 0 && All[Member - 1]->ViewKey == Key)
    {
        --Member;
    }
    FVector Low = All[Member]->ViewLocation;
    FVector High = Low;
    for (; Member < All.size() && All[Member]->ViewKey == Key; ++Member)
    {
        const FVector& View = All[Member]->ViewLocation;
        Low = {std::min(Low.X, View.X), std::min(Low.Y, View.Y), std::min(Low.Z, View.Z)};
        High = {std::max(High.X, View.X), std::max(High.Y, View.Y), std::max(High.Z, View.Z)};
    }
    // Cells have no height, and one viewer who has fallen far must not coarsen the others' distances.
    Low.Z = std::clamp(0.0, Low.Z, High.Z);
    Near.Find(Low, High);
}

size_t FRelevancy::MatchSlots(FConnection& Connection, uint32 Tick)
{
    FMirrorTable& Mirrors = Connection.Mirrors;
    Connection.Departing.clear();
    Mirrors.Trim();
    const std::span<const FMirrorTag> Tags = Mirrors.GetTags();
    UnusualSlots.resize(std::max(UnusualSlots.size(), Tags.size()));

    // First without branches, for the many that simply stay.
    const FNeighbourhood::FSight Sight = Near.GetSight();
    FSlot* const Unusual = UnusualSlots.data();
    size_t NumUnusual = 0;
    size_t Matched = 0;
    for (size_t Index = 0; Index < Tags.size(); ++Index)
    {
        const FMirrorTag Tag = Tags[Index];
        const auto Closeness = static_cast<uint32>(Sight[Tag.Actor]);
        const auto bRelevant = static_cast<uint32>(Tag.Standing == EStanding::Relevant);
        Matched += Closeness / 2 & bRelevant;
        Unusual[NumUnusual] = static_cast<FSlot>(Index);
        NumUnusual += Closeness * bRelevant == 0 ? 1 : 0;
    }

    FreeSlots.clear();
    for (const FSlot Index : std::span(Unusual, NumUnusual))
    {
        const FMirrorTag Tag = Tags[Index];
        if (Tag.Standing == EStanding::Free)
        {
            FreeSlots.push_back(Index);
            continue;
        }
        const bool bWanted = Sight[Tag.Actor] == ECloseness::Wanted;
        Matched += bWanted ? 1 : 0;
        if (bWanted || Tag.Standing != EStanding::Leaving)
        {
            ChangeSlot(Connection, Index, bWanted, Tick);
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
    const bool bDeparting = Tag.Standing == EStanding::Relevant && Actors.HasCalls(Tag.Actor);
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
    Near.ListWantedBeside(Mirrors.GetTags(), Entering);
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
