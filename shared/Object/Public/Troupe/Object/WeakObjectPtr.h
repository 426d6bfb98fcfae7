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

private:
    FWeakAnchor* Anchor = nullptr;
};
}

/// A pointer that is safe to keep outside a UPROPERTY: it reads as null from the moment its object is destroyed.
template <class T>
class TWeakObjectPtr
{
public:
    TWeakObjectPtr() = default;
    TWeakObjectPtr(T* Object) : Pointer(Object) {}

    T* Get() const { return static_cast<T*>(Pointer.Get()); }
    bool IsValid() const { return Pointer.Get() != nullptr; }
    void Reset() { Pointer = {}; }

    T* operator->() const { return Get(); }
    T& operator*() const { return *Get(); }
    bool operator==(const TWeakObjectPtr& Other) const { return Get() == Other.Get(); }

private:
    Troupe::Internal::FWeakObjectPtr Pointer;
};
