#include <Troupe/World/SceneComponent.h>

#include "ComponentTree.h"
#include "WorldState.h"

#include <Troupe/Core/Error.h>

using namespace Troupe::Internal;

namespace
{
const char* TryAttachComponent(USceneComponent& Component, USceneComponent* Parent,
                               const FAttachmentTransformRules& Rules)
{
    if (!IsValid(Parent) || Parent->IsBeingDestroyed())
    {
        return "the parent is null or destroyed";
    }
    if (Parent->GetOwner() == Component.GetOwner())
    {
        return FComponentTree::Attach(Component, *Parent, Rules);
    }
    return FComponentTree::IsRoot(Component)
               ? FAttachments::Attach(*Component.GetOwner(), Parent->GetOwner(), Parent, Rules)
               : "only a root component can be attached to another actor";
}
}

void USceneComponent::SetupAttachment(USceneComponent* Parent)
{
    // Null is what a constructor passes for a root that it does not have.
    if (const char* Refusal =
            Parent != nullptr ? TryAttachComponent(*this, Parent, EAttachmentRule::KeepRelative) : nullptr)
    {
        throw Troupe::FError(DescribeAttachRefusal(*this, Parent, Refusal));
    }
}

bool USceneComponent::AttachToComponent(USceneComponent* Parent, const FAttachmentTransformRules& Rules)
{
    return ReportAttachOutcome(*this, Parent, TryAttachComponent(*this, Parent, Rules));
}

void USceneComponent::DetachFromComponent(const FDetachmentTransformRules& Rules)
{
    FComponentTree::IsRoot(*this) ? GetOwner()->DetachFromActor(Rules)
                                  : FComponentTree::Detach(*this, ToAttachmentRules(Rules));
}

USceneComponent* USceneComponent::GetAttachParent() const
{
    const bool bRoot = FComponentTree::IsRoot(*this);
    if (USceneComponent* Parent = bRoot ? FAttachments::GetSocket(*GetOwner()) : AttachParent)
    {
        return Parent;
    }
    const AActor* Followed = bRoot ? GetOwner()->GetAttachParentActor() : bDetached ? nullptr : GetOwner();
    return Followed != nullptr ? Followed->GetRootComponent() : nullptr;
}

TArray<USceneComponent*> USceneComponent::GetAttachChildren() const
{
    TArray<USceneComponent*> Children;
    const auto Consider = [&](USceneComponent& Component)
    {
        if (Component.GetAttachParent() == this)
        {
            Children.Add(&Component);
        }
    };
    if (const AActor* Actor = GetOwner())
    {
        ForEachComponentOf<USceneComponent>(*Actor, Consider);
        for (const AActor* Attached : FAttachments::GetChildren(*Actor))
        {
            ForEachComponentOf<USceneComponent>(*Attached, Consider);
        }
    }
    return Children;
}

bool USceneComponent::IsAttachedTo(const USceneComponent* Ancestor) const
{
    const USceneComponent* Link = GetAttachParent();
    while (Link != nullptr && Link != Ancestor)
    {
        Link = Link->GetAttachParent();
    }
    return Link != nullptr;
}

FVector USceneComponent::GetRelativeLocation() const
{
    return FComponentTree::GetRelative(*this).Location;
}

FRotator USceneComponent::GetRelativeRotation() const
{
    return FComponentTree::GetRelative(*this).Rotation;
}

FVector USceneComponent::GetRelativeScale3D() const
{
    return FComponentTree::GetRelative(*this).Scale;
}

FTransform USceneComponent::GetRelativeTransform() const
{
    return ToTransform(FComponentTree::GetRelative(*this));
}

void USceneComponent::SetRelativeLocation(const FVector& NewLocation)
{
    SetRelativeLocationAndRotation(NewLocation, GetRelativeRotation());
}

void USceneComponent::SetRelativeRotation(const FRotator& NewRotation)
{
    SetRelativeLocationAndRotation(GetRelativeLocation(), NewRotation);
}

void USceneComponent::SetRelativeScale3D(const FVector& NewScale)
{
    FComponentTree::SetRelative(*this, WithPart(FComponentTree::GetRelative(*this), &FScenePose::Scale, NewScale));
}

void USceneComponent::SetRelativeLocationAndRotation(const FVector& NewLocation, const FRotator& NewRotation)
{
    FComponentTree::SetRelative(*this, {NewLocation, NewRotation, GetRelativeScale3D()});
}

void USceneComponent::SetRelativeTransform(const FTransform& NewTransform)
{
    FComponentTree::SetRelative(*this, ToScenePose(NewTransform));
}

void USceneComponent::AddRelativeRotation(const FRotator& Turn)
{
    const FSceneFrame Turned{.Parent = {.Rotation = Turn}};
    SetRelativeRotation(Turned.ToWorld({.Rotation = GetRelativeRotation()}).Rotation);
}

FVector USceneComponent::GetComponentLocation() const
{
    return FComponentTree::GetWorld(*this).Location;
}

FRotator USceneComponent::GetComponentRotation() const
{
    return FComponentTree::GetWorld(*this).Rotation;
}

FVector USceneComponent::GetComponentScale() const
{
    return FComponentTree::GetWorld(*this).Scale;
}

FTransform USceneComponent::GetComponentTransform() const
{
    return ToTransform(FComponentTree::GetWorld(*this));
}

void USceneComponent::SetWorldLocation(const FVector& NewLocation)
{
    FComponentTree::SetWorld(*this, WithPart(FComponentTree::GetWorld(*this), &FScenePose::Location, NewLocation));
}

void USceneComponent::SetWorldRotation(const FRotator& NewRotation)
{
    FComponentTree::SetWorld(*this, WithPart(FComponentTree::GetWorld(*this), &FScenePose::Rotation, NewRotation));
}

void USceneComponent::SetWorldScale3D(const FVector& NewScale)
{
    FComponentTree::SetWorld(*this, WithPart(FComponentTree::GetWorld(*this), &FScenePose::Scale, NewScale));
}

void USceneComponent::SetWorldLocationAndRotation(const FVector& NewLocation, const FRotator& NewRotation)
{
    FComponentTree::SetWorld(*this, {NewLocation, NewRotation, GetComponentScale()});
}

void USceneComponent::SetWorldTransform(const FTransform& NewTransform)
{
    FComponentTree::SetWorld(*this, ToScenePose(NewTransform));
}

void USceneComponent::SetUsingAbsoluteRotation(bool bAbsolute)
{
    bAbsoluteRotation = bAbsolute;
    FComponentTree::SetRelative(*this, FComponentTree::GetRelative(*this));
}

void USceneComponent::SetUsingAbsoluteScale(bool bAbsolute)
{
    bAbsoluteScale = bAbsolute;
    FComponentTree::SetRelative(*this, FComponentTree::GetRelative(*this));
}

bool AActor::SetRootComponent(USceneComponent* NewRoot)
{
    if (NewRoot != nullptr && (NewRoot->GetOwner() != this || NewRoot->IsBeingDestroyed()))
    {
        return false;
    }
    FComponentTree::SetRoot(*this, NewRoot);
    return true;
}
