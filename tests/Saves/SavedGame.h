#pragma once

#include <Troupe/Troupe.h>

#include "SavedGame.generated.h"

// Format1.sqlite was written from these classes. Add to them, but take nothing away.

/// What has happened to the test's objects, in order.
inline TArray<FString> Story;

UENUM()
enum class EMetal : uint8
{
    Tin,
    Iron,
    Gold,
};

USTRUCT()
struct FNothing
{
    GENERATED_BODY()

    UPROPERTY(Transient)
    int32 Scratch = 0;
};

USTRUCT()
struct FBranch
{
    GENERATED_BODY()

    UPROPERTY(NotReplicated)
    int16 Height = 0;

    UPROPERTY(Transient)
    int32 Scratch = 7;

    UPROPERTY()
    uint8 bGreen : 1 = false;

    UPROPERTY()
    TArray<FBranch> Twigs;
};

UCLASS()
class UTrinket : public UObject
{
    GENERATED_BODY()

public:
    UPROPERTY()
    int32 Charges = 0;

    UPROPERTY()
    UObject* Friend = nullptr;
};

UCLASS()
class UPurse : public UActorComponent
{
    GENERATED_BODY()

public:
    UPurse()
    {
        SetIsReplicatedByDefault(true);
        PrimaryComponentTick.bCanEverTick = true;
    }

    UPROPERTY(Replicated)
    int32 Coins = 0;

    int32 Ticks = 0;
    void TickComponent(float /*DeltaTime*/, ELevelTick /*TickType*/, FActorComponentTickFunction* /*Tick*/) override
    {
        ++Ticks;
    }
};

UCLASS(Transient)
class UGlow : public UActorComponent
{
    GENERATED_BODY()

public:
    UPROPERTY()
    int32 Lumens = 0;
};

UCLASS()
class AKeep : public AActor
{
    GENERATED_BODY()

public:
    AKeep()
    {
        bReplicates = true;
        PrimaryActorTick.bCanEverTick = true;
        Purse = CreateDefaultSubobject<UPurse>("Purse");
        Glow = CreateDefaultSubobject<UGlow>("Glow");
    }

    UPROPERTY(Replicated)
    int32 Gold = 100;

    UPROPERTY(Replicated, Transient)
    int32 Twice = 0;

    int32 Plain = 0;

    UPROPERTY()
    bool bFlag = false;

    UPROPERTY()
    uint8 bBit : 1 = false;

    UPROPERTY()
    int8 Small = 0;

    UPROPERTY()
    uint64 Large = 0;

    UPROPERTY(Replicated, Quantize = 1)
    float Exact = 0;

    UPROPERTY()
    EMetal Metal = EMetal::Tin;

    UPROPERTY()
    FString Text;

    UPROPERTY()
    FName Label;

    UPROPERTY()
    FText Motto;

    UPROPERTY()
    FTransform Pose;

    UPROPERTY()
    FBranch Tree;

    UPROPERTY()
    TArray<FNothing> Nothings;

    UPROPERTY()
    TArray<bool> Switches = {true, true, true};

    UPROPERTY()
    TSet<FName> Tags;

    UPROPERTY()
    TMap<FString, TArray<FVector>> Routes;

    UPROPERTY()
    TMap<AActor*, int32> Grudges;

    UPROPERTY()
    TSubclassOf<AActor> Kind;

    UPROPERTY(Replicated)
    AActor* Neighbour = nullptr;

    UPROPERTY()
    UPurse* Purse = nullptr;

    UPROPERTY()
    UGlow* Glow = nullptr;

    UPROPERTY()
    TArray<UObject*> Things;

    void PostLoad() override
    {
        Twice = 2 * Gold;
        Story.Add("PostLoad " + GetName());
    }

protected:
    void BeginPlay() override { Story.Add((WasRestored() ? "BeginPlay again " : "BeginPlay ") + GetName()); }
    void Destroyed() override { Story.Add("Destroyed " + GetName()); }
};

UCLASS(Transient)
class AArrow : public AActor
{
    GENERATED_BODY()
};

UCLASS()
class AFireArrow : public AArrow
{
    GENERATED_BODY()
};

UCLASS()
class AHero : public APawn
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated)
    int32 Coins = 0;

    UPROPERTY()
    TArray<UObject*> Things;
};

UCLASS()
class AStanding : public APlayerState
{
    GENERATED_BODY()

protected:
    void Destroyed() override { Story.Add("Destroyed " + GetName()); }
};

UCLASS()
class AMayfly : public AActor
{
    GENERATED_BODY()

public:
    void PostLoad() override { SetLifeSpan(1); }
};

UCLASS()
class ARealmMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    ARealmMode() { DefaultPawnClass = AHero::StaticClass(); }

    UPROPERTY()
    int32 Starts = 0;

    UPROPERTY(meta = (SaveIfChanged))
    int32 Tax = 10;

    void PreLogin(const FString& /*Options*/, const FString& /*Address*/, const FUniqueNetIdRepl& /*UniqueId*/,
                  FString& ErrorMessage) override
    {
        ErrorMessage = Refusal;
    }

    FString Refusal;

protected:
    void BeginPlay() override
    {
        ++Starts;
        Story.Add(WasRestored() ? "BeginPlay again mode" : "BeginPlay mode");
    }
};

UCLASS(Transient)
class AFleetingMode : public ARealmMode
{
    GENERATED_BODY()
};

UCLASS()
class AOtherMode : public AGameModeBase
{
    GENERATED_BODY()
};

/// Has the kinds of property that are more than their bytes.
UCLASS()
class ASignpost : public AActor
{
    GENERATED_BODY()

public:
    ASignpost() { bReplicates = bAlwaysRelevant = true; }

    UPROPERTY(Replicated)
    TArray<FText> Lines;

    UPROPERTY(Replicated)
    TObjectPtr<ASignpost> Next;

    UPROPERTY(Replicated)
    TWeakObjectPtr<ASignpost> Previous;
};
