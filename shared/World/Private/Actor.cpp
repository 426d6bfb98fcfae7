#include <Troupe/World/Actor.h>

#include "WorldState.h"

#include <Troupe/Core/Error.h>

using Troupe::Internal::FWorldState;

FTransform AActor::GetActorTransform() const
{
    return FTransform(ActorRotation, ActorLocation, ActorScale);
}

bool AActor::SetActorLocation(const FVector& NewLocation)
{
    ActorLocation = NewLocation;
    if (FWorldState* State = FWorldState::Of(*this))
    {
        State->NoteMoved(*this);
    }
    TellSceneOfMove();
    return true;
}

bool AActor::SetActorRotation(const FRotator& NewRotation)
{
    ActorRotation = NewRotation.GetNormalized();
    TellSceneOfMove();
    return true;
}

bool AActor::SetActorLocationAndRotation(const FVector& NewLocation, const FRotator& NewRotation)
{
    ActorRotation = NewRotation.GetNormalized();
    return SetActorLocation(NewLocation);
}

bool AActor::SetActorTransform(const FTransform& NewTransform)
{
    ActorScale = NewTransform.GetScale3D();
    return SetActorLocationAndRotation(NewTransform.GetLocation(), NewTransform.Rotator());
}

void AActor::SetActorScale3D(const FVector& NewScale)
{
    ActorScale = NewScale;
    TellSceneOfMove();
}

void AActor::TellSceneOfMove()
{
    if (bKnownToScene)
    {
        FWorldState::Of(*this)->Scene.OnMoved(*this);
    }
}

void AActor::SetOwner(AActor* NewOwner)
{
    NewOwner = IsValid(NewOwner) ? NewOwner : nullptr;
    if (NewOwner == Owner || !IsValid(this))
    {
        return;
    }
    if (NewOwner != nullptr && NewOwner->IsOwnedBy(this))
    {
        throw Troupe::FError(*(GetName() + " cannot be owned by " + NewOwner->GetName() + ", which it owns"));
    }
    FWorldState::UnlistFromOwner(*this);
    Owner = NewOwner;
    // Replication writes a mirror's Owner behind our back, so mirrors are in nobody's list.
    if (Owner != nullptr && HasAuthority())
    {
        Owner->OwnedActors.Add(this);
    }
    if (FWorldState* State = FWorldState::Of(*this))
    {
        State->NoteOwnerChanged(*this);
    }
}

bool AActor::IsOwnedBy(const AActor* TestOwner) const
{
    // Mirrors are from different ticks, so their owners can form a ring for a moment. A second walker at half the
    // speed is caught up with only there.
    const AActor* Slow = this;
    bool bMoveSlow = false;
    for (const AActor* Link = this; Link != nullptr; bMoveSlow = !bMoveSlow)
    {
        if (Link == TestOwner)
        {
            return true;
        }
        Link = Link->Owner;
        if (Link == Slow)
        {
            break;
        }
        Slow = bMoveSlow ? Slow->Owner : Slow;
    }
    return false;
}

ENetRole AActor::GetLocalRole() const
{
    if (HasAuthority())
    {
        return ROLE_Authority;
    }
    const APlayerController* Player = GetControllingPlayer();
    return Player != nullptr && Player->IsLocalController() ? ROLE_AutonomousProxy : ROLE_SimulatedProxy;
}

ENetRole AActor::GetRemoteRole() const
{
    if (!HasAuthority())
    {
        return ROLE_Authority;
    }
    if (!bReplicates || GetNetMode() == NM_Client)
    {
        return ROLE_None;
    }
    return GetControllingPlayer() != nullptr ? ROLE_AutonomousProxy : ROLE_SimulatedProxy;
}

ENetMode AActor::GetNetMode() const
{
    return ActorWorld != nullptr ? ActorWorld->GetNetMode() : NM_Standalone;
}

void AActor::SetReplicates(bool bShouldReplicate)
{
    bReplicates = bShouldReplicate;
    ForceNetUpdate();
}

void AActor::ForceNetUpdate()
{
    if (FWorldState* State = FWorldState::Of(*this))
    {
        bNetUpdateForced = true;
        State->NoteMoved(*this);
        Troupe::Internal::FAttachments::NoteDescendants(*this);
    }
}

