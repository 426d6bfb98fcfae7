#pragma once

#include <Troupe/Core/Map.h>
#include <Troupe/Core/Name.h>

class UClass;
class UObject;

namespace Troupe::Internal
{
class FHeap;
class FObjects;
}

/// What a constructor may take, to change the default subobjects that its parents' constructors make:
///
///     AGhost(const FObjectInitializer& Initializer) : Super(Initializer.DoNotCreateDefaultSubobject("Feet")) {}
///
/// Where several classes speak of one subobject, the most derived has its way.
class FObjectInitializer
{
public:
    FObjectInitializer(const FObjectInitializer&) = delete;
    FObjectInitializer& operator=(const FObjectInitializer&) = delete;

    /// That of the object that this thread is constructing. Throws Troupe::FError if there is none.
    static const FObjectInitializer& Get();

    /// The class must derive from the one that the parent asks for.
    const FObjectInitializer& SetDefaultSubobjectClass(const FName& SubobjectName, const UClass* SubobjectClass) const;
    template <class T>
    const FObjectInitializer& SetDefaultSubobjectClass(const FName& SubobjectName) const
    {
        return SetDefaultSubobjectClass(SubobjectName, T::StaticClass());
    }

    /// For one that the parent makes with CreateOptionalDefaultSubobject.
    const FObjectInitializer& DoNotCreateDefaultSubobject(const FName& SubobjectName) const
    {
        return SetDefaultSubobjectClass(SubobjectName, nullptr);
    }

    template <class T, class TOuter>
    T* CreateDefaultSubobject(TOuter* InOuter, const FName& SubobjectName) const
    {
        return InOuter->template CreateDefaultSubobject<T>(SubobjectName);
    }

    template <class T, class TOuter>
    T* CreateOptionalDefaultSubobject(TOuter* InOuter, const FName& SubobjectName) const
    {
        return InOuter->template CreateOptionalDefaultSubobject<T>(SubobjectName);
    }

    /// Null until UObject's own constructor has run.
    UObject* GetObj() const { return Object; }
    UClass* GetClass() const { return Class; }

private:
    friend class UObject;
    friend class Troupe::Internal::FObjects;

    FObjectInitializer(UClass* InClass, UObject* InOuter, const FName& InName, Troupe::Internal::FHeap* InHeap);
    ~FObjectInitializer();
    static FObjectInitializer* Find();

    UClass* Class;
    UObject* Outer;
    const FName& Name;
    /// Null for a template.
    Troupe::Internal::FHeap* Heap;
    UObject* Object = nullptr;
    /// That of the constructor which makes this object.
    FObjectInitializer* Interrupted;
    /// Null for one that is not to be made.
    mutable TMap<FName, const UClass*> SubobjectClasses;
};
