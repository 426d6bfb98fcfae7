#pragma once

#include "StandIns.h"

#include "Key.generated.h"

UCLASS()
struct AKey : AActor
{
    GENERATED_BODY()

    UPROPERTY()
    int32 Teeth = 3;
};
