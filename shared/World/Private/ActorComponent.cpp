#include <Troupe/World/ActorComponent.h>

#include "WorldState.h"

#include <Troupe/Core/Error.h>

using Troupe::Internal::FWorldState;
using Troupe::Internal::RunGameCode;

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
    if (Actor->bFinishedSpawning)
    {
        FWorldState::Of(*Actor)->Scene.Add(*this);
    }
    if (Actor->HasActorBegunPlay() && bEntered && !bBeingDestroyed)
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

void UActorComponent::Activate(bool bReset)
{
    if (bReset || !bIsActive)
    {
        SetActiveFlagAndTick(true);
    }
}

void UActorComponent::Deactivate()
{
    SetActiveFlagAndTick(false);
}

void UActorComponent::SetActiveFlagAndTick(bool bNewActive)
{
    bIsActive = bNewActive;
    bActivationChosen = true;
    PrimaryComponentTick.Start();
    SetComponentTickEnabled(bNewActive);
}

void UActorComponent::Enter()
{
    if (!std::exchange(bEntered, true))
    {
        RunGameCode(*this, "OnRegister", [this] { OnRegister(); });
    }
}

void UActorComponent::Initialize()
{
    const auto IsLive = [this] { return bEntered && !bBeingDestroyed; };
    if (IsLive() && bAutoActivate && !std::exchange(bActivationChosen, true))
    {
        // The mirror of an active component has had its OnRep by now.
        const bool bServerDecides = ComponentNetId != 0 && !GetOwner()->HasAuthority();
        RunGameCode(*this, "Activate", [&] { bServerDecides ? SetActiveFlagAndTick(bIsActive) : Activate(true); });
    }
    if (IsLive() && bWantsInitializeComponent && !std::exchange(bInitialized, true))
    {
        RunGameCode(*this, "InitializeComponent", [this] { InitializeComponent(); });
    }
}

void UActorComponent::Leave()
{
    if (std::exchange(bInitialized, false))
    {
        RunGameCode(*this, "UninitializeComponent", [this] { UninitializeComponent(); });
    }
    if (std::exchange(bEntered, false))
    {
        RunGameCode(*this, "OnUnregister", [this] { OnUnregister(); });
    }
}
