#pragma once

#include <Troupe/Core/Hash.h>

/// A plain pointer that starts null. Like one, it keeps its object alive only in a UPROPERTY.
template <class T>
class TObjectPtr
{
public:
    TObjectPtr() = default;
    TObjectPtr(T* InObject) : Object(InObject) {}

    template <class From>
        requires std::is_convertible_v<From*, T*>
    TObjectPtr(const TObjectPtr<From>& Other) : Object(Other.Get())
    {
    }

    T* Get() const { return Object; }
    operator T*() const { return Object; }
    T* operator->() const { return Object; }
    T& operator*() const { return *Object; }

    friend uint32 GetTypeHash(const TObjectPtr& Value) { return ::GetTypeHash(Value.Object); }

private:
    T* Object = nullptr;
};
