#pragma once

#include "../Core/ErrorOf.h"
#include "SceneActors.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/WorldAccess.h>

#include <gmock/gmock.h>

inline void PrintTo(const FVector& Vector, std::ostream* Out)
{
    *Out << *Vector.ToString();
}

inline void PrintTo(const FRotator& Rotator, std::ostream* Out)
{
    *Out << *Rotator.ToString();
}

MATCHER_P3(IsAt, X, Y, Z, "")
{
    return arg.Equals(FVector(X, Y, Z));
}

inline const auto& KeepWorld = FAttachmentTransformRules::KeepWorldTransform;
inline const auto& KeepRelative = FAttachmentTransformRules::KeepRelativeTransform;
inline const auto& Snap = FAttachmentTransformRules::SnapToTargetNotIncludingScale;
inline constexpr FRotator QuarterTurn(0, 90, 0);

template <class T = USceneComponent>
T* AddSceneComponent(AActor* Actor, const char* Name, USceneComponent* Parent, const FVector& Offset,
                     bool bReplicated = false)
{
    T* Component = NewObject<T>(Actor, Name);
    Component->SetupAttachment(Parent);
    Component->SetRelativeLocation(Offset);
    Component->SetIsReplicated(bReplicated);
    Component->RegisterComponent();
    return Component;
}

inline TArray<AActor*> GetAttached(const AActor* Actor, bool bRecursively = false)
{
    TArray<AActor*> Attached;
    Actor->GetAttachedActors(Attached, true, bRecursively);
    return Attached;
}

/// A standalone world, which frees its garbage after every tick so that a stale pointer shows soon.
class FSceneFixture : public testing::Test
{
protected:
    using FWorldAccess = Troupe::Internal::FWorldAccess;

    /// A power of two, so that times add up exactly.
    static constexpr double Step = 1.0 / 32;

    FSceneFixture() { FSceneDiary::Take(); }

    ~FSceneFixture() override
    {
        FSceneDiary::Cue.clear();
        FWorldAccess::EndPlay(*World);
    }

    template <class T = ABead>
    T* Spawn(const FVector& Location = {}, const FRotator& Rotation = {})
    {
        return World->SpawnActor<T>(Location, Rotation);
    }

    void Tick(int32 Count = 1)
    {
        for (int32 Index = 0; Index < Count; ++Index)
        {
            FWorldAccess::Tick(*World, Step);
            FWorldAccess::CollectGarbage(*World, true);
        }
    }

    Troupe::Internal::TRoot<UWorld> World = FWorldAccess::Create(NM_Standalone, nullptr);
};
