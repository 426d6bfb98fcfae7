#pragma once

#include <Troupe/Troupe.h>

#include "Camper.generated.h"

/// One player, with an armful of logs.
UCLASS()
class ACamper : public APlayerController
{
    GENERATED_BODY()

public:
    UPROPERTY(EditAnywhere, Replicated)
    int32 LogsCarried = 10;

    /// Puts that many on the fire, or as many as are left.
    UFUNCTION(Server, Reliable, WithValidation)
    void ServerAddLogs(int32 Count);
};
