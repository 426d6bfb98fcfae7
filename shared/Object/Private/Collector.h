#pragma once

#include "Sweeper.h"

namespace Troupe::Internal
{
struct FBucket;

/// Decides which of a heap's objects end.
///
/// Game code writes plain pointers and tells nobody, so only a look at all of them at one moment can prove that none
/// leads to an object. That look, the *pause*, is all that cannot be spread over ticks. It is kept short: it reads only
/// the pointers whose type could lead to a doomed object, in an order that is known beforehand, and follows none.
///
/// Tracing comes first and takes as many ticks as it needs. It starts with every collectable object doomed, and spares
/// those that it reaches. Play goes on meanwhile and may hide one from it, which the pause then finds and spares.
class FCollector
{
public:
    explicit FCollector(FHeap& InHeap);
    ~FCollector();

    void Step(double TimeSeconds, IHeapOwner& Owner);
    /// All at once, tracing included. `Owner` may be null.
    void CollectNow(IHeapOwner* Owner);

    bool bTraceWanted = false;
    /// These count only the traces that left out nothing that could be taken in.
    uint64 LastTraceBegun = 0;
    uint64 LastTraceDone = 0;

private:
    struct FCycle;

    /// Moves the heap to the calling thread, and returns that thread's own.
    FHeap& Settle();
    bool CanTakeIn(const FHeap& Transient) const;
    void Begin(FHeap& Transient, bool bTrace, bool bWithTransient);
    void End();
    void Work(FHeap& Transient, FWorkBudget Budget, IHeapOwner* Owner);

    void Trace(FWorkBudget& Budget);
    void ScanSources(FWorkBudget& Budget);
    void Pause(FHeap& Transient, FWorkBudget& Budget);
    void Condemn(FHeap& Scoped, std::vector<UObject*> Unreached);

    FHeap& Heap;
    /// Null between collections.
    std::unique_ptr<FCycle> Cycle;
    double LastStepSeconds = 0;
    double SecondsUntilPurge = 0;
    size_t MadeBeforeLastStep = 0;
};
}
