#pragma once

#include <Troupe/Core/Types.h>
#include <Troupe/Object/Macros.h>

#include "WorldTypes.generated.h"

class UFunction;

namespace Troupe::Internal
{
class FFlowAccess;
class FMotionAccess;
class FSaveAccess;
class FWorldAccess;
class FWorldState;
}

/// Names one actor for good, on the server and on every client. It is never reused, and 0 is no actor.
enum class FActorId : uint64
{
};

enum ENetMode : uint8
{
    NM_Standalone,
    NM_DedicatedServer,
    NM_Client,
};

enum ENetRole : uint8
{
    ROLE_None,
    /// A mirror of someone else's actor.
    ROLE_SimulatedProxy,
    /// A mirror of this client's own controller or pawn.
    ROLE_AutonomousProxy,
    ROLE_Authority,
};

UENUM()
enum ENetDormancy : uint8
{
    /// Like DORM_Awake, and SetNetDormancy cannot change that.
    DORM_Never,
    DORM_Awake,
    /// Its properties are not looked at until FlushNetDormancy, or until it comes into someone's view.
    DORM_DormantAll,
    /// The same as DORM_DormantAll.
    DORM_Initial,
};

namespace EEndPlayReason
{
enum Type : uint8
{
    Destroyed,
    /// The server is travelling to another level. On a client, also a reloaded Blueprint that changes what replicates.
    LevelTransition,
    /// On a client, the mirror is no longer relevant, or the client is starting over after a lost link. On a server,
    /// the actor has been saved with a player who is leaving.
    RemovedFromWorld,
    /// The world itself is ending.
    Quit,
};
}

enum ELevelTick : uint8
{
    LEVELTICK_All,
};

/// Whether and how often something ticks. Set these in the constructor.
struct FTickFunction
{
    bool bCanEverTick = false;
    bool bStartWithTickEnabled = true;
    /// Seconds between ticks. 0 means every tick of the world.
    float TickInterval = 0;

private:
    friend class Troupe::Internal::FSaveAccess;
    friend class Troupe::Internal::FWorldState;
    friend class AActor;
    friend class UActorComponent;

    void Start()
    {
        bEnabled |= bStartWithTickEnabled && !bStarted;
        bStarted = true;
    }

    bool bStarted = false;
    bool bEnabled = false;
    bool bListed = false;
    double SecondsWaited = 0;
};

using FActorTickFunction = FTickFunction;
using FActorComponentTickFunction = FTickFunction;
