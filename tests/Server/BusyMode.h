#pragma once

#include <Troupe/Troupe.h>

#include <functional>

#include "BusyMode.generated.h"

/// Does a test's work inside the tick.
UCLASS()
class ABusyMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    ABusyMode()
    {
        PrimaryActorTick.bCanEverTick = true;
        DefaultPawnClass = APawn::StaticClass();
    }

    void Tick(float /*DeltaSeconds*/) override { Work(); }

    std::function<void()> Work = [] {};
};