void AActor::SetNetDormancy(ENetDormancy NewDormancy)
{
    if (NetDormancy != DORM_Never)
    {
        NetDormancy = NewDormancy;
        ForceNetUpdate();
    }
}

bool AActor::IsNetRelevantFor(const AActor* RealViewer, const AActor* ViewTarget, const FVector& SrcLocation) const
{
    if (bAlwaysRelevant || IsOwnedBy(RealViewer) || this == ViewTarget)
    {
        return true;
    }
    if (const AActor* Parent = GetRelevancyParent())
    {
        return Parent->IsNetRelevantFor(RealViewer, ViewTarget, SrcLocation);
    }
    return !bOnlyRelevantToOwner && FVector::DistSquared(ActorLocation, SrcLocation) <= NetCullDistanceSquared;
}

const AActor* AActor::GetRelevancyParent() const
{
    const auto UsesOwner = [](const AActor& Actor) { return Actor.bNetUseOwnerRelevancy && Actor.Owner != nullptr; };
    if (bAlwaysRelevant || !HasAuthority())
    {
        return nullptr;
    }
    if (UsesOwner(*this))
    {
        return Owner;
    }
    // A step to an attach parent is never followed by one to an owner, which might be attached to this.
    const AActor* Parent = bKnownToScene && !bOnlyRelevantToOwner ? GetAttachParentActor() : nullptr;
    return Parent != nullptr && Parent->bReplicates && !UsesOwner(*Parent) ? Parent : nullptr;
}

void AActor::FinishSpawning(const FTransform& Transform)
{
    if (FWorldState* State = FWorldState::Of(*this); State != nullptr && !bFinishedSpawning && HasAuthority())
    {
        ActorScale *= Transform.GetScale3D();
        SetActorLocationAndRotation(Transform.GetLocation(), Transform.Rotator());
        State->Finish(*this);
    }
}

bool AActor::Destroy()
{
    FWorldState* State = FWorldState::Of(*this);
    if (State == nullptr || !HasAuthority())
    {
        return false;
    }
    State->Remove(*this, State->bEnding ? EEndPlayReason::Quit : EEndPlayReason::Destroyed);
    return true;
}

void AActor::SetLifeSpan(float Seconds)
{
    if (FWorldState* State = FWorldState::Of(*this); State != nullptr && (bBegunPlay || bRestored))
    {
        State->SetLifeSpan(*this, Seconds);
        return;
    }
    InitialLifeSpan = Seconds;
}

float AActor::GetLifeSpan() const
{
    return LifeEndSeconds > 0 ? static_cast<float>(LifeEndSeconds - ActorWorld->GetTimeSeconds()) : 0;
}

UActorComponent* AActor::FindComponentByClass(TSubclassOf<UActorComponent> Class) const
{
    UActorComponent* const* Found = OwnedComponents.FindByPredicate([&](const UActorComponent* Each)
                                                                    { return Class != nullptr && Each->IsA(Class); });
    return Found != nullptr ? *Found : nullptr;
}

UActorComponent* AActor::FindComponentByTag(TSubclassOf<UActorComponent> Class, const FName& Tag) const
{
    UActorComponent* const* Found =
        OwnedComponents.FindByPredicate([&](const UActorComponent* Each)
                                        { return Class != nullptr && Each->IsA(Class) && Each->ComponentHasTag(Tag); });
    return Found != nullptr ? *Found : nullptr;
}

/// Brings the component's entry in line with whether it replicates now.
void AActor::ListComponent(UActorComponent& Component)
{
    const bool bWanted = Component.bRegistered && Component.bReplicates;
    if (GetNetMode() != NM_DedicatedServer || bWanted == (Component.ComponentNetId != 0))
    {
        return;
    }
    if (bWanted)
    {
        Component.ComponentNetId = ++LastComponentNetId;
        ActorComponents.Add({Component.ComponentNetId, Component.GetFName(), Component.GetClass()});
        return;
    }
    const uint32 Id = std::exchange(Component.ComponentNetId, 0);
    ActorComponents.RemoveAll([Id](const Troupe::Internal::FComponentEntry& Entry) { return Entry.Id == Id; });
}
