#pragma once

#include "ActionComponent.h"
#include "Fighter.h"
#include "GladiatorMovement.h"
#include "Orbs.h"
#include "PickupBase.h"

#include "Gladiator.generated.h"

/// A player's pawn. Its components know how to do things, and its states decide what an input means.
UCLASS(Blueprintable)
class AGladiator : public AFighter
{
    GENERATED_BODY()

public:
    AGladiator();

    UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Gladiator")
    UGladiatorMovement* Movement = nullptr;

    UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Gladiator")
    UInventoryComponent* Inventory = nullptr;

    UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Gladiator")
    UActionComponent* Actions = nullptr;

    UPROPERTY(Replicated, VisibleAnywhere, BlueprintReadOnly, Category = "Gladiator")
    AOrbs* Orbs = nullptr;

    UPROPERTY(Replicated, EditAnywhere, BlueprintReadWrite, Category = "Loot", meta = (ClampMin = 0, SaveIfChanged))
    float LootSeconds = 1;

    UPROPERTY(Replicated, EditAnywhere, BlueprintReadWrite, Category = "Loot", meta = (ClampMin = 0, SaveIfChanged))
    float LootReach = 150;

    /// Runs while it is in the Loot state.
    UPROPERTY(Replicated, Transient, Condition = OwnerOnly, BlueprintReadOnly, Category = "Loot")
    FCooldown LootProgress;

    /// On its player's client: the last thing that it was told, and for how much longer to show it.
    FText Notice;
    FCooldown NoticeShown;

    /// The server's, for each input.
    void TakeInput(const FMoveInput& Input);
    /// The nearest pickup within `Range` that has something for it. Works for the owner's client too.
    APickupBase* FindLoot(double Range) const;

    UFUNCTION(Server, Reliable, Stateful)
    void ServerCraft(TSubclassOf<AStructure> Recipe);

    UFUNCTION(Client, Reliable)
    void ClientNotify(const FText& Text);

    void Respawn() override;

protected:
    void BeginPlay() override;
    void Destroyed() override;

    /// The state that is to handle this input.
    UFUNCTION(Stateful)
    FName ChooseState(const FMoveInput& Input);

    UFUNCTION(Stateful)
    void HandleInput(const FMoveInput& Input);

    // Idle, Walk and Run do what the class does.

    USTATE(Walk)

    USTATE(Run, Parent = Walk)

    USTATE(Attack)
    void Attack_HandleInput(const FMoveInput& Input);

    /// Its hands are full.
    USTATE(Busy)
    void Busy_HandleInput(const FMoveInput& /*Input*/) {}
    void Busy_ServerCraft(TSubclassOf<AStructure> /*Recipe*/) {}

    USTATE(Loot, Parent = Busy)
    void Loot_BeginState();
    void Loot_EndState();
    FName Loot_ChooseState(const FMoveInput& Input);
    FLatent Loot_Latent();

    USTATE(Dead, Parent = Busy)
    void Dead_BeginState(FName Previous);
    FName Dead_ChooseState(const FMoveInput& /*Input*/) { return States::Dead; }

private:
    bool CanLoot(const APickupBase* Pickup, double Range) const;

    UPROPERTY(Transient)
    APickupBase* LootTarget = nullptr;
};
