#pragma once

#include <Troupe/Troupe.h>

#include "Payloads.generated.h"

// Actors that only carry values: every type, every flag and every condition.

UENUM()
enum class EMood : int16
{
    Grim = -300,
    Calm = 0,
    Merry = 7,
};

USTRUCT()
struct FSlot
{
    GENERATED_BODY()

    UPROPERTY()
    FName Item;

    UPROPERTY()
    TArray<int32> Charges;

    bool operator==(const FSlot&) const = default;
};

USTRUCT()
struct FScalars
{
    GENERATED_BODY()

    UPROPERTY()
    bool bFlag = false;
    UPROPERTY()
    uint8 bBit : 1 = false;
    UPROPERTY()
    int8 Int8 = 0;
    UPROPERTY()
    int16 Int16 = 0;
    UPROPERTY()
    int32 Int32 = 0;
    UPROPERTY()
    int64 Int64 = 0;
    UPROPERTY()
    uint8 UInt8 = 0;
    UPROPERTY()
    uint16 UInt16 = 0;
    UPROPERTY()
    uint32 UInt32 = 0;
    UPROPERTY()
    uint64 UInt64 = 0;
    UPROPERTY()
    float Float = 0;
    UPROPERTY()
    double Double = 0;
    UPROPERTY()
    EMood Mood = EMood::Calm;

    bool operator==(const FScalars&) const = default;
};

USTRUCT()
struct FAllTypes : public FScalars
{
    GENERATED_BODY()

    UPROPERTY()
    FString String;
    UPROPERTY()
    FName Name;
    UPROPERTY()
    FText Text;
    UPROPERTY()
    FVector Vector;
    UPROPERTY()
    FVector2D Vector2D;
    UPROPERTY()
    FIntPoint Point;
    UPROPERTY()
    FRotator Rotator;
    UPROPERTY()
    FQuat Quat;
    UPROPERTY()
    FTransform Transform;
    UPROPERTY()
    TSubclassOf<AActor> Class;
    UPROPERTY()
    TArray<bool> Bools;
    UPROPERTY()
    TArray<TArray<FString>> Grid;
    UPROPERTY()
    TSet<FName> Tags;
    UPROPERTY()
    TMap<FString, TArray<FSlot>> Bags;
    UPROPERTY()
    TMap<FIntPoint, TSet<EMood>> Tiles;

    bool operator==(const FAllTypes&) const = default;

    /// Nothing in it is a default.
    static FAllTypes MakeFull()
    {
        return {{true, 1, INT8_MIN, INT16_MIN, INT32_MIN, INT64_MIN, UINT8_MAX, UINT16_MAX, UINT32_MAX, UINT64_MAX,
                 0.1f, -1e-300, EMood::Grim},
                std::string("Zoë\0\r\n雪", 10),
                "Fire",
                FText::AsLocalizable("Menu", "Quit", "Leave"),
                {0.1, -2e9, 3},
                {4.5, -5.5},
                {-6, 7},
                {10.125, 400, -30},
                FQuat(FRotator(1, 2, 3)),
                FTransform(FRotator(4, 5, 6), FVector(7, 8, 9), FVector(2)),
                APawn::StaticClass(),
                {true, false, true},
                {{"a", ""}, {}, {"b"}},
                {"Red", "Tall"},
                {{"Belt", {{"Wand", {3, 0}}, {"Rope", {}}}}, {"Pack", {}}},
                {{{1, 2}, {EMood::Merry, EMood::Grim}}}};
    }
};

UCLASS()
class ACargo : public AActor
{
    GENERATED_BODY()

public:
    ACargo() { bReplicates = true; }

    UPROPERTY(Replicated)
    FAllTypes All;

    /// Starts full, so that emptying it is a change.
    UPROPERTY(Replicated)
    FAllTypes Stocked = FAllTypes::MakeFull();

    UPROPERTY(Replicated)
    uint8 bOpen : 1 = true;

    UPROPERTY(Replicated)
    uint8 bLocked : 1 = false;

    UPROPERTY(Replicated)
    TArray<int32> List;

