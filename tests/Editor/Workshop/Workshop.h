#pragma once

#include <Troupe/Troupe.h>
#include <Troupe/World/ShapeComponents.h>

#include "Workshop.generated.h"

/// Shoots at what comes near.
UCLASS()
class ATurret : public AActor
{
    GENERATED_BODY()

public:
    ATurret();

    void PostInitProperties() override;
    void PostLoad() override { CalculateValues(); }
#if WITH_EDITOR
    void PostEditChangeProperty(FPropertyChangedEvent& PropertyChangedEvent) override;
#endif

    /// Returns the damage that the shots do.
    UFUNCTION(BlueprintCallable, Category = "Damage")
    int32 Fire(int32 Shots);

    /// The damage of one burst.
    UPROPERTY(EditAnywhere, Replicated, Category = "Damage", meta = (ClampMin = 0, ClampMax = 10000))
    int32 TotalDamage = 200;

    /// How long a burst takes. It cannot be 0.
    UPROPERTY(EditAnywhere, Replicated, Category = "Damage", meta = (ClampMin = 0))
    float DamageTimeInSeconds = 1;

    /// Follows from the two above.
    UPROPERTY(VisibleAnywhere, Replicated, Transient, Category = "Damage")
    float DamagePerSecond = 0;

    UPROPERTY(VisibleInstanceOnly, Replicated, Category = "Damage")
    int32 ShotsFired = 0;

    UPROPERTY()
    USphereComponent* Body = nullptr;

private:
    void CalculateValues();
};

UCLASS()
class AHeavyTurret : public ATurret
{
    GENERATED_BODY()
};

UENUM()
enum class EWorkshopSeason : uint8
{
    Spring,
    Summer,
    Autumn,
    Winter,
};

USTRUCT()
struct FWorkshopLoot
{
    GENERATED_BODY()

    UPROPERTY()
    FName Item;

    /// How many there are.
    UPROPERTY(EditAnywhere, meta = (ClampMin = 1, ClampMax = 99))
    int32 Count = 1;

    UPROPERTY(VisibleAnywhere)
    int32 Wear = 0;
};

USTRUCT()
struct FWorkshopBranch
{
    GENERATED_BODY()

    UPROPERTY()
    FString Label;

    UPROPERTY()
    TArray<FWorkshopBranch> Branches;
};

USTRUCT()
struct FWorkshopRack
{
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, EditFixedSize, meta = (ClampMin = 0))
    TArray<int32> Pegs = {0, 0};
};

/// Shows how full something is.
UCLASS()
class UGaugeComponent : public UActorComponent
{
    GENERATED_BODY()

public:
    UGaugeComponent() { SetIsReplicatedByDefault(true); }

    void PostEditChangeProperty(FPropertyChangedEvent& /*Event*/) override { bFull = Level == 100; }

    UFUNCTION(BlueprintCallable, Category = "Gauge")
    float Fill(float Amount) { return Level += Amount; }

    /// In percent.
    UPROPERTY(EditAnywhere, Replicated, Category = "Gauge", meta = (ClampMin = 0, ClampMax = 100))
    float Level = 50;

    UPROPERTY(VisibleAnywhere, Transient, Category = "Gauge")
    bool bFull = false;
};

/// Has a property of every kind.
UCLASS()
class ASampler : public AActor
{
    GENERATED_BODY()

public:
    ASampler();

    void PostEditChangeProperty(FPropertyChangedEvent& Event) override { LastEdited = Event.GetPropertyName(); }

    /// Says hello to someone.
    UFUNCTION(BlueprintPure, Category = "Text")
    FString Greet(const FString& Name) const { return "Hello, " + Name; }

    /// Adds to the loot, and says how much there is.
    UFUNCTION(BlueprintCallable, Category = "Containers")
    AActor* Stash(const FWorkshopLoot& Found, AActor* Finder, int32& OutCount);

    /// Always throws.
    UFUNCTION(BlueprintCallable)
    void Jam();

    UFUNCTION(BlueprintCallable, NetMulticast, Reliable)
    void MulticastRing();

    UFUNCTION()
    void Scrap() { Destroy(); }

    UPROPERTY(EditAnywhere, Replicated, Category = "Numbers")
    bool bEnabled = true;

    UPROPERTY(EditAnywhere, Category = "Numbers")
    uint8 bPacked : 1;

    UPROPERTY(EditAnywhere, Category = "Numbers")
    uint8 Small = 7;

