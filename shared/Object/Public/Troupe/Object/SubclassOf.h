#pragma once

#include <Troupe/Core/Hash.h>
#include <Troupe/Object/Class.h>

/// A class that is T or derives from it. Any other reads as null.
template <class T>
class TSubclassOf
{
public:
    TSubclassOf() = default;
    TSubclassOf(UClass* InClass) : Class(InClass) {}

    template <class Derived>
        requires std::is_base_of_v<T, Derived>
    TSubclassOf(const TSubclassOf<Derived>& Other) : Class(Other.Get())
    {
    }

    UClass* Get() const { return Class != nullptr && Class->IsChildOf(T::StaticClass()) ? Class : nullptr; }
    const T* GetDefaultObject() const { return Get() != nullptr ? Class->template GetDefaultObject<T>() : nullptr; }

    operator UClass*() const { return Get(); }
    UClass* operator*() const { return Get(); }
    UClass* operator->() const { return Get(); }

    friend uint32 GetTypeHash(const TSubclassOf& Value) { return ::GetTypeHash(Value.Get()); }

private:
    UClass* Class = nullptr;
};
