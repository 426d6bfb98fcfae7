#pragma once

#include <Troupe/World/Actor.h>

namespace Troupe::Internal
{
/// How objects in play catch up with a class that has been defined anew. Games have no use for it.
class FScriptAccess
{
public:
    /// For every actor of the class, before any game code runs.
    static void RenumberState(AActor& Actor);
    /// An actor whose state is gone enters the Auto one, and with `bEnterAutoState` so does one that is in none.
    static void CatchUp(AActor& Actor, bool bRestartStateCode, bool bEnterAutoState);
    static void CatchUp(UActorComponent& Component);
};
}
