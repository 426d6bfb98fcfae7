#pragma once

#include <Troupe/Core/Array.h>
#include <Troupe/Core/Name.h>
#include <Troupe/Core/String.h>
#include <Troupe/Object/Lifetime.h>
#include <Troupe/Object/Macros.h>
#include <Troupe/Object/ObjectInitializer.h>
#include <Troupe/Object/ObjectPtr.h>

#include <type_traits>

class UWorld;
struct FPropertyChangedEvent;

namespace Troupe::Internal
{
class FCollector;
class FHeap;
class FObjects;
class FSweeper;
struct FWeakAnchor;
bool Implements(const UClass& Class, const UClass& Interface);
}

/// The base of everything that UCLASS reflects. Objects come from NewObject, SpawnActor or CreateDefaultSubobject,
/// and start as zeroed memory. Troupe frees one between ticks, once it has been destroyed or nothing keeps it.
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
    /// The object that this one lives in. It keeps its outer from being collected, and ends if that is destroyed.
    UObject* GetOuter() const { return OuterPrivate; }
    /// The nearest outer that is a T, or null.
    template <class T>
    T* GetTypedOuter() const;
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
    /// Null if a subclass has said DoNotCreateDefaultSubobject.
    template <class T>
    T* CreateOptionalDefaultSubobject(const FName& Name);

    /// Is this a class default object, or part of one?
    bool IsTemplate() const { return bTemplatePrivate; }

    /// Gives the object up, with everything that lives in it. They are invalid from now on, and when they are freed,
    /// every UPROPERTY that points at one becomes null. For an actor or a component, this destroys it.
    virtual void MarkAsGarbage();
    bool IsPendingKill() const { return bGarbagePrivate; }

    /// Keeps it from being collected, though not from being destroyed or ending with its outer.
    void AddToRoot();
    void RemoveFromRoot();
    bool IsRooted() const { return bRootedPrivate; }

    /// Runs after the constructor and any overridden defaults, also on the class default object.
    virtual void PostInitProperties() {}
    /// Runs when this object and those restored with it have their saved values. The place to derive Transient ones.
    virtual void PostLoad() {}
    /// Runs between ticks when the editor has changed a property, also of a class default object, which has no world.
    /// Throw to refuse the edit: the old values are put back, and it runs again for them.
    virtual void PostEditChangeProperty(FPropertyChangedEvent& /*PropertyChangedEvent*/) {}
    /// Runs before it, or anything collected with it, is freed. Its UPROPERTY pointers are null by then.
    virtual void BeginDestroy() {}

    /// Never required, but a place to give conditions. Asked once, of the class default object.
    virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const;

private:
    friend class Troupe::Internal::FCollector;
    friend class Troupe::Internal::FHeap;
    friend class Troupe::Internal::FObjects;
    friend class Troupe::Internal::FSweeper;
    friend bool IsValid(const UObject* Object);

    virtual void OnCreatedAsDefaultSubobject() {}
    /// Asked of a root, about each new object under it. True if that lasts until it is destroyed, though nothing points
    /// at it. Its outer must then last too.
    virtual bool IsKeeperOf(const UObject& /*Object*/) const { return false; }
    UObject* MakeDefaultSubobject(const FName& Name, const UClass& Base, bool bRequired);

    // The suffix keeps these from clashing with a game's own members and locals.
    // What is asked of a pointer's target comes first, and takes one read from memory.
    UClass* ClassPrivate;
    UObject* OuterPrivate;
    uint64 SaveIdPrivate = 0;
    bool bTemplatePrivate;
    bool bGarbagePrivate = false;
    bool bRootedPrivate = false;
    bool bKeptPrivate = false;
    /// Does its heap list it?
    bool bListedPrivate = false;
    /// Are its inners in its heap's index of names?
    mutable bool bInnersIndexedPrivate = false;
    /// Null for a template.
    Troupe::Internal::FHeap* HeapPrivate = nullptr;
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

template <class T, class From>
auto* Cast(const TObjectPtr<From>& Object)
{
    return Cast<T>(Object.Get());
}

namespace Troupe::Internal
{
[[noreturn]] void ThrowBadCast(const UObject* Object, const UClass& Wanted);
UObject* NewObject(UObject* Outer, const UClass* Class, const UClass& Base, const FName& Name,
                   bool bEvenIfAbstract = false);
UObject* FindObject(const UObject* Outer, const FString& Path);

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
        if constexpr (requires { T::StaticClass(); })
        {
            Troupe::Internal::ThrowBadCast(Object, *T::StaticClass());
        }
        else
        {
            Troupe::Internal::ThrowBadCast(Object, *T::UClassType::StaticClass());
        }
    }
    return Result;
}

template <class T, class From>
auto* CastChecked(const TObjectPtr<From>& Object)
{
    return CastChecked<T>(Object.Get());
}

/// The outer of the objects that this thread makes without one.
UObject* GetTransientPackage();

/// Makes an object of `Class`, which is T or derives from it. Keep it in a UPROPERTY, or it may be collected when the
/// tick is over. Without an outer it belongs to the calling thread, and ends with that at the latest.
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

/// The valid T of that name in `Outer`, or null. A path such as `Chest.Lock` leads further in. An actor's outer is
/// its world.
template <class T>
T* FindObject(const UObject* Outer, const FString& Path)
{
    return Cast<T>(Troupe::Internal::FindObject(Outer, Path));
}

template <class T>
T* UObject::GetTypedOuter() const
{
    T* Outer = Cast<T>(OuterPrivate);
    return Outer != nullptr || OuterPrivate == nullptr ? Outer : OuterPrivate->GetTypedOuter<T>();
}

template <class T>
T* UObject::CreateDefaultSubobject(const FName& Name)
{
    return static_cast<T*>(MakeDefaultSubobject(Name, *Troupe::Internal::ExactClass<T>(), true));
}

template <class T>
T* UObject::CreateOptionalDefaultSubobject(const FName& Name)
{
    return static_cast<T*>(MakeDefaultSubobject(Name, *Troupe::Internal::ExactClass<T>(), false));
}
