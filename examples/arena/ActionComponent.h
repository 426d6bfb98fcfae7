#pragma once

#include "Structures.h"

#include <Troupe/World/PawnMovementComponent.h>

#include "ActionComponent.generated.h"

UENUM(BlueprintType)
enum class ESkill : uint8
{
    Gun,
    Whirl,
    Dart,
    Heal,
    Craft,
};

/// What a gladiator can do, and how often. When it may do so is for its states to say.
UCLASS(Blueprintable)
class UActionComponent : public UActorComponent
{
    GENERATED_BODY()

public:
    UActionComponent() { SetIsReplicatedByDefault(true); }

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actions", meta = (SaveIfChanged))
    TMap<ESkill, float> CooldownSeconds = {
        {ESkill::Gun, 0.3f}, {ESkill::Whirl, 10}, {ESkill::Dart, 4}, {ESkill::Heal, 6}, {ESkill::Craft, 1}};

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actions", meta = (SaveIfChanged))
    TArray<TSubclassOf<AStructure>> Recipes = {ABarricade::StaticClass(), ATurret::StaticClass()};

    /// One more takes the place of the oldest.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actions", meta = (ClampMin = 1, SaveIfChanged))
    int32 MaxStructures = 3;

    /// Works for the owner's client too.
    UFUNCTION(BlueprintPure, Category = "Actions")
    FCooldown GetCooldown(ESkill Skill) const { return Cooldowns.FindRef(Skill); }

    void FireGun(const FMoveInput& Input);
    /// Those whose buttons are down.
    void UseSkills(const FMoveInput& Input);
    /// Builds it in front of the gladiator. Returns why not, or else nothing.
    FText Craft(TSubclassOf<AStructure> Recipe);

private:
    bool TryStart(ESkill Skill) { return Cooldowns.FindOrAdd(Skill).TryStart(this, CooldownSeconds.FindRef(Skill)); }

    UPROPERTY(Replicated, Condition = OwnerOnly, VisibleAnywhere, Category = "Actions")
    TMap<ESkill, FCooldown> Cooldowns;

    /// Oldest first.
    UPROPERTY()
    TArray<AStructure*> Structures;
};
