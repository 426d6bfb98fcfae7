#include "Heap.h"

#include <Troupe/Object/Class.h>

namespace Troupe::Internal
{
namespace
{
/// Holds the objects that were made without an outer. A plain pointer, so that it can be read while the thread ends.
thread_local UObject* ThreadRoot = nullptr;

struct FThreadRootOwner
{
    ~FThreadRootOwner() { FObjects::DeleteRoot(std::exchange(ThreadRoot, nullptr)); }
};

/// Nulls the pointers to an ending heap's objects, in it and in the objects without an outer.
void ClearPointersInto(FHeap& Ending)
{
    FObjectSet Objects;
    for (const FBucket& Bucket : Ending.Buckets)
    {
        std::ranges::for_each(Bucket.Objects, [&](const UObject* Object) { Objects.Add(Object); });
    }
    const auto Keep = [&](const UObject* Target) { return !Objects.Contains(Target); };
    TKeeper Keeper(Keep);
    Ending.ShowReferencers(Keeper);
    if (ThreadRoot == nullptr)
    {
        return;
    }
    FHeap::Of(*ThreadRoot)->ShowReferencers(Keeper);
    for (const FBucket& Bucket : FHeap::Of(*ThreadRoot)->Buckets)
    {
        std::ranges::for_each(Bucket.Objects, [&](UObject* Object) { VisitPointers(*Bucket.Sites, Object, Keep); });
    }
}

void PrepareTree(UObject& Object)
{
    // By index, because BeginDestroy may make more.
    for (int32 Index = 0; Index < FObjects::GetInners(Object).Num(); ++Index)
    {
        PrepareTree(*FObjects::GetInners(Object)[Index]);
    }
    FSweeper::Prepare(Object);
}
}

UObject& FObjects::GetThreadRoot()
{
    if (ThreadRoot == nullptr)
    {
        thread_local const FThreadRootOwner Owner;
        auto Heap = std::make_unique<FHeap>();
        Heap->Neighbours = std::make_shared<FNeighbours>();
        ThreadRoot = MakeRoot(*UObject::StaticClass(), "Transient", std::move(Heap));
    }
    return *ThreadRoot;
}

void FObjects::MarkAsGarbage(UObject& Object)
{
    if (std::exchange(Object.bGarbagePrivate, true))
    {
        return;
    }
    if (Object.HeapPrivate != nullptr)
    {
        Object.HeapPrivate->NoteGarbage(Object);
    }
    for (UObject* Inner : Object.InnersPrivate)
    {
        MarkAsGarbage(*Inner);
    }
}

void FObjects::CollectGarbage(UObject& Root, IHeapOwner* Owner)
{
    Root.HeapPrivate->Collector.CollectNow(Owner);
}

void FObjects::CollectSomeGarbage(UObject& Root, double TimeSeconds, IHeapOwner& Owner)
{
    Root.HeapPrivate->Collector.Step(TimeSeconds, Owner);
}

void FObjects::RequestCollection(UObject& Root)
{
    Root.HeapPrivate->Collector.bTraceWanted = true;
}

uint64 FObjects::GetNextTrace(const UObject& Root)
{
    return Root.HeapPrivate->Collector.LastTraceBegun + 1;
}

bool FObjects::IsTraceDone(const UObject& Root, uint64 Trace)
{
    return Root.HeapPrivate->Collector.LastTraceDone >= Trace;
}

void FObjects::DeleteRoot(UObject* Root)
{
    const std::unique_ptr<FHeap> Heap(Root->HeapPrivate);
    if (Heap != nullptr)
    {
        Heap->Leave();
        Heap->Sweeper.FinishIfBegun();
        MarkAsGarbage(*Root);
        ClearPointersInto(*Heap);
        PrepareTree(*Root);
        Heap->Root = nullptr;
    }
    Delete(Root);
}
}

UObject* GetTransientPackage()
{
    return &Troupe::Internal::FObjects::GetThreadRoot();
}

void UObject::AddToRoot()
{
    if (!std::exchange(bRootedPrivate, true) && HeapPrivate != nullptr)
    {
        HeapPrivate->Rooted.Add(this);
    }
}

void UObject::RemoveFromRoot()
{
    if (std::exchange(bRootedPrivate, false) && HeapPrivate != nullptr)
    {
        HeapPrivate->Rooted.Remove(this);
    }
}
