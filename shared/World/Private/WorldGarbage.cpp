#include "WorldGarbage.h"

#include "WorldState.h"

namespace Troupe::Internal
{
void FWorldGarbage::Collect(UWorld& World, bool bNow)
{
    FWorldGarbage Owner(FWorldAccess::GetState(World));
    bNow ? FObjects::CollectGarbage(World, &Owner) : FObjects::CollectSomeGarbage(World, World.GetTimeSeconds(), Owner);
}

/// A server has to hear of an actor's end before the actor is freed.
bool FWorldGarbage::IsReadyToCollect() const
{
    return std::ranges::all_of(State.ChangedActors, [](const AActor* Actor) { return IsValid(Actor); });
}

void FWorldGarbage::ForgetGarbage(const FObjectSet& Garbage)
{
    State.ForgetGarbage(Garbage);
}
}

void UWorld::ForceGarbageCollection()
{
    Troupe::Internal::FObjects::RequestCollection(*this);
}

bool UWorld::IsKeeperOf(const UObject& Object) const
{
    const UObject* Actor = Object.IsA<UActorComponent>() ? Object.GetOuter() : &Object;
    return Actor->GetOuter() == this && Actor->IsA<AActor>();
}
