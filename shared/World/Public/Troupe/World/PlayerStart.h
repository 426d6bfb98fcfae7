#pragma once

#include <Troupe/World/Actor.h>

#include "PlayerStart.generated.h"

/// A place for players' pawns to start at. Clients do not see it.
UCLASS()
class APlayerStart : public AActor
{
    GENERATED_BODY()

public:
    APlayerStart() = default;
    explicit APlayerStart(const FObjectInitializer& ObjectInitializer) : AActor(ObjectInitializer) {}

    /// What AGameModeBase::FindPlayerStart knows it by.
    UPROPERTY(EditAnywhere, Category = "Object")
    FName PlayerStartTag;

private:
    void LinkToFramework() override;
    void UnlinkFromFramework() override;
};
