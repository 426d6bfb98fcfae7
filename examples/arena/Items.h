#pragma once

#include <Troupe/Troupe.h>

#include "Items.generated.h"

/// A kind of item is a class, and its default object is the one definition that all share. Pickups and inventories
/// hold the class, which is sent and saved as its name.
UCLASS(Abstract, Blueprintable)
class UItemType : public UObject
{
    GENERATED_BODY()

public:
    UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Item")
    FText DisplayName;

    /// The most that one inventory holds.
    UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Item", meta = (ClampMin = 1))
    int32 MaxCount = 20;
};

USTRUCT(BlueprintType)
struct FItemStack
{
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Item")
    TSubclassOf<UItemType> Item;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Item", meta = (ClampMin = 1))
    int32 Count = 1;
};

UCLASS()
class UScrap : public UItemType
{
    GENERATED_BODY()

public:
    UScrap() { DisplayName = NSLOCTEXT("Arena", "Scrap", "Scrap"); }
};

UCLASS()
class UCircuit : public UItemType
{
    GENERATED_BODY()

public:
    UCircuit()
    {
        DisplayName = NSLOCTEXT("Arena", "Circuit", "Circuit");
        MaxCount = 5;
    }
};

UCLASS()
class UMedkit : public UItemType
{
    GENERATED_BODY()

public:
    UMedkit()
    {
        DisplayName = NSLOCTEXT("Arena", "Medkit", "Medkit");
        MaxCount = 3;
    }
};
