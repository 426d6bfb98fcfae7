#pragma once

#include <Troupe/Troupe.h>

#include "Drifter.generated.h"

/// Has no Tick, so that one in C++ and one in Lua can be compared.
UCLASS()
class ADrifter : public AActor
{
    GENERATED_BODY()

public:
    UPROPERTY(BlueprintReadWrite)
    float Age = 0;

    UPROPERTY(BlueprintReadWrite)
    FVector Drift{10, 0, 0};
};

UCLASS()
class ANativeAger : public ADrifter
{
    GENERATED_BODY()

public:
    ANativeAger() { PrimaryActorTick.bCanEverTick = true; }

    void Tick(float DeltaSeconds) override { Age += DeltaSeconds; }
};

UCLASS()
class ANativeMover : public ANativeAger
{
    GENERATED_BODY()

public:
    void Tick(float DeltaSeconds) override
    {
        Super::Tick(DeltaSeconds);
        SetActorLocation(GetActorLocation() + Drift * DeltaSeconds);
    }
};
