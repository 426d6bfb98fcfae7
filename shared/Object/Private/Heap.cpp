#include "Heap.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Object/Class.h>
#include <Troupe/Object/ObjectIterator.h>

namespace Troupe::Internal
{
FHeap::~FHeap()
{
    Leave();
    for (FGCObject* Referencer : Referencers)
    {
        Referencer->HeapPrivate = nullptr;
    }
}

FBucket& FHeap::GetBucket(const UObject& Object)
{
    FBucket*& Bucket = BucketsByClass[{Object.GetClass(), Object.bKeptPrivate}];
    if (Bucket == nullptr)
    {
        Bucket = &Buckets.emplace_back(FBucket{Object.GetClass(), Object.bKeptPrivate, &GetPointerSites(Object)});
    }
    return *Bucket;
}

void FHeap::Add(UObject& Object)
{
    UObject* Outer = Object.GetOuter();
    Object.bKeptPrivate = Outer == nullptr || Root->IsKeeperOf(Object);
    GetBucket(Object).Objects.push_back(&Object);
    Object.bListedPrivate = true;
    ++NumObjects;
    ++MadeSinceStep;
    if (!Object.bKeptPrivate)
    {
        ++NumCollectable;
        ++MadeSinceTrace;
    }
    if (bBeingTraced && Outer != Root && (NewOuters.empty() || NewOuters.back() != Outer))
    {
        NewOuters.push_back(Outer);
    }
    if (Outer != nullptr && Outer->bInnersIndexedPrivate)
    {
        Names.emplace(GetNameKey(Object), &Object);
    }
    if (!IsValid(&Object))
    {
        NoteGarbage(Object);
    }
}

void FHeap::NoteGarbage(UObject& Object)
{
    if (Object.bListedPrivate)
    {
        Garbage.push_back(&Object);
        GetBucket(Object).bHoldsGarbage = true;
    }
}

void FHeap::Forget(UObject& Object)
{
    Object.RemoveFromRoot();
    if (!std::exchange(Object.bListedPrivate, false))
    {
        return;
    }
    --NumObjects;
    NumCollectable -= Object.bKeptPrivate ? 0 : 1;
    if (!Names.empty() && Object.GetOuter() != nullptr && Object.GetOuter()->bInnersIndexedPrivate)
    {
        const auto [First, Last] = Names.equal_range(GetNameKey(Object));
        // It is missing if a sweep took it from its outer before the index was made.
        if (const auto Found = std::find_if(First, Last, [&](const auto& Entry) { return Entry.second == &Object; });
            Found != Last)
        {
            Names.erase(Found);
        }
    }
}

void FHeap::Remove(UObject& Object)
{
    if (Object.bListedPrivate)
    {
        std::erase(GetBucket(Object).Objects, &Object);
        std::erase(Garbage, &Object);
    }
    Forget(Object);
}

std::pair<const UObject*, uint32> FHeap::GetNameKey(const UObject& Object)
{
    return {Object.GetOuter(), GetTypeHash(Object.NamePrivate)};
}

UObject* FHeap::FindByName(const UObject& Outer, const FName& Name)
{
    if (!std::exchange(Outer.bInnersIndexedPrivate, true))
    {
        for (UObject* Inner : Outer.InnersPrivate)
        {
            if (Inner->bListedPrivate)
            {
                Names.emplace(GetNameKey(*Inner), Inner);
            }
        }
    }
    const auto [First, Last] = Names.equal_range({&Outer, GetTypeHash(Name)});
    const auto Found = std::find_if(First, Last, [&](const auto& Entry)
                                    { return IsValid(Entry.second) && Entry.second->NamePrivate == Name; });
    return Found != Last ? Found->second : nullptr;
}

void FHeap::ShowReferencers(FReferenceCollector& Keeper)
{
    for (auto It = Referencers.CreateConstIterator(); It; ++It)
    {
        FGCObject& Referencer = **It;
        try
        {
            Referencer.AddReferencedObjects(Keeper);
        }
        catch (const std::exception& Error)
        {
            Log(ELogLevel::Error,
                ("AddReferencedObjects of " + Referencer.GetReferencerName() + " threw: " + Error.what()).View());
        }
    }
}

bool FHeap::IsTraceDue() const
{
    // A trace costs as much as the heap is large, so a larger one waits longer, or for more to be made.
    constexpr size_t FewestMade = 4096;
    const double Interval = std::clamp(static_cast<double>(NumObjects) / 2000, 5.0, 60.0);
    const bool bDue = SecondsSinceTrace >= Interval || MadeSinceTrace >= FewestMade + NumObjects / 8;
    return bDue && NumCollectable > 0;
}

void FHeap::Join(std::shared_ptr<FNeighbours> InNeighbours, bool bInNew)
{
    Neighbours = std::move(InNeighbours);
    const std::scoped_lock Lock(Neighbours->Mutex);
    Neighbours->Heaps.push_back(this);
    bNew = bInNew;
    ++Neighbours->Num;
    Neighbours->NumNew += bNew ? 1 : 0;
}

void FHeap::Leave()
{
    if (const std::shared_ptr<FNeighbours> Left = std::exchange(Neighbours, nullptr))
    {
        const std::scoped_lock Lock(Left->Mutex);
        Left->Num -= std::erase(Left->Heaps, this);
        Left->NumNew -= bNew ? 1 : 0;
        const FHeap* Self = this;
        Left->Collecting.compare_exchange_strong(Self, nullptr);
    }
}

TArray<UObject*> GetObjectsOfClass(const UClass& Class, const UObject* WorldContext)
{
    TArray<UObject*> Objects;
    const auto AddFrom = [&](const FHeap* Heap, const UObject* Hidden = nullptr)
    {
        for (const FBucket& Bucket : Heap->Buckets)
        {
            if (Bucket.Class->IsChildOf(&Class) && !Bucket.Objects.empty() && Bucket.Objects[0] != Hidden)
            {
                Objects.Append({Bucket.Objects.data(), static_cast<int32>(Bucket.Objects.size())});
            }
        }
    };
    const FHeap* Transient = FHeap::Of(FObjects::GetThreadRoot());
    if (WorldContext == nullptr)
    {
        const std::scoped_lock Lock(Transient->Neighbours->Mutex);
        std::ranges::for_each(Transient->Neighbours->Heaps, AddFrom);
    }
    else if (const FHeap* Heap = FHeap::Of(*WorldContext); Heap != nullptr && Heap != Transient)
    {
        AddFrom(Heap);
    }
    AddFrom(Transient, Transient->Root);
    return Objects;
}
}