    UPROPERTY(EditAnywhere, Category = "Numbers", meta = (ClampMax = 0))
    int64 Debt = -9'007'199'254'740'993;

    UPROPERTY(EditAnywhere, Category = "Numbers")
    uint64 Seed = 1;

    UPROPERTY(EditAnywhere, Category = "Numbers", DisplayName = "Chance of rain", meta = (ClampMin = 0, ClampMax = 1))
    float Chance = 0.1f;

    UPROPERTY(EditAnywhere, Category = "Numbers")
    double Range = 1500;

    UPROPERTY(EditAnywhere, Replicated, Category = "Numbers")
    EWorkshopSeason Season = EWorkshopSeason::Spring;

    /// Shown as text, even if it is <b>markup</b>.
    UPROPERTY(EditAnywhere, Replicated, Category = "Text")
    FString Title = "<img src=x onerror=alert(1)>";

    UPROPERTY(EditAnywhere, Category = "Text")
    FName Key = "Brass";

    UPROPERTY(EditAnywhere, Category = "Text")
    FText Motto = FText::FromString("Measure twice");

    UPROPERTY(EditAnywhere, Category = "Text")
    FText Welcome = FText::AsLocalizable("Workshop", "Welcome", "Come in");

    UPROPERTY(EditAnywhere, Category = "Structs")
    FVector Offset = FVector(1, 2, 3);

    UPROPERTY(EditAnywhere, Category = "Structs")
    FTransform Mount;

    UPROPERTY(EditAnywhere, Category = "Structs")
    FWorkshopLoot Prize;

    UPROPERTY(EditAnywhere, Category = "Structs")
    FWorkshopBranch Tree;

    UPROPERTY(EditAnywhere, Category = "Structs", meta = (ClampMax = 10))
    FWorkshopRack Rack;

    UPROPERTY(EditAnywhere, Replicated, Category = "Containers")
    TArray<FWorkshopLoot> Loot;

    UPROPERTY(EditAnywhere, EditFixedSize, Category = "Containers", meta = (ClampMin = 0))
    TArray<int32> Dials = {1, 2, 3};

    UPROPERTY(EditAnywhere, Category = "Containers")
    TSet<FName> Badges = {"Tin"};

    UPROPERTY(EditAnywhere, Category = "Containers")
    TMap<FString, int32> Prices = {{"Tea", 3}};

    UPROPERTY(EditInstanceOnly, Replicated, Category = "References")
    AActor* Target = nullptr;

    UPROPERTY(EditAnywhere, Category = "References")
    TWeakObjectPtr<UGaugeComponent> Watched;

    UPROPERTY(EditAnywhere, Category = "References")
    TSubclassOf<ATurret> TurretClass;

    UPROPERTY(VisibleAnywhere, Category = "References")
    UGaugeComponent* Gauge = nullptr;

    UPROPERTY(EditDefaultsOnly, Replicated, Category = "Scopes")
    int32 ByClass = 1;

    UPROPERTY(EditInstanceOnly, Category = "Scopes")
    int32 ByInstance = 2;

    UPROPERTY(VisibleDefaultsOnly, Category = "Scopes")
    int32 OfClass = 3;

    UPROPERTY(VisibleInstanceOnly, Transient, Category = "Scopes")
    FName LastEdited;

    UPROPERTY()
    int32 Secret = 5;

    int32 Rings = 0;
};

/// Counts the game's ticks.
UCLASS()
class AClock : public AActor
{
    GENERATED_BODY()

public:
    AClock();

    void Tick(float /*DeltaSeconds*/) override { ++Ticks; }

    UPROPERTY(VisibleAnywhere)
    int32 Ticks = 0;
};

/// Decides for itself who sees it.
UCLASS()
class AGhost : public AActor
{
    GENERATED_BODY()

public:
    AGhost() { bReplicates = true; }

    bool IsNetRelevantFor(const AActor* /*Viewer*/, const AActor* /*Target*/, const FVector& /*From*/) const override
    {
        return bShown;
    }

    UPROPERTY(EditAnywhere)
    bool bShown = false;
};

UCLASS()
class AApprentice : public APawn
{
    GENERATED_BODY()

public:
    AApprentice() { Movement = CreateDefaultSubobject<UPawnMovementComponent>("Movement"); }

    UPROPERTY()
    UPawnMovementComponent* Movement = nullptr;
};

UCLASS()
class AWorkshopMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    AWorkshopMode() { DefaultPawnClass = AApprentice::StaticClass(); }
};
