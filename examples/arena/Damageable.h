#pragma once

#include <Troupe/Troupe.h>

#include "Damageable.generated.h"

UINTERFACE(BlueprintType)
class UDamageable : public UInterface
{
    GENERATED_BODY()
};

/// All that a bullet, an orb or a bite needs to know of what it meets.
class IDamageable
{
    GENERATED_BODY()

public:
    /// `Instigator` is the pawn to credit, or null.
    UFUNCTION(BlueprintCallable, Category = "Damage")
    virtual void TakeDamage(float Amount, APawn* Instigator) = 0;
};
