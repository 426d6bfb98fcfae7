#include "ActorTable.h"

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
        }
        Handle = FreeIndices.back() + 1;
        FreeIndices.pop_back();
        Records[Handle - 1] = {.Object = &Actor, .Id = Actor.GetActorId(), .bRestored = Actor.WasRestored()};
    }
    return Handle - 1;
}

void FActorTable::Refresh(uint32 Tick)
{
    FWorldAccess::TakeChangedActors(World, Changed);
    Pipeline(
        Changed.Num(), [this](size_t Index) { PrefetchObject(*Changed.GetData()[Index]); },
        [this](size_t Index)
        {
            AActor& Actor = *Changed.GetData()[Index];
            const uint32 Handle = FWorldAccess::GetDriverHandle(Actor);
            Prefetch(Handle != 0 ? &Records[Handle - 1] : nullptr, sizeof(FActorRecord));
            Prefetch(Actor.GetOwner(), sizeof(AActor));
        },
        [&](size_t Index) { RefreshActor(*Changed.GetData()[Index], Tick); });
    Pipeline(
        Awake.size(), [this](size_t Index) { PrefetchObject(Records[Awake[Index]]); },
        [&](size_t Index)
        {
            const FActorRecord& Record = Records[Awake[Index]];
            Prefetch(Record.RefreshedTick != Tick ? Record.Object : nullptr, sizeof(AActor));
        },
        [&](size_t Index)
        {
            if (const FActorRecord& Record = Records[Awake[Index]];
                Record.RefreshedTick != Tick && Record.Object != nullptr)
            {
                RefreshActor(*Record.Object, Tick);
            }
        });
    const TArray<AActor*>& All = Internal::GetActors(World);
    for (int32 Left = std::min(All.Num(), MinSweep + static_cast<int32>(All.Num() / TickRate)); Left > 0; --Left)
    {
        SweepCursor = SweepCursor + 1 < All.Num() ? SweepCursor + 1 : 0;
        RefreshActor(*All[SweepCursor], Tick);
    }
}

