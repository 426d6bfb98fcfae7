#pragma once

#include <Troupe/Troupe.h>

#include "Versions.generated.h"

// One class as two builds have it. A test saves the first, and renames it in the save to the second.

UENUM()
enum class EHue1 : uint8
{
    Crimson,
    Green,
    Blue,
};

UENUM()
enum class EHue2 : int32
{
    Blue = -5,
    Red = 1000,
    Green = 7,
};

USTRUCT()
struct FStats1
{
    GENERATED_BODY()

    UPROPERTY()
    uint8 Armour = 0;

    UPROPERTY()
    int32 Luck = 0;
};

USTRUCT()
struct FStats2
{
    GENERATED_BODY()

    UPROPERTY()
    int32 Speed = 3;

    UPROPERTY()
    int32 Fortune = 0;

    UPROPERTY()
    int64 Armour = 0;
};

UCLASS()
class UHinge : public UActorComponent
{
    GENERATED_BODY()

public:
    UPROPERTY()
    int32 Rust = 0;
};

UCLASS()
class ABox1 : public AActor
{
    GENERATED_BODY()

public:
    ABox1()
    {
        Hinge = CreateDefaultSubobject<UHinge>("Lid");
        CreateDefaultSubobject<UHinge>("Latch");
    }

    UPROPERTY()
    TArray<FStats1> Removed = {{1, 2}};

    UPROPERTY()
    int8 Count = 0;

    UPROPERTY()
    float Weight = 0;

    UPROPERTY()
    int32 Price = 0;

    UPROPERTY()
    bool bLevel = false;

    UPROPERTY()
    FName Title;

    UPROPERTY()
    TArray<int16> Keys;

    UPROPERTY()
    TMap<uint8, FStats1> Stats;

    UPROPERTY()
    EHue1 Hue = EHue1::Green;

    UPROPERTY()
    int32 Coins = 0;

    UPROPERTY()
    int64 Narrowed = 0;

    UPROPERTY()
    TArray<int32> Retyped;

    UPROPERTY()
    UHinge* Hinge = nullptr;
};

UCLASS()
class ABox2 : public AActor
{
    GENERATED_BODY()

public:
    ABox2()
    {
        bAlwaysRelevant = true;
        Hinge = CreateDefaultSubobject<UHinge>("Cover");
        CreateDefaultSubobject<UHinge>("Handle");
    }

    UPROPERTY()
    UHinge* Hinge = nullptr;

    UPROPERTY()
    TArray<FString> Retyped = {"default"};

    UPROPERTY()
    uint8 Narrowed = 9;

    UPROPERTY()
    int32 Gold = 0;

    UPROPERTY()
    EHue2 Hue = EHue2::Blue;

    UPROPERTY()
    TMap<int32, FStats2> Stats;

    UPROPERTY()
    TSet<int64> Keys;

    UPROPERTY()
    FString Title;

    UPROPERTY()
    int32 bLevel = 0;

    UPROPERTY()
    double Price = 0;

    UPROPERTY()
    double Weight = 0;

    UPROPERTY()
    int64 Count = 0;

    UPROPERTY()
    int32 Added = 42;
};

UCLASS()
class ACaptain : public APlayerController
{
    GENERATED_BODY()

public:
    UPROPERTY()
    int32 Rank = 0;
};
