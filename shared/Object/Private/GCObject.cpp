#include <Troupe/Object/GCObject.h>

#include "Heap.h"

using namespace Troupe::Internal;

FGCObject::FGCObject(const UObject* WorldContext)
{
    const UObject* Context = WorldContext != nullptr ? WorldContext : FObjects::GetObjectUnderConstruction();
    HeapPrivate = FHeap::Of(Context != nullptr ? *Context : FObjects::GetThreadRoot());
    if (HeapPrivate != nullptr)
    {
        HeapPrivate->Referencers.Add(this);
    }
}

FGCObject::FGCObject(const FGCObject& Other) : HeapPrivate(Other.HeapPrivate)
{
    if (HeapPrivate != nullptr)
    {
        HeapPrivate->Referencers.Add(this);
    }
}

FGCObject::~FGCObject()
{
    if (HeapPrivate != nullptr)
    {
        HeapPrivate->Referencers.Remove(this);
    }
}
