#pragma once

#include "../Core/ErrorOf.h"
#include "Witnesses.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/WorldAccess.h>

#include <gtest/gtest.h>

/// A standalone world at 30 Hz, which frees its garbage after every tick so that a stale pointer shows soon.
class FWorldFixture : public testing::Test
{
protected:
    using FWorldAccess = Troupe::Internal::FWorldAccess;

    ~FWorldFixture() override { Restart(); }

    void Restart()
    {
        FJournal::Scripts.clear();
        FWorldAccess::EndPlay(*World);
        World = FWorldAccess::Create(NM_Standalone, nullptr);
        FJournal::Take();
    }

    template <class T = AWitness>
    T* Spawn(const char* Name, AActor* Owner = nullptr)
    {
        return World->SpawnActor<T>({.Name = Name, .Owner = Owner});
    }

    void Tick(int32 Count = 1)
    {
        for (int32 Index = 0; Index < Count; ++Index)
        {
            FWorldAccess::Tick(*World, 1.0 / 30);
            FWorldAccess::CollectGarbage(*World, true);
        }
    }

    /// The journal of `Action` alone.
    static std::string Watch(const std::function<void()>& Action)
    {
        FJournal::Take();
        Action();
        return FJournal::Take();
    }

    std::string WatchTicks(int32 Count = 1)
    {
        return Watch([&] { Tick(Count); });
    }

    template <class T>
    int32 Count() const
    {
        int32 Total = 0;
        for (TActorIterator<T> It(World.get()); It; ++It)
        {
            ++Total;
        }
        return Total;
    }

    static void Throw(UObject& /*Object*/) { throw std::runtime_error("boom"); }

    Troupe::Internal::TRoot<UWorld> World = FWorldAccess::Create(NM_Standalone, nullptr);
};
