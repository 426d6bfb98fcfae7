#pragma once

#include <Troupe/Troupe.h>

#include "Misnamed.generated.h"

UCLASS()
class ANoBot : public AActor
{
    GENERATED_BODY()
};
