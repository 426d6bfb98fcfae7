#pragma once

#include <Troupe/Core/Array.h>
#include <Troupe/Core/Name.h>
#include <Troupe/Core/String.h>
#include <Troupe/Object/Lifetime.h>
#include <Troupe/Object/Macros.h>

#include <type_traits>

class FObjectInitializer;
class UWorld;

namespace Troupe::Internal
{
class FObjects;
struct FWeakAnchor;
bool Implements(const UClass& Class, const UClass& Interface);
}

/// The base of everything that UCLASS reflects. Objects come from NewObject, SpawnActor or CreateDefaultSubobject,
/// start as zeroed memory, and are freed by Troupe, between ticks.
class UObject
{
public:
    using ThisClass = UObject;
    static UClass* StaticClass();

    UObject();
    explicit UObject(const FObjectInitializer& /*ObjectInitializer*/) : UObject() {}
    virtual ~UObject();
    UObject(const UObject&) = delete;
    UObject& operator=(const UObject&) = delete;

    UClass* GetClass() const { return ClassPrivate; }
    /// The object that this one lives in, and does not outlive.
    UObject* GetOuter() const { return OuterPrivate; }
    FName GetFName() const { return NamePrivate; }
    FString GetName() const { return NamePrivate.ToString(); }
    virtual UWorld* GetWorld() const;

    bool IsA(const UClass* Class) const;
    template <class T>
    bool IsA() const
    {
        return IsA(T::StaticClass());
    }

    /// T is the U class of a UINTERFACE.
    template <class T>
    bool Implements() const
    {
        return Troupe::Internal::Implements(*ClassPrivate, *T::StaticClass());
    }

    /// Makes an object that every instance has, on the server and on clients. For constructors.
    template <class T>
    T* CreateDefaultSubobject(const FName& Name);

    /// Is this a class default object, or part of one?
    bool IsTemplate() const { return bTemplatePrivate; }

    /// Gives the object up, with everything that lives in it. They are invalid from now on, and when they are freed,
    /// every UPROPERTY that points at one becomes null. For an actor or a component, this destroys it.
    virtual void MarkAsGarbage();

    /// Runs after the constructor and any overridden defaults, also on the class default object.
    virtual void PostInitProperties() {}
    /// Runs when this object and those restored with it have their saved values. The place to derive Transient ones.
    virtual void PostLoad() {}

    /// Never required, but a place to give conditions. Asked once, of the class default object.
    virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const;

private:
    friend class Troupe::Internal::FObjects;
    friend bool IsValid(const UObject* Object);

    virtual void OnCreatedAsDefaultSubobject() {}

    // The suffix keeps these from clashing with a game's own members and locals.
    // What is asked of a pointer's target comes first, and takes one read from memory.
    UClass* ClassPrivate;
    UObject* OuterPrivate;
    uint64 SaveIdPrivate = 0;
    bool bTemplatePrivate;
    bool bGarbagePrivate = false;
    bool bHoldsGarbagePrivate = false;
    FName NamePrivate;
    TArray<UObject*> InnersPrivate;
    mutable Troupe::Internal::FWeakAnchor* AnchorPrivate = nullptr;
    uint64 NamesMadePrivate = 0;
};

/// False for null, and for an object that has been destroyed but not yet freed.
inline bool IsValid(const UObject* Object)
{
    return Object != nullptr && !Object->bGarbagePrivate;
}

/// The object as a T, or null if it is none.
template <class T, class From>
auto* Cast(From* Object)
{
    using FResult = std::conditional_t<std::is_const_v<From>, const T, T>;
    if constexpr (std::is_base_of_v<T, From>)
    {
        return static_cast<FResult*>(Object);
    }
    else if constexpr (std::is_base_of_v<UObject, From> && std::is_base_of_v<From, T> &&
                       requires { requires std::is_same_v<typename T::ThisClass, T>; })
    {
        return Object != nullptr && Object->IsA(T::StaticClass()) ? static_cast<FResult*>(Object) : nullptr;
    }
    else
    {
        return dynamic_cast<FResult*>(Object);
    }
}

namespace Troupe::Internal
{
[[noreturn]] void ThrowBadCast(const UObject* Object, const UClass& Wanted);
UObject* NewObject(UObject* Outer, const UClass* Class, const UClass& Base, const FName& Name);

/// A class without GENERATED_BODY would inherit its parent's StaticClass, and silently be built as its parent.
template <class T>
UClass* ExactClass()
{
    static_assert(std::is_same_v<typename T::ThisClass, T>, "This class needs UCLASS() and GENERATED_BODY()");
    return T::StaticClass();
}
}

/// Like Cast, but throws Troupe::FError in place of returning null.
template <class T, class From>
auto* CastChecked(From* Object)
{
    auto* Result = Cast<T>(Object);
    if (Result == nullptr)
    {
        Troupe::Internal::ThrowBadCast(Object, *T::StaticClass());
    }
    return Result;
}

/// Makes an object of `Class`, which is T or derives from it. Keep it in a UPROPERTY. It lasts until its outer ends
/// or it is marked as garbage. Without an outer, its memory is freed only when the calling thread ends.
/// A name that is taken within the outer gets a number. Throws Troupe::FError for an abstract or unrelated class.
template <class T>
T* NewObject(UObject* Outer, const UClass* Class, const FName& Name = NAME_None)
{
    return static_cast<T*>(Troupe::Internal::NewObject(Outer, Class, *Troupe::Internal::ExactClass<T>(), Name));
}

template <class T>
T* NewObject(UObject* Outer = nullptr, const FName& Name = NAME_None)
{
    return NewObject<T>(Outer, T::StaticClass(), Name);
}

template <class T>
T* UObject::CreateDefaultSubobject(const FName& Name)
{
    T* Subobject = NewObject<T>(this, Name);
    static_cast<UObject*>(Subobject)->OnCreatedAsDefaultSubobject();
    return Subobject;
}
