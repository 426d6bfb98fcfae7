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

/// Visits the pointers of the objects that are not doomed, with memory fetched well ahead.
template <class F>
void ScanObjects(std::span<UObject* const> Objects, const FPointerSites& Sites, const FObjectSet& Doomed, F& Keep)
{
    constexpr size_t Lead = 16;
    std::vector<ptrdiff_t> Offsets;
    std::vector<ptrdiff_t> Containers;
    for (const FPointerSite& Site : Sites)
    {
        Offsets.push_back(Site.Offset);
        if (Site.Element != nullptr)
        {
            // A container begins with a pointer to its first element, and one to its end.
            Offsets.push_back(Site.Offset + static_cast<ptrdiff_t>(sizeof(void*)));
            Containers.push_back(Site.Offset);
        }
    }
    const auto GetAhead = [&](size_t Index, size_t Distance)
    { return reinterpret_cast<const char*>(Objects[std::min(Index + Distance, Objects.size() - 1)]); };

    for (size_t Index = 0; Index < Objects.size() && !Sites.empty(); ++Index)
    {
        for (const char* Far = GetAhead(Index, 2 * Lead); const ptrdiff_t Offset : Offsets)
        {
            PrefetchLine<2>(Far + Offset);
        }
        for (const char* Near = GetAhead(Index, Lead); const ptrdiff_t Offset : Containers)
        {
            const void* Elements = LoadPointer(Near + Offset);
            PrefetchLine<2>(Elements != nullptr ? Elements : Near + Offset);
        }
        if (!Doomed.Contains(Objects[Index]))
        {
            VisitPointers(Sites, Objects[Index], Keep);
        }
    }
}
}

/// One collection. No object of the heaps in its scope is freed while it lasts.
struct FCollector::FCycle
{
    /// What is done with every pointer. Returns false if it has to become null.
    bool operator()(UObject* Target)
    {
        ++NumPointers;
        if (!Doomed.Contains(Target))
        {
            return true;
        }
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
    }

    std::vector<UObject*> ListDoomed(const FHeap& Scoped, FTargetClasses& OutClasses) const
    {
        std::vector<UObject*> Objects;
        for (const FBucket& Bucket : Scoped.Buckets)
        {
            const size_t Before = Objects.size();
            if (Bucket.bHoldsGarbage || (bTracing && !Bucket.bKept))
            {
                std::ranges::copy_if(Bucket.Objects, std::back_inserter(Objects),
                                     [this](const UObject* Object) { return Doomed.Contains(Object); });
            }
            OutClasses.Add(Objects.size() > Before ? Bucket.Class : nullptr);
        }
        return Objects;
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
    if (bWithTransient || Heap.Neighbours->NumNew > 0)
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
    constexpr size_t ObjectsPerBatch = 1024;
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
    FTargetClasses Targets;
    std::array<std::vector<UObject*>, 2> Candidates;
    for (size_t Index = 0; Index < Keep.Scope.size(); ++Index)
    {
        Keep.AddGarbage(*Keep.Scope[Index]);
        Candidates[Index] = Keep.ListDoomed(*Keep.Scope[Index], Targets);
    }

    std::vector<FHeap*> Sources = {&Heap};
    std::unique_lock Lock(Heap.Neighbours->Mutex, std::defer_lock);
    if (!Candidates[1].empty())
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
    for (FHeap* Source : Targets.IsEmpty() ? std::vector<FHeap*>() : Sources)
    {
        Keep.VisitRoots(*Source);
        for (const FBucket& Bucket : Source->Buckets)
        {
            ScanObjects(Bucket.Objects, Targets.Select(*Bucket.Sites), Keep.Doomed, Keep);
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
            Condemn(*Keep.Scope[Index], std::move(Candidates[Index]));
        }
        LastTraceDone = std::max(LastTraceDone, Keep.Number);
        SecondsUntilPurge = PurgeIntervalSeconds;
        End();
    }
}

void FCollector::Condemn(FHeap& Scoped, std::vector<UObject*> Candidates)
{
    constexpr size_t Lead = 32;
    std::erase_if(Candidates, [this](const UObject* Object) { return !Cycle->Doomed.Contains(Object); });
    // At once, or a weak pointer could bring one back.
    for (size_t Index = 0; Cycle->bTracing && Index < Candidates.size(); ++Index)
    {
        PrefetchLine(&Candidates[std::min(Index + Lead, Candidates.size() - 1)]->bGarbagePrivate);
        Candidates[Index]->bGarbagePrivate = true;
    }
    Scoped.Garbage.clear();
    std::ranges::for_each(Scoped.Buckets, [](FBucket& Bucket) { Bucket.bHoldsGarbage = false; });
    Scoped.Sweeper.Begin(std::move(Candidates));
}
}
