#pragma once

#include <Troupe/Troupe.h>

#include <vector>

#include "RollCall.generated.h"

/// Notes the numbers that players call, in the order in which the calls run.
UCLASS()
class ARollCallMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    ARollCallMode();

    std::vector<int32> Numbers;
};

UCLASS()
class ARollCallController : public APlayerController
{
    GENERATED_BODY()

public:
    UFUNCTION(Server, Reliable)
    void ServerCall(int32 Number);
};
