#pragma once

#include <Troupe/Core/Name.h>
#include <Troupe/Object/Macros.h>

#include "ActorFlow.generated.h"

namespace Troupe::Internal
{
/// Names a timer or a latent action within its world. It is never reused, and 0 is none.
enum class FJobId : uint64
{
};

/// A timer that calls a UFUNCTION by name, as a save holds it.
USTRUCT()
struct FNamedTimer
{
    GENERATED_BODY()

    UPROPERTY()
    FName Function;

    UPROPERTY()
    double Rate = 0;

    /// The world time of the next call, or the seconds left if it is paused.
    UPROPERTY()
    double Seconds = 0;

    UPROPERTY()
    bool bLoop = false;

    UPROPERTY()
    bool bPaused = false;

    FJobId Job{};
};

enum class EStatePhase : uint8
{
    /// Until the end of BeginPlay, unless GotoState is called.
    Unstarted,
    /// GotoState was called before play, and only noted the name.
    Chosen,
    Running,
    InEndState,
};

/// Where an actor is in its states. A mirror has only the state's name.
struct FActorFlow
{
    FJobId StateCode{};
    /// How many calls into its states are under way, and how often the state has changed within the outermost.
    uint32 CallDepth = 0;
    uint8 Changes = 0;
    EStatePhase Phase = EStatePhase::Unstarted;
    /// Counts from 1 in its class's table, and is 0 for no state.
    uint16 StateNumber = 0;
};
}
