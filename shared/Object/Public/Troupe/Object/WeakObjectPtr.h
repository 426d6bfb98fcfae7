#pragma once

#include <Troupe/Object/Object.h>

namespace Troupe::Internal
{
/// What an object and its weak pointers share. It outlives the object for as long as one of them is left.
struct FWeakAnchor
{
    UObject* Object = nullptr;
    int32 Holders = 0;
};

class FWeakObjectPtr
{
public:
    FWeakObjectPtr() = default;
    explicit FWeakObjectPtr(const UObject* Object);
    FWeakObjectPtr(const FWeakObjectPtr& Other);
    FWeakObjectPtr& operator=(FWeakObjectPtr Other);
    ~FWeakObjectPtr();

    UObject* Get() const { return Anchor != nullptr && IsValid(Anchor->Object) ? Anchor->Object : nullptr; }
    const FWeakAnchor* GetAnchor() const { return Anchor; }

private:
    FWeakAnchor* Anchor = nullptr;
};
}

/// A pointer that does not keep its object alive, and is safe to keep anywhere: it reads as null from the moment its
/// object is destroyed or collected.
template <class T>
class TWeakObjectPtr
{
public:
    TWeakObjectPtr() = default;
    TWeakObjectPtr(std::nullptr_t) {}
    TWeakObjectPtr(T* Object) : Pointer(Object) {}

    template <class From>
        requires std::is_convertible_v<From*, T*>
    TWeakObjectPtr(const TObjectPtr<From>& Other) : Pointer(Other.Get())
    {
    }

    template <class From>
        requires std::is_convertible_v<From*, T*>
    TWeakObjectPtr(const TWeakObjectPtr<From>& Other) : Pointer(Other.Pointer)
    {
    }

    T* Get() const { return static_cast<T*>(Pointer.Get()); }
    bool IsValid() const { return Pointer.Get() != nullptr; }
    /// Did it point at an object that has ended?
    bool IsStale() const { return !IsExplicitlyNull() && !IsValid(); }
    bool IsExplicitlyNull() const { return Pointer.GetAnchor() == nullptr; }
    void Reset() { Pointer = {}; }

    T* operator->() const { return Get(); }
    T& operator*() const { return *Get(); }
    /// All that read as null are equal.
    bool operator==(const TWeakObjectPtr& Other) const { return Pointer.Get() == Other.Pointer.Get(); }
    /// It stays the same when the object ends, so that a stale key can still be removed.
    friend uint32 GetTypeHash(const TWeakObjectPtr& Value) { return ::GetTypeHash(Value.Pointer.GetAnchor()); }

private:
    template <class>
    friend class TWeakObjectPtr;

    Troupe::Internal::FWeakObjectPtr Pointer;
};

template <class T>
TWeakObjectPtr<T> MakeWeakObjectPtr(T* Object)
{
    return Object;
}
