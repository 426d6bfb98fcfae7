#include "ActorTable.h"

#include "Reach.h"

#include <Troupe/Internal/MotionAccess.h>
#include <Troupe/Internal/Prefetch.h>
#include <Troupe/Internal/WorldAccess.h>

#include <algorithm>
#include <cmath>

namespace Troupe
{
namespace
{
using Internal::FWorldAccess;

/// Settings are plain members, so every actor is looked at about once a second in case one was written to.
constexpr int32 MinSweep = 64;
constexpr float MinPriority = 0.001f;
/// A guess at how much of what a game's class adds to an actor is worth fetching.
constexpr size_t OwnMembersBytes = 96;

FActorId GetId(const AActor* Actor)
{
    return Actor != nullptr ? Actor->GetActorId() : FActorId{};
}

/// From the back, because what is removed soonest is mostly what was added last.
void RemoveUnordered(auto& Indices, FActorIndex Index)
{
    *std::find(Indices.rbegin(), Indices.rend(), Index) = Indices.back();
    Indices.pop_back();
}
}

FActorTable::FActorTable(UWorld& InWorld, const FBindings& Bindings, const FManifest& Manifest,
                         const FServerSettings& Settings, FServerStats& Stats)
    : World(InWorld), TickRate(Settings.TickRate),
      Context{Bindings, FCapture(Bindings, Settings.Values), Manifest.History, Stats.ValuesOverLimit}
{
}

FActorIndex FActorTable::Enlist(AActor& Actor)
{
    uint32& Handle = FWorldAccess::GetDriverHandle(Actor);
    if (Handle == 0)
    {
        if (FreeIndices.empty())
        {
            FreeIndices.push_back(static_cast<FActorIndex>(Records.size()));
            Records.emplace_back();
            Summaries.emplace_back();
            Details.emplace_back();
            Called.push_back(0);
            StepNumbers.push_back(0);
        }
        Handle = FreeIndices.back() + 1;
        FreeIndices.pop_back();
        Records[Handle - 1] = {.Object = &Actor, .Id = Actor.GetActorId(), .bRestored = Actor.WasRestored()};
    }
    return Handle - 1;
}

void FActorTable::Refresh(uint32 InTick)
{
    Tick = InTick;
    bCapturedRules = false;
    FWorldAccess::TakeChangedActors(World, Changed);
    Visit({Changed.GetData(), static_cast<size_t>(Changed.Num())});

    Unchanged.clear();
    for (const FActorIndex Index : Awake)
    {
        if (Details[Index].RefreshedTick != Tick && Records[Index].Object != nullptr)
        {
            Unchanged.push_back(Records[Index].Object);
        }
    }
    const TArray<AActor*>& All = Internal::GetActors(World);
    for (int32 Left = std::min(All.Num(), MinSweep + static_cast<int32>(All.Num() / TickRate)); Left > 0; --Left)
    {
        SweepCursor = SweepCursor + 1 < All.Num() ? SweepCursor + 1 : 0;
        Unchanged.push_back(All[SweepCursor]);
    }
    Visit(Unchanged);

    std::erase_if(Awake,
                  [this](FActorIndex Index)
                  {
                      FActorDetail& Detail = Details[Index];
                      Detail.bAwake &= Detail.RefreshedTick == Tick;
                      return !Detail.bAwake;
                  });
    NumAwakeVisited = Awake.size();
}

/// An actor is filed and captured in one visit, because fetching it takes longer than either.
void FActorTable::Visit(std::span<AActor* const> Actors)
{
    const auto ForEachPart = [&](size_t Index, void (FPart::*Action)() const)
    {
        if (const FActorState* State = FindAwakeState(*Actors[Index]))
        {
            std::ranges::for_each(State->GetParts(), Action);
        }
    };
    Pipeline(
        Actors.size(), [&](size_t Index) { PrefetchObject(*Actors[Index]); },
        [&](size_t Index)
        {
            if (const uint32 Handle = FWorldAccess::GetDriverHandle(*Actors[Index]); Handle != 0)
            {
                PrefetchObject(Records[Handle - 1]);
                PrefetchLine(&Summaries[Handle - 1]);
                PrefetchLine(&Details[Handle - 1]);
                Grid.PrefetchWhereabouts(Handle - 1);
                Prefetch(Actors[Index]->GetOwner(), sizeof(AActor));
            }
        },
        [&](size_t Index)
        {
            Grid.PrefetchEntry(FWorldAccess::GetDriverHandle(*Actors[Index]) - 1);
            if (const FActorState* State = FindAwakeState(*Actors[Index]))
            {
                Prefetch(reinterpret_cast<const char*>(Actors[Index]) + sizeof(AActor), OwnMembersBytes);
                Prefetch(std::span(State->GetParts()));
                State->GetPoses().PrefetchOldest();
            }
        },
        [&](size_t Index) { ForEachPart(Index, &FPart::Prefetch); }, [&](size_t Index)
        { ForEachPart(Index, &FPart::PrefetchContents); }, [&](size_t Index) { RefreshActor(*Actors[Index]); });
}

const FActorState* FActorTable::FindAwakeState(AActor& Actor) const
{
    const uint32 Handle = FWorldAccess::GetDriverHandle(Actor);
    return Handle != 0 && Details[Handle - 1].bAwake ? &Records[Handle - 1].State : nullptr;
}

void FActorTable::RefreshActor(AActor& Actor)
{
    if (FWorldAccess::GetDriverHandle(Actor) == 0 && (!Actor.bReplicates || !IsValid(&Actor)))
    {
        return;
    }
    const FActorIndex Index = Enlist(Actor);
    FActorRecord& Record = Records[Index];
    if (std::exchange(Details[Index].RefreshedTick, Tick) == Tick)
    {
        return;
    }
    if (!IsValid(&Actor) && Record.Calls.empty())
    {
        Details[Index].bAwake = false;
        Retire(Index);
        return;
    }
    if (!IsValid(&Actor))
    {
        Lingering.push_back(Index);
    }
    if (FWorldAccess::TakeForcedUpdate(Actor) || !IsValid(&Actor))
    {
        ForceCapture(Index);
    }
    Place(Index, Actor);
    Summaries[Index].Priority = Actor.NetPriority > MinPriority ? Actor.NetPriority : MinPriority;
    Wake(Index);
    if (Details[Index].bAwake)
    {
        CaptureIfDue(Index);
    }
}

void FActorTable::Place(FActorIndex Index, const AActor& Actor)
{
    const FReachRule Rule(Actor);
    List(Index, Rule.Reach, Rule.Player);
    if (Rule.Reach == EReach::Nearby)
    {
        Grid.Place(Index, FGrid::Confine(Rule.Source.GetActorLocation()), Rule.Source.NetCullDistanceSquared,
                   Rule.LeaveSquared);
    }
}

void FActorTable::List(FActorIndex Index, EReach Reach, FActorId Player)
{
    FActorRecord& Record = Records[Index];
    if (const EReach Old = std::exchange(Record.Reach, Reach); Old != Reach)
    {
        Grid.Remove(Index);
        if (Old == EReach::Everyone || Old == EReach::Custom)
        {
            RemoveUnordered(Old == EReach::Everyone ? AlwaysRelevant : CustomRelevant, Index);
        }
        if (Reach == EReach::Everyone || Reach == EReach::Custom)
        {
            (Reach == EReach::Everyone ? AlwaysRelevant : CustomRelevant).push_back(Index);
        }
    }
    if (const FActorId Old = std::exchange(Record.ListedPlayer, Player); Old != Player)
    {
        if (const auto Found = Owned.find(Old); Found != Owned.end() && Found->second.size() == 1)
        {
            Owned.erase(Found);
        }
        else if (Found != Owned.end())
        {
            RemoveUnordered(Found->second, Index);
        }
        if (Player != FActorId{})
        {
            Owned[Player].push_back(Index);
        }
    }
}

void FActorTable::Retire(FActorIndex Index)
{
    FActorRecord& Record = Records[Index];
    List(Index, EReach::Nobody, {});
    FWorldAccess::GetDriverHandle(*std::exchange(Record.Object, nullptr)) = 0;
    Unseen.push_back(Index);
}

bool FActorTable::ShouldBeAwake(const FActorRecord& Record) const
{
    return Record.NumMirrors > 0 && Record.Object != nullptr && Record.Object->NetDormancy <= DORM_Awake;
}

void FActorTable::Wake(FActorIndex Index)
{
    if (!Details[Index].bAwake && ShouldBeAwake(Records[Index]))
    {
        Details[Index].bAwake = true;
        Awake.push_back(Index);
    }
}

void FActorTable::AddMirror(FActorIndex Actor)
{
    // An older capture would show the newcomer a time when it had no right to look.
    ForceCapture(Actor);
    ++Records[Actor].NumMirrors;
    Details[Actor].EnteredTick = Tick;
    Wake(Actor);
}

void FActorTable::RemoveMirror(FActorIndex Actor)
{
    if (--Records[Actor].NumMirrors == 0)
    {
        Unseen.push_back(Actor);
    }
}

void FActorTable::ForceCapture(FActorIndex Actor)
{
    if (!std::exchange(Records[Actor].bForced, true))
    {
        Forced.push_back(Actor);
    }
}

bool FActorTable::IsDue(FActorRecord& Record) const
{
    const double Interval = TickRate / std::max(0.001f, Record.Object->NetUpdateFrequency);
    Internal::FMotionAccess::SetUpdateInterval(*Record.Object, Interval);
    const double Late = Tick - Record.DueTick - Interval;
    if (Late < -1e-6)
    {
        return false;
    }
    Record.DueTick = Late < 1 && Interval > 1 ? Tick - Late : Tick;
    return true;
}

/// One that has just gone dormant is captured a last time.
void FActorTable::CaptureIfDue(FActorIndex Index)
{
    Details[Index].bAwake = ShouldBeAwake(Records[Index]);
    if (!Details[Index].bAwake || IsDue(Records[Index]))
    {
        CaptureActor(Index);
    }
}

bool FActorTable::CaptureTheRest()
{
    std::ranges::for_each(std::span(Awake).subspan(NumAwakeVisited),
                          [this](FActorIndex Index) { CaptureIfDue(Index); });
    for (const FActorIndex Index : Forced)
    {
        Records[Index].bForced = false;
        CaptureActor(Index);
    }
    Forced.clear();
    return bCapturedRules;
}

void FActorTable::CaptureActor(FActorIndex Index)
{
    FActorRecord& Record = Records[Index];
    FActorSummary& Summary = Summaries[Index];
    FActorDetail& Detail = Details[Index];
    if (Record.Object == nullptr || Record.NumMirrors == 0 || std::exchange(Detail.CapturedTick, Tick) == Tick)
    {
        return;
    }
    const bool bChanged = Record.State.Capture(*Record.Object, Tick, Context);
    Summary.ChangedTick = bChanged ? Tick : Summary.ChangedTick;
    const FAudience Used = Record.State.GetAudienceUsed();
    if (Used != 0)
    {
        auto Known = std::tie(Summary.AudienceUsed, Detail.OwningPlayer, Detail.ControllingPlayer);
        const std::tuple Current(Used, GetId(FWorldAccess::GetOwningPlayer(*Record.Object)),
                                 GetId(FWorldAccess::GetControllingPlayer(*Record.Object)));
        Summary.AudienceTick = Known != Current ? Tick : Summary.AudienceTick;
        Known = Current;
    }
    if ((Used & Audience::Rules) != 0)
    {
        bCapturedRules = true;
    }
    else if (bChanged && Summary.AudienceTick != Tick)
    {
        StepNumbers[Index] = static_cast<uint32>(Stepping.size());
        Stepping.push_back(Index);
    }
}

void FActorTable::EndTick()
{
    for (const FActorIndex Index : Lingering)
    {
        Retire(Index);
    }
    Lingering.clear();
    std::ranges::for_each(std::span(Stepping).subspan(1), [this](FActorIndex Index) { StepNumbers[Index] = 0; });
    Stepping.resize(1);

    // One that is still on the awake list waits for the next Refresh to take it off.
    std::erase_if(Unseen,
                  [&](FActorIndex Index)
                  {
                      FActorRecord& Record = Records[Index];
                      if (Record.NumMirrors > 0 || Record.Id == FActorId{} || Details[Index].bAwake)
                      {
                          return Record.NumMirrors > 0 || !Details[Index].bAwake;
                      }
                      Record.State = {};
                      Summaries[Index] = {.Priority = Summaries[Index].Priority};
                      Details[Index] = {};
                      if (Record.Object == nullptr)
                      {
                          Record.Id = {};
                          FreeIndices.push_back(Index);
                      }
                      return true;
                  });
}

void FActorTable::AddCall(FActorIndex Actor, uint32 Call)
{
    Records[Actor].Calls.push_back(Call);
    Called[Actor] = 1;
}

void FActorTable::ClearCalls(FActorIndex Actor)
{
    Records[Actor].Calls.clear();
    Called[Actor] = 0;
}

std::span<const FActorIndex> FActorTable::GetOwnedBy(FActorId Player) const
{
    const auto Found = Owned.find(Player);
    return Found != Owned.end() ? std::span<const FActorIndex>(Found->second) : std::span<const FActorIndex>();
}
}
