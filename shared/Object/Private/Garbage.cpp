#include <Troupe/Internal/Objects.h>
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

bool ClearMembers(const UStruct& Struct, void* Owner);

/// Returns whether it nulled anything.
bool ClearValue(const FType& Type, void* Value)
{
    if (Type.Kind == ETypeKind::Object)
    {
        const UObject* Target = Type.GetObject(Value);
        const bool bGarbage = Target != nullptr && !IsValid(Target);
        if (bGarbage)
        {
            Type.SetObject(Value, nullptr);
        }
        return bGarbage;
    }
    if (Type.Kind == ETypeKind::Struct)
    {
        return ClearMembers(*Type.Struct, Value);
    }

    const FType& Element = Type.GetElement();
    bool bCleared = false;
    for (int32 Index = 0; Element.bMayHoldObjects && Index < Type.Num(Value); ++Index)
    {
        bCleared |= ClearValue(Element, static_cast<char*>(Type.GetData(Value)) + Index * Element.Size);
    }
    if (bCleared)
    {
        Type.Reindex(Value);
    }
    return bCleared;
}

bool ClearMembers(const UStruct& Struct, void* Owner)
{
    bool bCleared = false;
    for (const FProperty& Property : Struct.GetProperties())
    {
        if (const FType& Type = *Property.GetSpec().Type; Type.bMayHoldObjects)
        {
            bCleared |= ClearValue(Type, Property.ContainerPtrToValuePtr(Owner));
        }
    }
    return bCleared;
}
}

UObject& FObjects::GetThreadRoot()
{
    if (ThreadRoot == nullptr)
    {
        thread_local const FThreadRootOwner Owner;
        ThreadRoot = Make(*UObject::StaticClass(), nullptr, "Transient");
    }
    return *ThreadRoot;
}

void FObjects::MarkAsGarbage(UObject& Object)
{
    Object.bGarbagePrivate = true;
    for (UObject* Inner : Object.InnersPrivate)
    {
        MarkAsGarbage(*Inner);
    }
    for (UObject* Outer = Object.GetOuter(); Outer != nullptr; Outer = Outer->GetOuter())
    {
        Outer->bHoldsGarbagePrivate = true;
    }
}

void FObjects::ClearReferencesToGarbage(UObject& Object)
{
    ClearMembers(*Object.GetClass(), &Object);
    for (UObject* Inner : Object.InnersPrivate)
    {
        ClearReferencesToGarbage(*Inner);
    }
}

void FObjects::TakeGarbage(UObject& Object, TArray<UObject*>& OutGarbage)
{
    if (!std::exchange(Object.bHoldsGarbagePrivate, false))
    {
        return;
    }
    for (UObject* Inner : Object.InnersPrivate)
    {
        if (IsValid(Inner))
        {
            TakeGarbage(*Inner, OutGarbage);
        }
        else
        {
            OutGarbage.Add(Inner);
        }
    }
    Object.InnersPrivate.RemoveAll([](const UObject* Inner) { return !IsValid(Inner); });
}

void FObjects::CollectGarbage(UObject& Root)
{
    TArray<UObject*> Garbage;
    TakeGarbage(Root, Garbage);
    if (Garbage.IsEmpty())
    {
        return;
    }
    ClearReferencesToGarbage(Root);
    if (ThreadRoot != nullptr)
    {
        ClearReferencesToGarbage(*ThreadRoot);
    }
    for (UObject* Object : Garbage)
    {
        Delete(Object);
    }
}

void FObjects::DeleteRoot(UObject* Root)
{
    MarkAsGarbage(*Root);
    if (ThreadRoot != nullptr)
    {
        ClearReferencesToGarbage(*ThreadRoot);
    }
    Delete(Root);
}
}
