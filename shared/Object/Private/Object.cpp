#include <Troupe/Object/Object.h>

#include "Defaults.h"
#include "Heap.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/ClassScript.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Objects.h>
#include <Troupe/Internal/Registry.h>

#include <cstring>
#include <new>

using namespace Troupe;
using namespace Troupe::Internal;

namespace
{
const FClassRegistration ObjectRegistration(&UObject::StaticClass);

std::align_val_t GetAlignment(const UClass& Class)
{
    return std::align_val_t{std::max(Class.GetSpec().Alignment, alignof(std::max_align_t))};
}

void Free(void* Memory, const UClass& Class, FExtras* Extras)
{
    if (Extras != nullptr)
    {
        std::destroy_at(Extras);
    }
    ::operator delete(Memory, GetAlignment(Class));
}

/// What a class that was derived at run time has in place of a constructor.
void ConstructAdditions(UObject& Object)
{
    const UClass& Class = *Object.GetClass();
    for (const FProperty& Property : Class.GetProperties())
    {
        // Makes the value now, and not on whichever thread first reads it.
        Property.ContainerPtrToValuePtr(&Object);
    }
    if (const FClassScript* Script = Class.GetSpec().Script.get())
    {
        Script->Construct(Object);
    }
}
}

UClass* UObject::StaticClass()
{
    static UClass* const Class = KeepClass({.Name = "UObject",
                                            .Size = sizeof(UObject),
                                            .Alignment = alignof(UObject),
                                            .Construct = [](void* Memory) { return new (Memory) UObject; }});
    return Class;
}

UObject::UObject()
{
    FObjectInitializer* Birth = FObjectInitializer::Find();
    if (Birth == nullptr || Birth->Object != nullptr)
    {
        throw FError("a UObject must be made by NewObject, SpawnActor or CreateDefaultSubobject");
    }
    Birth->Object = this;
    ClassPrivate = Birth->Class;
    OuterPrivate = Birth->Outer;
    NamePrivate = Birth->Name;
    HeapPrivate = Birth->Heap;
    bTemplatePrivate = HeapPrivate == nullptr;
    if (HeapPrivate != nullptr && OuterPrivate == nullptr)
    {
        HeapPrivate->Root = this;
    }
}

UObject::~UObject()
{
    FObjects::Abandon(*this);
}

UWorld* UObject::GetWorld() const
{
    return OuterPrivate != nullptr ? OuterPrivate->GetWorld() : nullptr;
}

bool UObject::IsA(const UClass* Class) const
{
    return ClassPrivate->IsChildOf(Class);
}

void UObject::MarkAsGarbage()
{
    FObjects::MarkAsGarbage(*this);
}

void UObject::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& /*OutLifetimeProps*/) const {}

