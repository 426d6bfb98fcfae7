#include <Troupe/World/ActorComponent.h>

#include "WorldState.h"

#include <Troupe/Core/Error.h>

using Troupe::Internal::FWorldState;

AActor* UActorComponent::GetOwner() const
{
    return Cast<AActor>(GetOuter());
}

ENetRole UActorComponent::GetOwnerRole() const
{
    return GetOwner() != nullptr ? GetOwner()->GetLocalRole() : ROLE_None;
}

void UActorComponent::RegisterComponent()
{
    AActor* Actor = GetOwner();
    if (Actor == nullptr)
    {
        throw Troupe::FError(*(GetName() + " cannot be registered: make it with an actor as its outer"));
    }
    if (bBeingDestroyed || Actor->bBeingDestroyed)
    {
        return;
    }
    if (!std::exchange(bRegistered, true))
    {
        Actor->OwnedComponents.Add(this);
        Actor->ListComponent(*this);
    }
    if (Actor->HasActorBegunPlay())
    {
        FWorldState::Of(*Actor)->BeginPlay(*this);
    }
}

void UActorComponent::DestroyComponent()
{
    if (ComponentNetId == 0 || GetOwner()->HasAuthority())
    {
        FWorldState::Remove(*this, EEndPlayReason::Destroyed);
    }
}

void UActorComponent::SetIsReplicated(bool bShouldReplicate)
{
    bReplicates = bShouldReplicate;
    if (bRegistered)
    {
        GetOwner()->ListComponent(*this);
    }
}
