#pragma once

#include <Troupe/Core/Name.h>
#include <Troupe/Object/Macros.h>

#include "ActorFlow.generated.h"

namespace Troupe::Internal
{
/// A timer that calls a UFUNCTION by name, as a save holds it.
USTRUCT()
struct FNamedTimer
{
    GENERATED_BODY()

    UPROPERTY()
    FName Function;
};

/// What an actor's state and latent actions keep in it.
struct FActorFlow
{
};
}
