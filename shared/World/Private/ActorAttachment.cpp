#include <Troupe/World/Actor.h>

#include "Attachments.h"

using namespace Troupe::Internal;

bool AActor::AttachToActor(AActor* Parent, const FAttachmentTransformRules& Rules)
{
    return ReportAttachOutcome(*this, Parent, FAttachments::Attach(*this, Parent, nullptr, Rules));
}

bool AActor::AttachToComponent(USceneComponent* Parent, const FAttachmentTransformRules& Rules)
{
    AActor* ParentActor = IsValid(Parent) && !Parent->IsBeingDestroyed() ? Parent->GetOwner() : nullptr;
    return ReportAttachOutcome(*this, Parent, FAttachments::Attach(*this, ParentActor, Parent, Rules));
}

void AActor::DetachFromActor(const FDetachmentTransformRules& Rules)
{
    if (HasAuthority())
    {
        FAttachments::Detach(*this, ToAttachmentRules(Rules));
    }
}

void AActor::GetAttachedActors(TArray<AActor*>& OutActors, bool bResetArray, bool bRecursively) const
{
    if (bResetArray)
    {
        OutActors.Reset();
    }
    for (AActor* Child : FAttachments::GetChildren(*this))
    {
        OutActors.Add(Child);
        if (bRecursively)
        {
            Child->GetAttachedActors(OutActors, false, true);
        }
    }
}

bool AActor::IsAttachedTo(const AActor* Ancestor) const
{
    const AActor* Parent = GetAttachParentActor();
    return Parent != nullptr && (Parent == Ancestor || Parent->IsAttachedTo(Ancestor));
}

void AActor::SetActorRelativeLocation(const FVector& NewLocation)
{
    FAttachments::SetRelative(*this, WithPart(FAttachments::GetRelative(*this), &FScenePose::Location, NewLocation));
}

void AActor::SetActorRelativeRotation(const FRotator& NewRotation)
{
    FAttachments::SetRelative(*this, WithPart(FAttachments::GetRelative(*this), &FScenePose::Rotation, NewRotation));
}

void AActor::SetActorRelativeScale3D(const FVector& NewScale)
{
    FAttachments::SetRelative(*this, WithPart(FAttachments::GetRelative(*this), &FScenePose::Scale, NewScale));
}

void AActor::SetActorRelativeTransform(const FTransform& NewTransform)
{
    FAttachments::SetRelative(*this, ToScenePose(NewTransform));
}
