#pragma once

#include <Troupe/Troupe.h>

#include "VaultMode.generated.h"

/// Gives each player a chest, for as long as they stay.
UCLASS()
class AVaultMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    void PostLogin(APlayerController* Player) override;
    void Logout(AController* Exiting) override;
};
