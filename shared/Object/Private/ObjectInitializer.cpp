#include <Troupe/Object/ObjectInitializer.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Objects.h>
#include <Troupe/Object/Class.h>

namespace
{
/// Hands the UObject constructor what it is not given as arguments, so that a game's constructor need take none.
thread_local FObjectInitializer* CurrentInitializer = nullptr;
}

FObjectInitializer::FObjectInitializer(UClass* InClass, UObject* InOuter, const FName& InName,
                                       Troupe::Internal::FHeap* InHeap)
    : Class(InClass), Outer(InOuter), Name(InName), Heap(InHeap), Interrupted(std::exchange(CurrentInitializer, this))
{
}

FObjectInitializer::~FObjectInitializer()
{
    CurrentInitializer = Interrupted;
}

FObjectInitializer* FObjectInitializer::Find()
{
    return CurrentInitializer;
}

const FObjectInitializer& FObjectInitializer::Get()
{
    if (CurrentInitializer == nullptr)
    {
        throw Troupe::FError("a UObject must be made by NewObject, SpawnActor or CreateDefaultSubobject");
    }
    return *CurrentInitializer;
}

const FObjectInitializer& FObjectInitializer::SetDefaultSubobjectClass(const FName& SubobjectName,
                                                                       const UClass* SubobjectClass) const
{
    // The most derived constructor is the first to speak.
    SubobjectClasses.FindOrAdd(SubobjectName, SubobjectClass);
    return *this;
}

UObject* UObject::MakeDefaultSubobject(const FName& Name, const UClass& Base, bool bRequired)
{
    const FObjectInitializer* Initializer = FObjectInitializer::Find();
    const UClass* const* Chosen =
        Initializer != nullptr && Initializer->Object == this ? Initializer->SubobjectClasses.Find(Name) : nullptr;
    if (Chosen != nullptr && *Chosen == nullptr)
    {
        if (!bRequired)
        {
            return nullptr;
        }
        throw Troupe::FError(*(GetClass()->GetName() + " cannot do without " + Name.ToString() +
                               ", which is not made by CreateOptionalDefaultSubobject"));
    }
    UObject* Subobject = Troupe::Internal::NewObject(this, Chosen != nullptr ? *Chosen : &Base, Base, Name);
    Subobject->OnCreatedAsDefaultSubobject();
    return Subobject;
}
