#include "Sweeper.h"

#include "Heap.h"

#include <Troupe/Internal/Prefetch.h>

namespace Troupe::Internal
{
namespace
{
constexpr FWorkBudget ListEntryCost = 3;
constexpr FWorkBudget UnlinkCost = 300;
constexpr FWorkBudget TidyCost = 400;
constexpr FWorkBudget FreeCost = 1000;

/// glibc puts off merging small freed blocks until a large one is asked for. Left for a whole sweep, that would take
/// some later tick many milliseconds.
void SettleAllocator()
{
    void* volatile Block = ::operator new(4096);
    ::operator delete(Block);
}
}

void FSweeper::Begin(std::vector<UObject*> InDead)
{
    Dead = std::move(InDead);
    bUnlisted = false;
}

void FSweeper::FinishIfBegun()
{
    FWorkBudget Budget = bUnlisted ? INT64_MAX : 0;
    Step(Budget, nullptr);
}

void FSweeper::Step(FWorkBudget& Budget, IHeapOwner* Owner)
{
    if (IsIdle())
    {
        return;
    }
    while (Budget > 0 && !IsIdle())
    {
        if (!std::exchange(bUnlisted, true))
        {
            Unlist(Budget, Owner);
        }
        else
        {
            Dead.empty() ? Free(Budget) : Unlink(Budget);
        }
    }
    SettleAllocator();
}

void FSweeper::Unlist(FWorkBudget& Budget, IHeapOwner* Owner)
{
    DeadSet.emplace();
    TidiedOuters.emplace();
    std::ranges::for_each(Dead, [this](const UObject* Object) { DeadSet->Add(Object); });
    for (FBucket& Bucket : Heap.Buckets)
    {
        std::erase_if(Bucket.Objects, [this](const UObject* Object) { return DeadSet->Contains(Object); });
    }
    if (Owner != nullptr)
    {
        Owner->ForgetGarbage(*DeadSet);
    }
    Budget -= 3 * ListEntryCost * static_cast<FWorkBudget>(Heap.NumObjects);
}

void FSweeper::Unlink(FWorkBudget& Budget)
{
    constexpr size_t Lead = 8;
    Prefetch(Dead[std::min(Unlinked + Lead, Dead.size() - 1)], 3 * sizeof(UObject));
    UObject& Object = *Dead[Unlinked++];
    Heap.Forget(Object);
    Budget -= UnlinkCost;

    if (UObject* Outer = Object.GetOuter(); !DeadSet->Contains(Outer))
    {
        Trees.push_back(&Object);
        if (!TidiedOuters->Contains(Outer))
        {
            TidiedOuters->Add(Outer);
            Budget -= TidyCost + ListEntryCost * Outer->InnersPrivate.Num();
            Outer->InnersPrivate.RemoveAll([this](const UObject* Inner) { return DeadSet->Contains(Inner); });
        }
    }
    // Before any is freed, or it could find its components gone, or its outer pointing at what is.
    Prepare(Object);
    if (Unlinked == Dead.size())
    {
        Dead = std::vector<UObject*>();
        Unlinked = 0;
        DeadSet.reset();
        TidiedOuters.reset();
    }
}

/// Inners go first, so that any object can use its outer to the last.
void FSweeper::Free(FWorkBudget& Budget)
{
    constexpr size_t Lead = 4;
    Prefetch(Trees[Trees.size() - std::min(Lead, Trees.size())], 3 * sizeof(UObject));
    UObject* Object = Trees.back();
    if (!Object->InnersPrivate.IsEmpty())
    {
        return Trees.push_back(Object->InnersPrivate.Pop());
    }
    Trees.pop_back();
    // One that is still listed was made by a BeginDestroy, and has not had its own.
    if (Object->bListedPrivate)
    {
        Prepare(*Object);
    }
    FObjects::Delete(Object);
    Budget -= FreeCost;
}

void FSweeper::Prepare(UObject& Object)
{
    const auto KeepNone = [](const UObject* /*Target*/) { return false; };
    VisitPointers(*FHeap::Of(Object)->GetBucket(Object).Sites, &Object, KeepNone);
    RunGameCode(Object, "BeginDestroy", [&] { Object.BeginDestroy(); });
}
}
