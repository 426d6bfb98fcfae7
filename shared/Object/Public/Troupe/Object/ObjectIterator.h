#pragma once

#include <Troupe/Object/Object.h>

namespace Troupe::Internal
{
TArray<UObject*> GetObjectsOfClass(const UClass& Class, const UObject* WorldContext);
}

/// Goes through the valid objects of a class and its subclasses, class default objects aside, at a cost that follows
/// their number. It leaves out those that are made meanwhile, and must not be kept past the tick.
template <class T>
class TObjectIterator
{
public:
    /// Those in the world that `WorldContext` is in, or else in every world on this thread, and those without an outer.
    explicit TObjectIterator(const UObject* WorldContext = nullptr)
        : Objects(Troupe::Internal::GetObjectsOfClass(*Troupe::Internal::ExactClass<T>(), WorldContext))
    {
        ++*this;
    }

    explicit operator bool() const { return Index < Objects.Num(); }
    T* operator*() const { return static_cast<T*>(Objects[Index]); }
    T* operator->() const { return **this; }

    TObjectIterator& operator++()
    {
        do
        {
            ++Index;
        } while (*this && !IsValid(Objects[Index]));
        return *this;
    }

    bool operator==(std::nullptr_t /*End*/) const { return !*this; }

private:
    TArray<UObject*> Objects;
    int32 Index = INDEX_NONE;
};

/// The same for a range-for.
template <class T>
class TObjectRange
{
public:
    explicit TObjectRange(const UObject* InWorldContext = nullptr) : WorldContext(InWorldContext) {}

    TObjectIterator<T> begin() const { return TObjectIterator<T>(WorldContext); }
    std::nullptr_t end() const { return nullptr; }

private:
    const UObject* WorldContext;
};
