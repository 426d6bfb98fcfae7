#pragma once

#include <Troupe/Troupe.h>

#include "Zoo.generated.h"

// Handover1.bin was written from these classes. Add to them, but take nothing away.

/// What scripts have noted, in order.
inline TArray<FString> Notes;

UENUM()
enum class EMood : uint8
{
    Calm,
    Angry,
};

USTRUCT()
struct FMeal
{
    GENERATED_BODY()

    UPROPERTY(EditAnywhere)
    FName Food;

    UPROPERTY(EditAnywhere)
    int32 Amount = 1;
};

UCLASS()
class UCollar : public UActorComponent
{
    GENERATED_BODY()

public:
    UCollar() { SetIsReplicatedByDefault(true); }

    UPROPERTY(Replicated, EditAnywhere, BlueprintReadWrite)
    int32 Size = 1;
};

/// Lives in the zoo.
UCLASS(Blueprintable)
class AAnimal : public AActor
{
    GENERATED_BODY()

public:
    AAnimal()
    {
        bReplicates = bAlwaysRelevant = true;
        Collar = CreateDefaultSubobject<UCollar>("Collar");
    }

    void PostInitProperties() override
    {
        Super::PostInitProperties();
        Shoes = Legs;
    }

    /// How many it stands on.
    UPROPERTY(Replicated, EditAnywhere, BlueprintReadWrite, meta = (ClampMin = 0))
    int32 Legs = 4;

    UPROPERTY(Transient)
    int32 Shoes = 0;

    UPROPERTY(BlueprintReadOnly)
    int32 Age = 3;

    UPROPERTY(BlueprintReadOnly)
    TArray<int32> Weights = {5, 6};

    UPROPERTY()
    int32 Secret = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite)
    EMood Mood = EMood::Calm;

    UPROPERTY(Replicated, EditAnywhere, BlueprintReadWrite)
    TArray<FMeal> Meals;

    UPROPERTY(BlueprintReadWrite)
    TMap<FName, int32> Scores;

    UPROPERTY(BlueprintReadWrite)
    TSet<FName> Tricks;

    UPROPERTY(BlueprintReadWrite)
    AActor* Friend = nullptr;

    UPROPERTY(BlueprintReadOnly)
    UCollar* Collar = nullptr;

    UFUNCTION(BlueprintCallable)
    static void Note(const FString& Text) { Notes.Add(Text); }

    UFUNCTION(BlueprintPure)
    int32 CountToes(int32 PerLeg) const { return Legs * PerLeg; }

    UFUNCTION(BlueprintCallable)
    bool Weigh(int32& OutKilos) const
    {
        OutKilos = Weights[0];
        return true;
    }

    UFUNCTION(BlueprintCallable)
    static void Choke() { throw std::runtime_error("a bone"); }

    UFUNCTION()
    void Hide() { ++Secret; }

    UFUNCTION(BlueprintImplementableEvent)
    int32 OnFed(const FMeal& Meal);

    UFUNCTION(BlueprintNativeEvent)
    FString Speak(int32 Times);

    UFUNCTION(Stateful, BlueprintCallable)
    void Hear(int32 Loudness);

protected:
    virtual void Hear_Implementation(int32 /*Loudness*/) { Note("ignored"); }
};

inline FString AAnimal::Speak_Implementation(int32 Times)
{
    return "grunt " + FString::FromInt(Times);
}

UCLASS(Abstract)
class UHarness : public UCollar
{
    GENERATED_BODY()
};

UCLASS(Abstract)
class ABird : public AAnimal
{
    GENERATED_BODY()
};

UCLASS(NotBlueprintable)
class AStatue : public AActor
{
    GENERATED_BODY()
};

UCLASS(Transient)
class ABalloon : public AActor
{
    GENERATED_BODY()
};

UCLASS()
class AKeeper : public APawn
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated)
    TArray<FName> Keys;

    UPROPERTY(Transient)
    int32 Breath = 0;
};

UCLASS()
class AZooMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    AZooMode() { DefaultPawnClass = AKeeper::StaticClass(); }

    void PostLogin(APlayerController* Player) override
    {
        Super::PostLogin(Player);
        ++Logins;
    }

    UPROPERTY()
    int32 Logins = 0;
};

/// Saves nothing.
UCLASS(Transient)
class AFairMode : public AZooMode
{
    GENERATED_BODY()
};
