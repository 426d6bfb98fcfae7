#pragma once

#include <Troupe/Troupe.h>

#include "Scenery.generated.h"

/// A part of a level that never changes. Everyone has all of it, since a long wall's centre may be out of sight.
UCLASS(Abstract)
class AScenery : public AActor
{
    GENERATED_BODY()

public:
    AScenery();
};

/// A cube of 1 m, times its scale.
UCLASS()
class AWall : public AScenery
{
    GENERATED_BODY()

public:
    AWall();
};

/// Poisons whoever wades in it. It is 1 m across, times its scale.
UCLASS()
class ASwamp : public AScenery
{
    GENERATED_BODY()

public:
    ASwamp();
};
