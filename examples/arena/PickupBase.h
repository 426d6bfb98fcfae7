#pragma once

#include "InventoryComponent.h"

#include "PickupBase.generated.h"

/// Items on the ground. Each kind of pickup is a Blueprint, which says what happens once it is taken.
UCLASS(Abstract, Blueprintable)
class APickupBase : public AActor
{
    GENERATED_BODY()

public:
    APickupBase();

    /// Of the Blueprint DroppedPickup.
    static APickupBase* SpawnDropped(const AActor& Dropper, const FItemStack& Stack);

    UPROPERTY(Replicated, EditAnywhere, BlueprintReadWrite, Category = "Pickup")
    FItemStack Contents{UScrap::StaticClass(), 2};

    UPROPERTY(Replicated, VisibleAnywhere, BlueprintReadWrite, Category = "Pickup")
    bool bAvailable = true;

    UFUNCTION(BlueprintPure, Category = "Pickup")
    bool CanGiveTo(const UInventoryComponent* Inventory) const;

    /// Returns how many items went in. Whoever comes second gets none.
    UFUNCTION(BlueprintCallable, Category = "Pickup")
    int32 GiveTo(UInventoryComponent* Inventory);

protected:
    /// Its contents are in that inventory, and it is no longer available.
    UFUNCTION(BlueprintImplementableEvent, Category = "Pickup")
    void OnTaken(UInventoryComponent* Inventory);
};
