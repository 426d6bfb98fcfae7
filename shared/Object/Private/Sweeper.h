#pragma once

#include <Troupe/Internal/Objects.h>

#include <optional>

namespace Troupe::Internal
{
/// What is left of a tick's share of the work, in nanoseconds as a machine with slow memory would take them. It goes
/// by estimates and not by a clock, so that a run repeats exactly.
using FWorkBudget = int64;

/// Frees objects that nothing points at any more, a few at a time.
class FSweeper
{
public:
    explicit FSweeper(FHeap& InHeap) : Heap(InHeap) {}

    bool IsIdle() const { return Dead.empty() && Trees.empty(); }
    /// They are invalid, and with each come all its inners.
    void Begin(std::vector<UObject*> InDead);
    /// `Owner` may be null.
    void Step(FWorkBudget& Budget, IHeapOwner* Owner);
    /// For a heap that ends. What is still listed goes with the rest.
    void FinishIfBegun();

    /// Nulls its pointers, and calls BeginDestroy.
    static void Prepare(UObject& Object);

private:
    void Unlist(FWorkBudget& Budget, IHeapOwner* Owner);
    void Unlink(FWorkBudget& Budget);
    void Free(FWorkBudget& Budget);

    FHeap& Heap;
    std::vector<UObject*> Dead;
    bool bUnlisted = false;
    size_t Unlinked = 0;
    /// These two go before the first object is freed, and another can take its address.
    std::optional<FObjectSet> DeadSet;
    std::optional<FObjectSet> TidiedOuters;
    /// Dead objects that no outer lists any more.
    std::vector<UObject*> Trees;
};
}
