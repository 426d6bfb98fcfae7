#pragma once

#include <Troupe/Troupe.h>

#include "Knot.generated.h"

/// An object that is no actor, and lives only while something leads to it.
UCLASS()
class UKnot : public UObject
{
    GENERATED_BODY()

public:
    UPROPERTY()
    FString Label = "A knot in a very long rope";

    UPROPERTY()
    UKnot* Next = nullptr;

    UPROPERTY()
    UKnot* Other = nullptr;

    UPROPERTY()
    UKnot* Tassel = nullptr;

    UPROPERTY()
    TArray<UKnot*> More;
};
