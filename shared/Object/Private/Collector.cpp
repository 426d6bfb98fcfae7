#include "Collector.h"

#include "Heap.h"

#include <Troupe/Internal/Prefetch.h>
#include <Troupe/Object/Class.h>

#include <ranges>

namespace Troupe::Internal
{
namespace
{
constexpr double PurgeIntervalSeconds = 1;

constexpr FWorkBudget StepBudget = 1'000'000;
/// More than it takes to free an object, so that no game outruns the collector.
constexpr FWorkBudget BudgetPerObjectMade = 1500;
constexpr FWorkBudget PointerCost = 4;
constexpr FWorkBudget ScanCost = 30;
constexpr FWorkBudget TraceCost = 250;

/// How many objects ahead memory is asked for. Much nearer, and the scan takes twice as long.
constexpr size_t ScanLead = 128;

/// Exact for the common container, whose elements are nothing but a pointer.
[[gnu::always_inline]] inline bool MayLeadTo(const FObjectSet& Doomed, const FPointerSite& Site, void* Container)
{
    const std::span<const char> Elements = Site.GetElements(Container);
    if (Site.ElementSize != sizeof(void*))
    {
        return !Elements.empty();
    }
    bool bFound = false;
    for (size_t Offset = 0; Offset < Elements.size(); Offset += sizeof(void*))
    {
        bFound |= Doomed.Contains(LoadPointer(&Elements[Offset]));
    }
    return bFound;
}

/// Visits one site of the objects from `First` to `Last`, in a loop that is tight enough for memory to be the limit.
template <class F>
void ScanSite(std::span<UObject* const> Objects, size_t First, size_t Last, const FPointerSite& Site,
              const FObjectSet& Doomed, F& Keep)
{
    const auto GetValue = [Objects, Offset = Site.Offset](size_t Index)
    { return reinterpret_cast<char*>(Objects[std::min(Index, Objects.size() - 1)]) + Offset; };

    for (size_t Index = First; Site.Element == nullptr && Index < Last; ++Index)
    {
        PrefetchLine<2>(GetValue(Index + ScanLead));
        UObject* Target = LoadPointer(GetValue(Index));
        if (Target != nullptr && Doomed.Contains(Target) && !Doomed.Contains(Objects[Index]) && !Keep(Target))
        {
            Site.Type->SetObject(GetValue(Index), nullptr);
        }
    }
    for (size_t Index = First; Site.Element != nullptr && Index < Last; ++Index)
    {
        // A container begins with a pointer to its first element, and one to its end.
        PrefetchLine<2>(GetValue(Index + ScanLead));
        PrefetchLine<2>(GetValue(Index + ScanLead) + sizeof(void*));
        if (const void* Elements = LoadPointer(GetValue(Index + ScanLead / 2)))
        {
            PrefetchLine<2>(Elements);
        }
        if (MayLeadTo(Doomed, Site, GetValue(Index)) && !Doomed.Contains(Objects[Index]))
        {
            VisitContainer(Site, GetValue(Index), Keep);
        }
    }
}

/// Shows `Keep` at least the pointers that lead from an object that is not doomed to one that is.
template <class F>
void ScanObjects(std::span<UObject* const> Objects, const FPointerSites& Sites, const FObjectSet& Doomed, F& Keep)
{
    constexpr size_t ObjectsPerBlock = 64;
    for (size_t First = 0; First < Objects.size() && !Sites.empty(); First += ObjectsPerBlock)
    {
        for (const FPointerSite& Site : Sites)
        {
            ScanSite(Objects, First, std::min(First + ObjectsPerBlock, Objects.size()), Site, Doomed, Keep);
        }
    }
}
}

/// One collection. No object of the heaps in its scope is freed while it lasts.
struct FCollector::FCycle
{
    /// What is done with every pointer. Returns false if it has to become null.
    [[gnu::always_inline]] bool operator()(UObject* Target)
    {
        ++NumPointers;
        return !Doomed.Contains(Target) || Spare(Target);
    }

    bool Spare(UObject* Target)
    {
        if (Garbage.Contains(Target))
        {
            return false;
        }
        Doomed.Remove(Target);
        Spared.push_back(Target);
        return true;
    }

    void VisitRoots(FHeap& Source)
    {
        std::ranges::for_each(Source.Rooted, std::ref(*this));
        TKeeper Keeper(*this);
        Source.ShowReferencers(Keeper);
    }

