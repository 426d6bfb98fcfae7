#include "WorldGarbage.h"

#include "WorldState.h"

namespace Troupe::Internal
{
namespace
{
constexpr double CollectionIntervalSeconds = 1;
}

void FWorldGarbage::Collect(UWorld& World, bool bNow)
{
    FWorldState& State = FWorldAccess::GetState(World);
    // A server has to hear of an actor's end before the actor is freed.
    if ((!bNow && State.TimeSeconds < NextCollectionSeconds) || !FObjects::HoldsGarbage(World) ||
        State.ChangedActors.IndexOfByPredicate([](const AActor* Actor) { return !IsValid(Actor); }) != INDEX_NONE)
    {
        return;
    }
    NextCollectionSeconds = State.TimeSeconds + CollectionIntervalSeconds;
    State.ForgetGarbage();
    FObjects::CollectGarbage(World);
}
}
