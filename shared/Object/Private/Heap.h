#pragma once

#include "Collector.h"
#include "PointerSites.h"
#include "Sweeper.h"

#include <Troupe/Object/GCObject.h>

#include <absl/container/btree_map.h>
#include <absl/container/flat_hash_map.h>

#include <atomic>
#include <deque>
#include <mutex>

namespace Troupe::Internal
{
/// A heap's objects of one class, oldest first.
struct FBucket
{
    const UClass* Class = nullptr;
    /// Do they last until they are destroyed, as actors do?
    bool bKept = false;
    const FPointerSites* Sites = nullptr;
    std::vector<UObject*> Objects;
    bool bHoldsGarbage = false;
};

/// The heaps that may point at one thread's objects without an outer: those last collected there, or else made there.
struct FNeighbours
{
    /// A world leaves from the thread that it has moved to.
    std::mutex Mutex;
    std::vector<FHeap*> Heaps;
    std::atomic<size_t> Num = 0;
    /// Of those never collected. Such a one may be running on another thread already, so it cannot be looked at.
    std::atomic<size_t> NumNew = 0;
    std::atomic<bool> bOneMovedAway = false;
    /// The one whose collection takes in the objects without an outer.
    std::atomic<const FHeap*> Collecting = nullptr;
};

/// All the objects under one root: a world's, or those that a thread made without an outer.
class FHeap
{
public:
    ~FHeap();

    /// Null for a template.
    static FHeap* Of(const UObject& Object) { return Object.HeapPrivate; }

    /// Lists an object whose constructor has run.
    void Add(UObject& Object);
    /// Forgets an object in all but the lists that a sweep has taken it from.
    void Forget(UObject& Object);
    /// Takes it from those too, which is slow.
    void Remove(UObject& Object);
    void NoteGarbage(UObject& Object);
    UObject* FindByName(const UObject& Outer, const FName& Name);

    FBucket& GetBucket(const UObject& Object);
    void ShowReferencers(FReferenceCollector& Keeper);
    /// Is it time to look for objects that nothing keeps?
    bool IsTraceDue() const;

    void Join(std::shared_ptr<FNeighbours> InNeighbours, bool bInNew);
    void Leave();

    /// Null while it ends, when the lists are not kept up any more.
    UObject* Root = nullptr;
    std::deque<FBucket> Buckets;
    /// Marked since the last collection.
    std::vector<UObject*> Garbage;
    TSet<UObject*> Rooted;
    TSet<FGCObject*> Referencers;
    /// The outers of objects made while it is being traced. Nothing else tells of those links.
    std::vector<UObject*> NewOuters;
    bool bBeingTraced = false;

    size_t NumObjects = 0;
    size_t NumCollectable = 0;
    size_t MadeSinceTrace = 0;
    size_t MadeSinceStep = 0;
    double SecondsSinceTrace = 0;

    std::shared_ptr<FNeighbours> Neighbours;
    bool bNew = false;
    FCollector Collector{*this};
    FSweeper Sweeper{*this};

private:
    static std::pair<const UObject*, uint32> GetNameKey(const UObject& Object);

    absl::flat_hash_map<std::pair<const UClass*, bool>, FBucket*> BucketsByClass;
    /// By outer and hash. Only for outers with many inners, from the first time that one is looked for.
    absl::btree_multimap<std::pair<const UObject*, uint32>, UObject*> Names;
};

/// A function as an FReferenceCollector.
template <class F>
class TKeeper final : public FReferenceCollector
{
public:
    explicit TKeeper(F& InFunction) : Function(InFunction) {}

private:
    bool Keep(const UObject* Object) override { return Object == nullptr || Function(const_cast<UObject*>(Object)); }

    F& Function;
};
}