    UPROPERTY(Replicated)
    TSet<int32> Set;

    UPROPERTY(Replicated)
    TMap<int32, FSlot> Map;

    UPROPERTY(Replicated, Quantize = 0.5)
    TArray<FVector> Path;

    FAllTypes Received;

    UFUNCTION(Server, Reliable)
    void ServerLoad(const FAllTypes& Goods);
    void ServerLoad_Implementation(const FAllTypes& Goods) { Received = Goods; }

    UFUNCTION(Client, Reliable)
    void ClientLoad(const FAllTypes& Goods, EMood Mood, const TArray<bool>& Bools);
    void ClientLoad_Implementation(const FAllTypes& Goods, EMood Mood, const TArray<bool>& Bools)
    {
        Received = Goods;
        Received.Mood = Mood;
        Received.Bools = Bools;
    }
};

USTRUCT()
struct FFlagRows
{
    GENERATED_BODY()

    FString Plain;

    UPROPERTY()
    FString Marked;

    UPROPERTY(NotReplicated)
    FString NotReplicated;

    UPROPERTY(Transient)
    FString Transient;

    UPROPERTY(Replicated, Transient)
    FString ReplicatedTransient;
};

UCLASS()
class AFlagRows : public AActor
{
    GENERATED_BODY()

public:
    AFlagRows() { bReplicates = true; }

    FString Plain;

    UPROPERTY()
    FString Marked;

    UPROPERTY(Replicated)
    FString Replicated;

    UPROPERTY(Transient)
    FString Transient;

    UPROPERTY(Replicated, Transient)
    FString ReplicatedTransient;

    UPROPERTY(Replicated)
    FFlagRows Sent;

    UPROPERTY()
    FFlagRows Unsent;

    UPROPERTY(Replicated)
    float SentFloat = 0;

    UPROPERTY()
    float UnsentFloat = 0;
};

/// Each property is named for its condition.
UCLASS()
class AConditions : public APawn
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated, Condition = InitialOnly)
    FString InitialOnly;

    UPROPERTY(Replicated, Condition = OwnerOnly)
    FString OwnerOnly;

    UPROPERTY(Replicated, Condition = SkipOwner)
    FString SkipOwner;

    UPROPERTY(Replicated, Condition = SimulatedOnly)
    FString SimulatedOnly;

    UPROPERTY(Replicated, Condition = AutonomousOnly)
    FString AutonomousOnly;

    UPROPERTY(Replicated, Condition = InitialOrOwner)
    FString InitialOrOwner;
};

/// Written as it would be for Unreal.
UCLASS()
class APorted : public AActor
{
    GENERATED_BODY()

public:
    APorted() { bReplicates = true; }

    void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override
    {
        Super::GetLifetimeReplicatedProps(OutLifetimeProps);
        DOREPLIFETIME(APorted, Listed);
        DOREPLIFETIME_CONDITION(APorted, OwnerOnly, COND_OwnerOnly);
        DOREPLIFETIME_CONDITION(APorted, Never, COND_Never);
        DOREPLIFETIME_CONDITION_NOTIFY(APorted, Always, COND_None, REPNOTIFY_Always);
        FDoRepLifetimeParams Params;
        Params.Condition = COND_SkipOwner;
        Params.bIsPushBased = true;
        DOREPLIFETIME_WITH_PARAMS_FAST(APorted, SkipOwner, Params);
    }

    UPROPERTY(Replicated)
    FString Listed;

    UPROPERTY(Replicated)
    FString Unlisted;

    UPROPERTY(Replicated)
    FString OwnerOnly;

    UPROPERTY(Replicated)
    FString SkipOwner;

    UPROPERTY(Replicated)
    FString Never;

    UPROPERTY(ReplicatedUsing = OnRep_Always)
    int32 Always = 0;

    UPROPERTY(ReplicatedUsing = OnRep_OnChanged)
    int32 OnChanged = 0;

    FString Notified;

    UFUNCTION()
    void OnRep_Always() { Notified += "Always"; }

    UFUNCTION()
    void OnRep_OnChanged() { Notified += "OnChanged"; }
};