    void AddGarbage(const FHeap& Scoped)
    {
        for (const UObject* Object : Scoped.Garbage)
        {
            Doomed.Add(Object);
            Garbage.Add(Object);
        }
        for (const FBucket& Bucket : Scoped.Buckets)
        {
            Targets.Add(Bucket.bHoldsGarbage ? Bucket.Class : nullptr);
        }
    }

    bool IsUnreached(const UObject* Object) const { return Doomed.Contains(Object) && !Garbage.Contains(Object); }

    void ListUnreached()
    {
        for (size_t Index = 0; Index < Scope.size(); ++Index)
        {
            for (const FBucket& Bucket : Scope[Index]->Buckets)
            {
                const size_t Before = Unreached[Index].size();
                if (!Bucket.bKept)
                {
                    std::ranges::copy_if(Bucket.Objects, std::back_inserter(Unreached[Index]),
                                         [this](const UObject* Object) { return IsUnreached(Object); });
                    NumPointers += std::ssize(Bucket.Objects);
                }
                Targets.Add(Unreached[Index].size() > Before ? Bucket.Class : nullptr);
            }
        }
    }

    FWorkBudget TakePointerCost() { return PointerCost * std::exchange(NumPointers, 0); }

    /// The collector's own heap, and perhaps its thread's.
    std::vector<FHeap*> Scope;
    bool bTracing = false;
    /// 0 unless it counts as a whole trace.
    uint64 Number = 0;
    FTargetClasses Collectable;
    FObjectSet Doomed;
    /// The doomed that no pointer can spare.
    FObjectSet Garbage;
    /// Their own pointers have yet to be followed.
    std::deque<UObject*> Spared;
    /// What tracing starts from and has yet to scan, with how many objects of each.
    std::vector<std::pair<const FBucket*, size_t>> Sources;
    /// For each heap in scope, what was doomed when tracing first ran dry. It is listed ahead of the pause.
    std::array<std::vector<UObject*>, 2> Unreached;
    bool bListed = false;
    /// Of those and of the garbage.
    FTargetClasses Targets;
    int64 NumPointers = 0;
};

FCollector::FCollector(FHeap& InHeap) : Heap(InHeap) {}

FCollector::~FCollector() = default;

void FCollector::Step(double TimeSeconds, IHeapOwner& Owner)
{
    FHeap& Transient = Settle();
    const double Seconds = std::max(TimeSeconds - std::exchange(LastStepSeconds, TimeSeconds), 0.0);
    SecondsUntilPurge -= Seconds;
    Heap.SecondsSinceTrace += Seconds;
    Transient.SecondsSinceTrace += Seconds / static_cast<double>(Heap.Neighbours->Num);

    if (Cycle == nullptr && Heap.Sweeper.IsIdle())
    {
        const bool bMayTakeIn = CanTakeIn(Transient);
        const bool bTraceTransient = bMayTakeIn && (bTraceWanted || Transient.IsTraceDue());
        const bool bWithTransient = bTraceTransient || (bMayTakeIn && !Transient.Garbage.empty());
        const bool bTrace = bTraceTransient || Heap.IsTraceDue() || (bTraceWanted && Heap.Neighbours->NumNew > 0);
        if (bTrace || (SecondsUntilPurge <= 0 && (bWithTransient || !Heap.Garbage.empty())))
        {
            Begin(Transient, bTrace, bWithTransient);
        }
    }
    // One tick that makes very many objects is no reason to hurry.
    const size_t Made = std::exchange(Heap.MadeSinceStep, 0) + std::exchange(Transient.MadeSinceStep, 0);
    const auto Rate = static_cast<FWorkBudget>(std::min(Made, std::exchange(MadeBeforeLastStep, Made)));
    Work(Transient, std::max(StepBudget, StepBudget / 2 + Rate * BudgetPerObjectMade), &Owner);
}

void FCollector::CollectNow(IHeapOwner* Owner)
{
    FHeap& Transient = Settle();
    End();
    Work(Transient, INT64_MAX, Owner);
    Begin(Transient, true, CanTakeIn(Transient));
    Work(Transient, INT64_MAX, Owner);
}

FHeap& FCollector::Settle()
{
    FHeap& Transient = *FHeap::Of(FObjects::GetThreadRoot());
    if (Heap.bNew || Heap.Neighbours != Transient.Neighbours)
    {
        if (Heap.Neighbours != Transient.Neighbours)
        {
            Heap.Neighbours->bOneMovedAway = true;
        }
        End();
        Heap.Leave();
        Heap.Join(Transient.Neighbours, false);
    }
    if (Heap.Neighbours->bOneMovedAway && Heap.Neighbours->bOneMovedAway.exchange(false))
    {
        // There is no telling any more what that world points at.
        for (const FBucket& Bucket : Transient.Buckets)
        {
            std::ranges::for_each(Bucket.Objects | std::views::filter(IsValid), &UObject::AddToRoot);
        }
    }
    if (Heap.Neighbours->Collecting == nullptr)
    {
        Transient.bBeingTraced = false;
    }
    return Transient;
}

bool FCollector::CanTakeIn(const FHeap& Transient) const
{
    return Heap.Neighbours->Collecting == nullptr && Heap.Neighbours->NumNew == 0 && Transient.Sweeper.IsIdle();
}

void FCollector::Begin(FHeap& Transient, bool bTrace, bool bWithTransient)
{
    Cycle = std::make_unique<FCycle>();
    Cycle->Scope = {&Heap};
    Cycle->bTracing = bTrace;
    if (bWithTransient)
    {
        Cycle->Scope.push_back(&Transient);
        Heap.Neighbours->Collecting = &Heap;
    }
    if (!bTrace)
    {
        return;
    }
    if (bWithTransient || Transient.NumCollectable == 0 || Heap.Neighbours->NumNew > 0)
    {
        bTraceWanted = false;
        Cycle->Number = ++LastTraceBegun;
    }
    for (FHeap* Scoped : Cycle->Scope)
    {
        Scoped->bBeingTraced = true;
        Scoped->NewOuters.clear();
        Scoped->MadeSinceTrace = 0;
        Scoped->SecondsSinceTrace = 0;
        for (const FBucket& Bucket : Scoped->Buckets)
        {
            if (Bucket.bKept)
            {
                Cycle->Sources.emplace_back(&Bucket, Bucket.Objects.size());
            }
            else if (!Bucket.Objects.empty())
            {
                Cycle->Collectable.Add(Bucket.Class);
                std::ranges::for_each(Bucket.Objects, [&](const UObject* Object) { Cycle->Doomed.Add(Object); });
                Cycle->NumPointers += std::ssize(Bucket.Objects);
            }
        }
    }
    // Garbage keeps nothing alive.
    std::ranges::for_each(Cycle->Scope, [this](const FHeap* Scoped) { Cycle->AddGarbage(*Scoped); });
    Cycle->VisitRoots(Heap);
    Cycle->VisitRoots(Transient);
}

/// It leaves the thread's heap alone, which by now may be another thread's.
void FCollector::End()
{
    if (Cycle != nullptr && Cycle->Scope.size() > 1)
    {
        Heap.Neighbours->Collecting = nullptr;
    }
    // One that was cut short has to be made up for.
    bTraceWanted |= Cycle != nullptr && Cycle->Number > LastTraceDone;
    Heap.bBeingTraced = false;
    Cycle.reset();
}

void FCollector::Work(FHeap& Transient, FWorkBudget Budget, IHeapOwner* Owner)
{
    const FWorkBudget Whole = Budget;
    while (Cycle != nullptr && Budget > 0)
    {
        Trace(Budget);
        if (!Cycle->Sources.empty())
        {
            ScanSources(Budget);
        }
        else if (Cycle->Spared.empty() && Cycle->bTracing && !std::exchange(Cycle->bListed, true))
        {
            Cycle->ListUnreached();
        }
        else if (Cycle->Spared.empty())
        {
            // A long pause has a tick to itself.
            const FWorkBudget Cost = ScanCost * static_cast<FWorkBudget>(Heap.NumObjects + Transient.NumObjects);
            if ((Cost > Budget && Whole - Budget > StepBudget / 10) || (Owner != nullptr && !Owner->IsReadyToCollect()))
            {
                return;
            }
            Pause(Transient, Budget);
            Budget -= Cost;
        }
    }
    Heap.Sweeper.Step(Budget, Owner);
    Transient.Sweeper.Step(Budget, nullptr);
}

void FCollector::Trace(FWorkBudget& Budget)
{
    constexpr size_t Lead = 8;
    FCycle& Keep = *Cycle;
    for (FHeap* Scoped : Keep.Scope)
    {
        std::ranges::for_each(std::exchange(Scoped->NewOuters, {}), std::ref(Keep));
    }
    for (Budget -= Keep.TakePointerCost(); Budget > 0 && !Keep.Spared.empty();)
    {
        Prefetch(Keep.Spared[std::min(Lead, Keep.Spared.size() - 1)], sizeof(UObject) + 64);
        UObject& Object = *Keep.Spared.front();
        Keep.Spared.pop_front();
        if (IsValid(&Object))
        {
            Keep(Object.GetOuter());
            VisitPointers(*FHeap::Of(Object)->GetBucket(Object).Sites, &Object, Keep);
        }
        Budget -= TraceCost + Keep.TakePointerCost();
    }
}

void FCollector::ScanSources(FWorkBudget& Budget)
{
    constexpr size_t ObjectsPerBatch = 4096;
    auto& [Bucket, Left] = Cycle->Sources.back();
    const FPointerSites Sites = Cycle->Collectable.Select(*Bucket->Sites);
    // An object whose constructor threw may have left the list.
    Left = Sites.empty() ? 0 : std::min(Left, Bucket->Objects.size());
    const size_t Count = std::min(Left, ObjectsPerBatch);
    Left -= Count;
    ScanObjects(std::span(Bucket->Objects).subspan(Left, Count), Sites, Cycle->Doomed, *Cycle);
    Budget -= ScanCost * static_cast<FWorkBudget>(Count) + Cycle->TakePointerCost();
    if (Left == 0)
    {
        Cycle->Sources.pop_back();
    }
}

void FCollector::Pause(FHeap& Transient, FWorkBudget& Budget)
{
    FCycle& Keep = *Cycle;
    std::ranges::for_each(Keep.Scope, [&](const FHeap* Scoped) { Keep.AddGarbage(*Scoped); });

    std::vector<FHeap*> Sources = {&Heap};
    std::unique_lock Lock(Heap.Neighbours->Mutex, std::defer_lock);
    if (!Keep.Unreached[1].empty() || (Keep.Scope.size() > 1 && !Transient.Garbage.empty()))
    {
        Lock.lock();
        // Since this collection began, a world has come or gone that may point at them and cannot be asked.
        if (Heap.Neighbours->NumNew > 0 || Heap.Neighbours->bOneMovedAway)
        {
            return End();
        }
        Sources = Heap.Neighbours->Heaps;
    }
    Sources.push_back(&Transient);
    for (FHeap* Source : Keep.Targets.IsEmpty() ? std::vector<FHeap*>() : Sources)
    {
        Keep.VisitRoots(*Source);
        for (const FBucket& Bucket : Source->Buckets)
        {
            ScanObjects(Bucket.Objects, Keep.Targets.Select(*Bucket.Sites), Keep.Doomed, Keep);
        }
    }

    // If play has hidden much from the trace, that goes on for now, and there will be another pause.
    Keep.TakePointerCost();
    FWorkBudget Allowance = std::max(Budget, StepBudget) / 2;
    Trace(Allowance);
    if (Keep.Spared.empty())
    {
        for (size_t Index = 0; Index < Keep.Scope.size(); ++Index)
        {
            Condemn(*Keep.Scope[Index], std::move(Keep.Unreached[Index]));
        }
        LastTraceDone = std::max(LastTraceDone, Keep.Number);
        SecondsUntilPurge = PurgeIntervalSeconds;
        End();
    }
}

void FCollector::Condemn(FHeap& Scoped, std::vector<UObject*> Unreached)
{
    std::erase_if(Unreached, [this](const UObject* Object) { return !Cycle->IsUnreached(Object); });
    // At once, or a weak pointer could bring one back.
    for (size_t Index = 0; Index < Unreached.size(); ++Index)
    {
        PrefetchLine<2>(&Unreached[std::min(Index + ScanLead, Unreached.size() - 1)]->bGarbagePrivate);
        Unreached[Index]->bGarbagePrivate = true;
    }
    Unreached.insert(Unreached.end(), Scoped.Garbage.begin(), Scoped.Garbage.end());
    Scoped.Garbage.clear();
    std::ranges::for_each(Scoped.Buckets, [](FBucket& Bucket) { Bucket.bHoldsGarbage = false; });
    Scoped.Sweeper.Begin(std::move(Unreached));
}
}
