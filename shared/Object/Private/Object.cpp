#include <Troupe/Object/Object.h>

#include "Defaults.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Objects.h>
#include <Troupe/Internal/Registry.h>

#include <cstring>
#include <new>

using namespace Troupe;
using namespace Troupe::Internal;

namespace
{
/// Hands the UObject constructor what it cannot be given as arguments, so that a game's constructor takes none.
struct FBirth
{
    UClass* Class;
    UObject* Outer;
    const FName& Name;
    bool bTemplate;
};

thread_local const FBirth* NextBirth = nullptr;

const FClassRegistration ObjectRegistration(&UObject::StaticClass);

std::align_val_t GetAlignment(const UClass& Class)
{
    return std::align_val_t{std::max(Class.GetSpec().Alignment, alignof(std::max_align_t))};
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
    const FBirth* Birth = std::exchange(NextBirth, nullptr);
    if (Birth == nullptr)
    {
        throw FError("a UObject must be made by NewObject, SpawnActor or CreateDefaultSubobject");
    }
    ClassPrivate = Birth->Class;
    OuterPrivate = Birth->Outer;
    NamePrivate = Birth->Name;
    bTemplatePrivate = Birth->bTemplate;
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
UObject* FObjects::Make(const UClass& Class, UObject* Outer, const FName& Name, bool bTemplate)
{
    const FClassSpec& Spec = Class.GetSpec();
    if (Spec.Construct == nullptr || (Class.HasAnyClassFlags(EClassFlags::Abstract) && !bTemplate))
    {
        throw FError(Spec.Name + " is abstract, so no object of it can be made");
    }

    // Extras are placed from the UObject, which lies inside the C++ object if that has other bases before it.
    const size_t Size = Spec.Extras.empty() ? Spec.Size : 2 * Spec.Size;
    void* Memory = std::memset(::operator new(Size, GetAlignment(Class)), 0, Size);
    const FBirth Birth{const_cast<UClass*>(&Class), Outer, Name,
                       bTemplate || (Outer != nullptr && Outer->IsTemplate())};
    const FBirth* Interrupted = std::exchange(NextBirth, &Birth);
    UObject* Object = nullptr;
    try
    {
        Object = Spec.Construct(Memory);
        NextBirth = Interrupted;
    }
    catch (...)
    {
        NextBirth = Interrupted;
        ::operator delete(Memory, GetAlignment(Class));
        throw;
    }
    for (const auto& [Offset, Type] : Spec.Extras)
    {
        Type->Construct(reinterpret_cast<char*>(Object) + Offset);
    }

    TRoot<UObject> Root(Outer == nullptr ? Object : nullptr);
    if (Outer != nullptr)
    {
        Outer->InnersPrivate.Add(Object);
        if (!IsValid(Outer))
        {
            MarkAsGarbage(*Object);
        }
    }
    try
    {
        ApplyClassDefaults(*Object);
        Object->PostInitProperties();
    }
    catch (...)
    {
        MarkAsGarbage(*Object);
        throw;
    }
    return Outer == nullptr ? Root.release() : Object;
}

void FObjects::Delete(UObject* Object)
{
    const UClass& Class = *Object->GetClass();
    void* Memory = dynamic_cast<void*>(Object);
    for (const auto& [Offset, Type] : Class.GetSpec().Extras)
    {
        Type->Destruct(reinterpret_cast<char*>(Object) + Offset);
    }
    Object->~UObject();
    ::operator delete(Memory, GetAlignment(Class));
}

void FObjects::Abandon(UObject& Object)
{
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

UObject* NewObject(UObject* Outer, const UClass* Class, const UClass& Base, const FName& Name)
{
    if (Class == nullptr || !Class->IsChildOf(&Base))
    {
        throw FError("cannot make a " + Base.GetSpec().Name + " from " +
                     (Class != nullptr ? Class->GetSpec().Name : "a null class"));
    }
    UObject& Home = Outer != nullptr ? *Outer : FObjects::GetThreadRoot();
    if (Name.IsNone())
    {
        return FObjects::Make(*Class, &Home, FObjects::MakeUniqueName(Class->GetSpec().Name.substr(1), Home));
    }
    // A save finds a subobject by its name. What lies directly in a root goes by an id, and may be very many.
    const bool bTaken = Home.GetOuter() != nullptr && FObjects::FindInner(Home, Name) != nullptr;
    return FObjects::Make(*Class, &Home, bTaken ? FObjects::MakeUniqueName(Name.View(), Home) : Name);
}

FName FObjects::MakeUniqueName(std::string_view Stem, UObject& Outer)
{
    return FName(std::string(Stem) + "_" + std::to_string(Outer.NamesMadePrivate++));
}

UObject* FObjects::FindInner(const UObject& Outer, const FName& Name)
{
    UObject* const* Found = Outer.InnersPrivate.FindByPredicate(
        [&](const UObject* Inner) { return IsValid(Inner) && Inner->NamePrivate == Name; });
    return Found != nullptr ? *Found : nullptr;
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
