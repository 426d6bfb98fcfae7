#pragma once

#include "InventoryComponent.h"

#include "Pickup.generated.h"

/// Items on the ground.
UCLASS(Blueprintable)
class APickup : public AActor
{
    GENERATED_BODY()

public:
    static constexpr float DroppedSeconds = 20;

    APickup();

    /// One that is taken once, or else vanishes after DroppedSeconds.
    static APickup* SpawnDropped(const AActor& Dropper, const FItemStack& Stack);

    UPROPERTY(Replicated, EditAnywhere, BlueprintReadWrite, Category = "Pickup")
    FItemStack Contents{UScrap::StaticClass(), 2};

    /// How long after it is taken it is back. 0 means never.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Pickup", meta = (ClampMin = 0, SaveIfChanged))
    float RegrowSeconds = 10;

    UPROPERTY(Replicated, VisibleAnywhere, BlueprintReadOnly, Category = "Pickup")
    bool bAvailable = true;

    UFUNCTION(BlueprintPure, Category = "Pickup")
    bool CanGiveTo(const UInventoryComponent* Inventory) const;

    /// Returns how many items went in. Whoever comes second gets none.
    UFUNCTION(BlueprintCallable, Category = "Pickup")
    int32 GiveTo(UInventoryComponent* Inventory);

private:
    UFUNCTION()
    void Regrow() { SetAvailable(true); }

    void SetAvailable(bool bNewAvailable);
};
