#pragma once

#include <Troupe/Troupe.h>

#include "VaultMode.generated.h"

/// Gives each player a chest, which is saved with them when they leave.
UCLASS()
class AVaultMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    void PostLogin(APlayerController* Player) override;
};
