#pragma once

#include "../Core/ErrorOf.h"
#include "Performers.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/WorldAccess.h>

#include <gmock/gmock.h>

/// A standalone world at 30 Hz, which frees its garbage after every tick so that a stale pointer shows soon.
class FStageFixture : public testing::Test
{
protected:
    using FWorldAccess = Troupe::Internal::FWorldAccess;

    ~FStageFixture() override
    {
        FCues::Scripts.clear();
        FWorldAccess::EndPlay(*World);
        FCues::Take();
    }

    template <class T>
    T* Spawn()
    {
        T* Actor = World->SpawnActor<T>();
        FCues::Take();
        return Actor;
    }

    /// What happens from the last look to the end of these ticks, with a `|` after each tick but the last.
    std::string Tick(int32 Count = 1, double Seconds = 1.0 / 30)
    {
        for (int32 Index = 0; Index < Count; ++Index)
        {
            Index > 0 ? FCues::Note("|") : void();
            FWorldAccess::Tick(*World, Seconds);
            FWorldAccess::CollectGarbage(*World, true);
        }
        return FCues::Take();
    }

    static auto Cue(const char* Event)
    {
        return [Event] { FCues::Note(Event); };
    }

    static void Throw() { throw std::runtime_error("boom"); }

    Troupe::Internal::TRoot<UWorld> World = FWorldAccess::Create(NM_Standalone, nullptr);
    FTimerManager& Timers = World->GetTimerManager();
    Troupe::FLogCapture Log;
};
