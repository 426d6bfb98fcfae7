#pragma once

#include "Campfire.h"

#include "CampMode.generated.h"

/// Lights the fire, and makes each player a camper.
UCLASS()
class ACampMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    ACampMode();

    UPROPERTY()
    ACampfire* Campfire = nullptr;

    void BeginPlay() override;
};