namespace Troupe::Internal
{
UObject* FObjects::Make(const UClass& Class, UObject* Outer, const FName& Name, bool bEvenIfAbstract)
{
    if (Class.GetSpec().Construct == nullptr || (Class.HasAnyClassFlags(EClassFlags::Abstract) && !bEvenIfAbstract))
    {
        throw FError(Class.GetSpec().Name + " is abstract, so no object of it can be made");
    }
    if (Outer == nullptr)
    {
        auto Heap = bEvenIfAbstract ? nullptr : std::make_unique<FHeap>();
        if (Heap != nullptr)
        {
            Heap->Join(GetThreadRoot().HeapPrivate->Neighbours, true);
        }
        return MakeRoot(Class, Name, std::move(Heap));
    }

    UObject* Object = Construct(Class, Outer, Name, Outer->HeapPrivate);
    Outer->InnersPrivate.Add(Object);
    if (!IsValid(Outer))
    {
        MarkAsGarbage(*Object);
    }
    // The collector does not look into a class default object, which may be about to point at it.
    if (const UObject* Maker = GetObjectUnderConstruction();
        Maker != nullptr && Maker->IsTemplate() && !Object->IsTemplate())
    {
        Object->AddToRoot();
    }
    Initialize(*Object);
    return Object;
}

UObject* FObjects::MakeRoot(const UClass& Class, const FName& Name, std::unique_ptr<FHeap> Heap)
{
    TRoot<UObject> Root(Construct(Class, nullptr, Name, Heap.get()));
    Root->HeapPrivate = Heap.release();
    Initialize(*Root);
    return Root.release();
}

UObject* FObjects::Construct(const UClass& Class, UObject* Outer, const FName& Name, FHeap* Heap)
{
    const FClassSpec& Spec = Class.GetSpec();
    void* Memory = std::memset(::operator new(Spec.Size, GetAlignment(Class)), 0, Spec.Size);
    // First, so that a C++ constructor may reach the added properties through reflection.
    FExtras* Extras = Spec.ExtrasOffset != 0 ? new (static_cast<char*>(Memory) + Spec.ExtrasOffset) FExtras : nullptr;
    UObject* Object = nullptr;
    try
    {
        FObjectInitializer Initializer(const_cast<UClass*>(&Class), Outer, Name, Heap);
        Object = Spec.Construct(Memory);
    }
    catch (...)
    {
        Free(Memory, Class, Extras);
        throw;
    }
    if (Heap != nullptr && Heap->Root != nullptr)
    {
        Heap->Add(*Object);
    }
    return Object;
}

void FObjects::Initialize(UObject& Object)
{
    try
    {
        if (FindExtras(Object) != nullptr)
        {
            ConstructAdditions(Object);
        }
        ApplyClassDefaults(Object);
        Object.PostInitProperties();
    }
    catch (...)
    {
        MarkAsGarbage(Object);
        throw;
    }
}

const UObject* FObjects::GetObjectUnderConstruction()
{
    const FObjectInitializer* Initializer = FObjectInitializer::Find();
    return Initializer != nullptr ? Initializer->Object : nullptr;
}

void FObjects::Delete(UObject* Object)
{
    const UClass& Class = *Object->GetClass();
    void* Memory = dynamic_cast<void*>(Object);
    FExtras* Extras = FindExtras(*Object);
    Object->~UObject();
    Free(Memory, Class, Extras);
}

void FObjects::Abandon(UObject& Object)
{
    if (Object.HeapPrivate != nullptr && Object.HeapPrivate->Root != nullptr)
    {
        Object.HeapPrivate->Remove(Object);
    }
    if (Object.AnchorPrivate != nullptr)
    {
        Object.AnchorPrivate->Object = nullptr;
        ReleaseAnchor(Object.AnchorPrivate);
    }
    for (UObject* Inner : std::exchange(Object.InnersPrivate, {}))
    {
        Delete(Inner);
    }
}

UObject* NewObject(UObject* Outer, const UClass* Class, const UClass& Base, const FName& Name, bool bEvenIfAbstract)
{
    if (Class == nullptr || !Class->IsChildOf(&Base))
    {
        throw FError("cannot make a " + Base.GetSpec().Name + " from " +
                     (Class != nullptr ? Class->GetSpec().Name : "a null class"));
    }
    UObject& Home = Outer != nullptr ? *Outer : FObjects::GetThreadRoot();
    if (Name.IsNone())
    {
        return FObjects::Make(*Class, &Home, FObjects::MakeUniqueName(Class->GetSpec().Name.substr(1), Home),
                              bEvenIfAbstract);
    }
    // A save finds a subobject by its name. What lies directly in a root goes by an id, and may be very many.
    const bool bTaken = Home.GetOuter() != nullptr && FObjects::FindInner(Home, Name) != nullptr;
    return FObjects::Make(*Class, &Home, bTaken ? FObjects::MakeUniqueName(Name.View(), Home) : Name, bEvenIfAbstract);
}

FName FObjects::MakeUniqueName(std::string_view Stem, UObject& Outer)
{
    return FName(std::string(Stem) + "_" + std::to_string(Outer.NamesMadePrivate++));
}

UObject* FObjects::FindInner(const UObject& Outer, const FName& Name)
{
    constexpr int32 MaxSearched = 32;
    if (Outer.InnersPrivate.Num() > MaxSearched && Outer.HeapPrivate != nullptr && IsValid(&Outer))
    {
        return Outer.HeapPrivate->FindByName(Outer, Name);
    }
    UObject* const* Found = Outer.InnersPrivate.FindByPredicate(
        [&](const UObject* Inner) { return IsValid(Inner) && Inner->NamePrivate == Name; });
    return Found != nullptr ? *Found : nullptr;
}

UObject* FindObject(const UObject* Outer, const FString& Path)
{
    const UObject& Home = Outer != nullptr ? *Outer : FObjects::GetThreadRoot();
    UObject* Found = FObjects::FindInner(Home, Path);
    if (FString First, Rest; Found == nullptr && Path.Split(".", &First, &Rest))
    {
        const UObject* Inner = FObjects::FindInner(Home, First);
        return Inner != nullptr ? FindObject(Inner, Rest) : nullptr;
    }
    return Found;
}

void ThrowBadCast(const UObject* Object, const UClass& Wanted)
{
    throw FError(std::string("cannot cast ") + (Object != nullptr ? *Object->GetName() : "null") + " to " +
                 Wanted.GetSpec().Name);
}

void LogGameFault(const UObject& Object, std::string_view Function, const char* What)
{
    Log(ELogLevel::Error, Object.GetClass()->GetSpec().Name + "::" + std::string(Function) + " of " +
                              *Object.GetName() + " threw: " + What);
}
}
