#pragma once

#include <Troupe/World/World.h>

/// Visits the actors of class T in order of spawning: `for (TActorIterator<AChest> It(World); It; ++It)`. The loop may
/// spawn and destroy. It skips what was destroyed and what was spawned since it began. Don't keep it past the tick.
template <class T>
class TActorIterator
{
public:
    explicit TActorIterator(const UWorld* World, const UClass* Class = T::StaticClass())
        : Actors(&Troupe::Internal::GetActors(*World, Class)), End(Actors->Num())
    {
        ++*this;
    }

    explicit operator bool() const { return Index < End; }
    T* operator*() const { return static_cast<T*>((*Actors)[Index]); }
    T* operator->() const { return **this; }

    TActorIterator& operator++()
    {
        do
        {
            ++Index;
        } while (Index < End && !IsWanted((*Actors)[Index]));
        return *this;
    }

private:
    static bool IsWanted(const AActor* Actor) { return IsValid(Actor) && Actor->IsA<T>(); }

    const TArray<AActor*>* Actors;
    int32 End;
    int32 Index = INDEX_NONE;
};

/// The same for a range-for: `for (AChest* Chest : TActorRange<AChest>(World))`.
template <class T>
class TActorRange
{
public:
    explicit TActorRange(const UWorld* World, const UClass* Class = T::StaticClass()) : First(World, Class) {}

    struct FEnd
    {
        friend bool operator==(const TActorIterator<T>& Iterator, FEnd /*End*/) { return !Iterator; }
    };

    TActorIterator<T> begin() const { return First; }
    FEnd end() const { return {}; }

private:
    TActorIterator<T> First;
};
