#pragma once

#include <Troupe/Troupe.h>

#include "Unsendable.generated.h"

// Classes that compile, and that a server refuses when it starts.

USTRUCT()
struct FBranch
{
    GENERATED_BODY()

    UPROPERTY()
    TArray<FBranch> Twigs;
};

UCLASS()
class ATree : public AActor
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated)
    FBranch Trunk;
};

USTRUCT()
struct FTally
{
    GENERATED_BODY()

    UPROPERTY()
    int32 Count = 0;
};

UCLASS()
class AAbacus : public AActor
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated, Quantize = 0.5)
    FTally Beads;
};

UCLASS()
class AElder : public AActor
{
    GENERATED_BODY()

    UPROPERTY(Replicated)
    int32 Gold = 0;
};

UCLASS()
class AHeir : public AElder
{
    GENERATED_BODY()

    UPROPERTY(Replicated)
    int32 Gold = 0;
};

USTRUCT()
struct FPocket
{
    GENERATED_BODY()

    UPROPERTY()
    UObject* Item = nullptr;
};

UCLASS()
class ACoat : public AActor
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated)
    TArray<FPocket> Pockets;
};

UCLASS()
class ATailor : public AActor
{
    GENERATED_BODY()

public:
    UFUNCTION(Server, Reliable)
    void ServerMend(FPocket Torn);
    void ServerMend_Implementation(FPocket /*Torn*/) {}
};

UCLASS()
class AHermit : public AActor
{
    GENERATED_BODY()

public:
    UPROPERTY()
    int32 Thoughts = 0;

    void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override
    {
        DOREPLIFETIME(AHermit, Thoughts);
    }
};

UCLASS()
class ADitherer : public AActor
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated, Condition = OwnerOnly)
    int32 Plan = 0;

    void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override
    {
        DOREPLIFETIME_CONDITION(ADitherer, Plan, COND_SkipOwner);
    }
};
