#pragma once

#include <Troupe/Troupe.h>

#include "Chest.generated.h"

/// Everyone sees its gold and its lid. Only its owner knows its secrets, and may take from it.
UCLASS()
class AChest : public AActor
{
    GENERATED_BODY()

public:
    AChest();

    UPROPERTY(EditAnywhere, ReplicatedUsing = OnRep_Gold, Category = "Loot")
    int32 Gold = 100;

    UPROPERTY(Replicated, Condition = OwnerOnly)
    TArray<FName> Secrets;

    /// Degrees. The lid flies open when gold is taken, and sinks shut.
    UPROPERTY(Replicated, Transient, Quantize = 0.01)
    float LidAngle = 0.f;

    /// Takes that much, or what is left. Asking for less than one coin gets the player kicked.
    UFUNCTION(Server, Reliable, WithValidation)
    void ServerTake(int32 Amount);

    UFUNCTION()
    void OnRep_Gold();

    /// On a client: is this the player's own chest?
    bool IsMine() const;

    void Tick(float DeltaSeconds) override;
};
