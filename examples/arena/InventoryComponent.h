#pragma once

#include "Items.h"

#include "InventoryComponent.generated.h"

/// What a player carries. Nobody else is told, and it is saved with the player like any other property.
UCLASS(Blueprintable)
class UInventoryComponent : public UActorComponent
{
    GENERATED_BODY()

public:
    UInventoryComponent() { SetIsReplicatedByDefault(true); }

    UFUNCTION(BlueprintPure, Category = "Inventory")
    int32 GetCount(TSubclassOf<UItemType> Item) const { return Counts.FindRef(Item); }

    UFUNCTION(BlueprintPure, Category = "Inventory")
    int32 GetRoomFor(TSubclassOf<UItemType> Item) const;

    /// Adds as many as fit, and returns that number.
    UFUNCTION(BlueprintCallable, Category = "Inventory")
    int32 Add(const FItemStack& Stack);

    /// Each item may be in `Cost` once.
    UFUNCTION(BlueprintPure, Category = "Inventory")
    bool CanAfford(const TArray<FItemStack>& Cost) const;

    /// Takes all of the cost, or nothing.
    UFUNCTION(BlueprintCallable, Category = "Inventory")
    bool TrySpend(const TArray<FItemStack>& Cost);

private:
    UPROPERTY(Replicated, Condition = OwnerOnly, VisibleAnywhere, Category = "Inventory")
    TMap<TSubclassOf<UItemType>, int32> Counts;
};
