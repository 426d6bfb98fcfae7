#pragma once

#include <Troupe/Troupe.h>

#include "EchoNext.generated.h"

namespace Echo
{
UCLASS()
class AEchoController : public APlayerController
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated)
    int32 Volume = 11;

    UPROPERTY(Replicated)
    FString LastSaid;
};

UCLASS()
class AEchoMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    AEchoMode() { PlayerControllerClass = AEchoController::StaticClass(); }
};
}
