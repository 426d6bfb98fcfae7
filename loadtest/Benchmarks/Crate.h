#pragma once

#include <Troupe/Troupe.h>

#include "Crate.generated.h"

UCLASS()
class UCrateLock : public UActorComponent
{
    GENERATED_BODY()

public:
    UPROPERTY()
    int32 Code = 1234;

    UPROPERTY()
    bool bOpen = false;
};

/// An actor of a persistent world: numbers, text, a container and a reference.
UCLASS()
class ACrate : public AActor
{
    GENERATED_BODY()

public:
    ACrate() { bReplicates = true; }

    UPROPERTY(Replicated)
    int32 Gold = 100;

    UPROPERTY(Replicated)
    float Health = 1;

    UPROPERTY(Replicated)
    FString Label = "Property of the harbour master";

    UPROPERTY()
    TArray<int32> Items = {1, 2, 3, 4};

    UPROPERTY()
    AActor* Neighbour = nullptr;
};
