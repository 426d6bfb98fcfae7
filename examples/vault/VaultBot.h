#pragma once

#include <Troupe/Bots/BotBehavior.h>

#include "VaultBot.generated.h"

/// Empties its chest a handful at a time.
UCLASS()
class UVaultBot : public Troupe::UBotBehavior
{
    GENERATED_BODY()

public:
    UVaultBot() { bTypedMirrors = true; }

    UPROPERTY(EditAnywhere, Category = "Bot")
    int32 MaxHandful = 10;

    void Tick(float DeltaSeconds) override;

private:
    float SecondsToWait = 0;
};