void FActorTable::RefreshActor(AActor& Actor, uint32 Tick)
{
    if (FWorldAccess::GetDriverHandle(Actor) == 0 && (!Actor.bReplicates || !IsValid(&Actor)))
    {
        return;
    }
    const FActorIndex Index = Enlist(Actor);
    FActorRecord& Record = Records[Index];
    if (std::exchange(Record.RefreshedTick, Tick) == Tick)
    {
        return;
    }
    if (!IsValid(&Actor) && Record.Calls.empty())
    {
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
    Wake(Index);
    Details[Index].Priority = Actor.NetPriority > MinPriority ? Actor.NetPriority : MinPriority;
}

void FActorTable::Place(FActorIndex Index, const AActor& Actor)
{
    const AActor& Source = FWorldAccess::GetRelevancySource(Actor);
    const float Slack = 1 + (Source.NetCullHysteresis > 0 ? std::min(Source.NetCullHysteresis, 1.f) : 0);
    const float LeaveSquared = Source.NetCullDistanceSquared * Slack * Slack;
    const FActorId Player = GetId(FWorldAccess::GetOwningPlayer(Actor));

    if (!Actor.bReplicates || !FWorldAccess::HasFinishedSpawning(Actor))
    {
        List(Index, EReach::Nobody, {});
    }
    else if (Source.GetClass()->GetSpec().bOverridesRelevancy)
    {
        List(Index, EReach::Custom, {});
    }
    else if (Source.bAlwaysRelevant || (!Source.bOnlyRelevantToOwner && LeaveSquared == INFINITY))
    {
        List(Index, EReach::Everyone, {});
    }
    else if (Source.bOnlyRelevantToOwner || !(LeaveSquared >= 0))
    {
        List(Index, EReach::Nobody, Player);
    }
    else
    {
        List(Index, EReach::Nearby, Player);
        Grid.Place(Index, FGrid::Confine(Source.GetActorLocation()), Source.NetCullDistanceSquared, LeaveSquared);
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
    if (FActorRecord& Record = Records[Index]; !Record.bAwake && ShouldBeAwake(Record))
    {
        Record.bAwake = true;
        Awake.push_back(Index);
    }
}

void FActorTable::AddMirror(FActorIndex Actor)
{
    // An older capture would show the newcomer a time when it had no right to look.
    ++Records[Actor].NumMirrors;
    ForceCapture(Actor);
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

bool FActorTable::IsDue(FActorRecord& Record, uint32 Tick) const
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

bool FActorTable::Capture(uint32 Tick)
{
    bCapturedRules = false;
    size_t Kept = 0;
    const auto GetParts = [this](size_t Index) { return std::span(Records[Awake[Index]].State.GetParts()); };
    Pipeline(
        Awake.size(), [this](size_t Index) { PrefetchObject(Records[Awake[Index]]); },
        [&](size_t Index)
        {
            Prefetch(Records[Awake[Index]].Object, sizeof(AActor) + 64);
            Prefetch(GetParts(Index));
        },
        [&](size_t Index)
        {
            std::ranges::for_each(GetParts(Index), &FPart::Prefetch);
            const AActor* Actor = Records[Awake[Index]].Object;
            Prefetch(Actor != nullptr ? Actor->GetOwner() : nullptr, sizeof(AActor));
        },
        [&](size_t Index) { std::ranges::for_each(GetParts(Index), &FPart::PrefetchRecentLocations); },
        [&](size_t Index)
        {
            // One that has just gone dormant is captured a last time.
            const FActorIndex Actor = Awake[Index];
            FActorRecord& Record = Records[Actor];
            Record.bAwake = ShouldBeAwake(Record);
            if (!Record.bAwake || IsDue(Record, Tick))
            {
                CaptureActor(Actor, Tick);
            }
            Awake[Kept] = Actor;
            Kept += Record.bAwake ? 1 : 0;
        });
    Awake.resize(Kept);
    for (const FActorIndex Index : Forced)
    {
        Records[Index].bForced = false;
        CaptureActor(Index, Tick);
    }
    Forced.clear();
    return bCapturedRules;
}

void FActorTable::CaptureActor(FActorIndex Index, uint32 Tick)
{
    FActorRecord& Record = Records[Index];
    FActorSummary& Summary = Summaries[Index];
    if (Record.Object == nullptr || Record.NumMirrors == 0 || std::exchange(Details[Index].CapturedTick, Tick) == Tick)
    {
        return;
    }
    if (Record.State.Capture(*Record.Object, Tick, Context))
    {
        Summary.ChangedTick = Tick;
    }
    if (const FAudience Used = Record.State.GetAudienceUsed(); Used != 0)
    {
        FActorDetail& Detail = Details[Index];
        auto Known = std::tie(Summary.AudienceUsed, Detail.OwningPlayer, Detail.ControllingPlayer);
        const std::tuple Current(Used, GetId(FWorldAccess::GetOwningPlayer(*Record.Object)),
                                 GetId(FWorldAccess::GetControllingPlayer(*Record.Object)));
        Summary.AudienceTick = Known != Current ? Tick : Summary.AudienceTick;
        Known = Current;
        bCapturedRules |= (Used & Audience::Rules) != 0;
    }
}

void FActorTable::EndTick()
{
    for (const FActorIndex Index : Lingering)
    {
        Retire(Index);
    }
    Lingering.clear();

    // One that is still on the awake list waits for the next capture to take it off.
    std::erase_if(Unseen,
                  [&](FActorIndex Index)
                  {
                      FActorRecord& Record = Records[Index];
                      if (Record.NumMirrors > 0 || Record.Id == FActorId{} || Record.bAwake)
                      {
                          return Record.NumMirrors > 0 || !Record.bAwake;
                      }
                      Record.State = {};
                      Summaries[Index] = {};
                      Details[Index] = {.Priority = Details[Index].Priority};
                      if (Record.Object == nullptr)
                      {
                          Record.Id = {};
                          FreeIndices.push_back(Index);
                      }
                      return true;
                  });
}

std::span<const FActorIndex> FActorTable::GetOwnedBy(FActorId Player) const
{
    const auto Found = Owned.find(Player);
    return Found != Owned.end() ? std::span<const FActorIndex>(Found->second) : std::span<const FActorIndex>();
}
}
