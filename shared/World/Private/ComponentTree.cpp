#include "ComponentTree.h"

#include "WorldState.h"

namespace Troupe::Internal
{
namespace
{
/// Then its place in the tree is the server's to say.
bool IsMirroredComponent(const USceneComponent& Component)
{
    return FWorldAccess::GetNetId(Component) != 0 && !Component.GetOwner()->HasAuthority();
}

bool IsLivePartOf(const USceneComponent* Component, const AActor& Actor)
{
    return IsValid(Component) && Component->GetOwner() == &Actor;
}
}

bool FComponentTree::IsRoot(const USceneComponent& Component)
{
    const AActor* Actor = Component.GetOwner();
    return Actor != nullptr && Actor->RootComponent == &Component;
}

FSceneFrame FComponentTree::GetFrame(const USceneComponent& Component)
{
    FSceneFrame Frame{.bAbsoluteRotation = Component.bAbsoluteRotation, .bAbsoluteScale = Component.bAbsoluteScale};
    if (Component.AttachParent != nullptr)
    {
        Frame.Parent = GetWorld(*Component.AttachParent);
    }
    else if (const AActor* Actor = Component.GetOwner(); Actor != nullptr && !Component.bDetached)
    {
        Frame.Parent = FAttachments::GetWorld(*Actor);
    }
    return Frame;
}

FScenePose FComponentTree::GetRelative(const USceneComponent& Component)
{
    return IsRoot(Component)
               ? FAttachments::GetRelative(*Component.GetOwner())
               : FScenePose{Component.RelativeLocation, Component.RelativeRotation, Component.RelativeScale3D};
}

FScenePose FComponentTree::GetWorld(const USceneComponent& Component)
{
    return IsRoot(Component) ? FAttachments::GetWorld(*Component.GetOwner())
                             : GetFrame(Component).ToWorld(GetRelative(Component));
}

void FComponentTree::SetRelative(USceneComponent& Component, const FScenePose& Pose)
{
    if (IsRoot(Component))
    {
        return FAttachments::SetRelative(*Component.GetOwner(), Pose);
    }
    Store(Component, Pose);
    NoteChanged(Component);
}

void FComponentTree::SetWorld(USceneComponent& Component, const FScenePose& Pose)
{
    IsRoot(Component) ? FAttachments::SetWorld(*Component.GetOwner(), Pose)
                      : SetRelative(Component, GetFrame(Component).Adjust(GetRelative(Component), Pose));
}

void FComponentTree::Store(USceneComponent& Component, const FScenePose& Pose)
{
    Component.RelativeLocation = Pose.Location;
    Component.RelativeRotation = Pose.Rotation.GetNormalized();
    Component.RelativeScale3D = Pose.Scale;
}

void FComponentTree::NoteChanged(const USceneComponent& Component)
{
    if (AActor* Actor = Component.GetOwner(); Actor != nullptr && Actor->bKnownToScene)
    {
        FWorldState::Of(*Actor)->Scene.UpdateDependents(*Actor);
    }
}

bool FComponentTree::IsAtOrBelow(const USceneComponent* Component, const USceneComponent& Ancestor)
{
    while (Component != nullptr && Component != &Ancestor)
    {
        Component = Component->AttachParent;
    }
    return Component != nullptr;
}

const char* FComponentTree::Attach(USceneComponent& Component, USceneComponent& Parent,
                                   const FAttachmentTransformRules& Rules)
{
    // A constructor may put its root under the component that is about to take its place.
    if (IsAtOrBelow(&Parent, Component) || (IsRoot(Component) && Component.GetWorld() != nullptr))
    {
        return "that would form a cycle";
    }
    SetParent(Component, &Parent, false, Rules);
    return nullptr;
}

void FComponentTree::Detach(USceneComponent& Component, const FAttachmentTransformRules& Rules)
{
    SetParent(Component, nullptr, true, Rules);
}

void FComponentTree::SetParent(USceneComponent& Component, USceneComponent* Parent, bool bDetached,
                               const FAttachmentTransformRules& Rules)
{
    const FScenePose World = GetWorld(Component);
    Component.AttachParent = Parent;
    Component.bDetached = bDetached;
    if (!IsRoot(Component))
    {
        SetRelative(Component, GetFrame(Component).Admit(GetRelative(Component), World, Rules));
    }
    Publish(Component);
}

void FComponentTree::SetRoot(AActor& Actor, USceneComponent* Root)
{
    USceneComponent* Old = std::exchange(Actor.RootComponent, Root);
    if (Root != nullptr)
    {
        // A constructor may have scaled it before making it the root. A mirror or a save has that in the actor already.
        const FVector Scale = Root->RelativeScale3D;
        Root->AttachParent = nullptr;
        Root->bDetached = false;
        Store(*Root, {});
        if (!Actor.bBegunPlay && !Actor.bRestored && Actor.HasAuthority())
        {
            Actor.SetActorScale3D(Actor.ActorScale * Scale);
        }
    }
    for (USceneComponent* Changed : {Old, Root})
    {
        if (Changed != nullptr)
        {
            Publish(*Changed);
            NoteChanged(*Changed);
        }
    }
}

void FComponentTree::Untangle(const AActor& Actor)
{
    const auto Check = [&](USceneComponent& Component)
    {
        // The count ends a walk that leads into a ring of others, which is cut when their turn comes.
        const USceneComponent* Above = Component.AttachParent;
        for (int32 Steps = Actor.GetComponents().Num(); Steps > 0 && Above != nullptr && Above != &Component; --Steps)
        {
            Above = Above->AttachParent;
        }
        if (Above == &Component || !IsLivePartOf(Component.AttachParent, Actor))
        {
            Component.AttachParent = nullptr;
        }
    };
    ForEachComponentOf<USceneComponent>(Actor, Check);
}

void FComponentTree::Settle(AActor& Actor)
{
    Untangle(Actor);
    USceneComponent* Root = IsLivePartOf(Actor.RootComponent, Actor) ? Actor.RootComponent : nullptr;
    Actor.RootComponent = nullptr;
    // What was added in play did not become the root then, so it must not after a restore.
    const bool bMayChoose = !Actor.bRestored;
    ForEachComponentOf<USceneComponent>(Actor,
                                        [&](USceneComponent& Component)
                                        {
                                            if (bMayChoose && Root == nullptr && Component.AttachParent == nullptr &&
                                                !Component.bDetached && GetRelative(Component) == FScenePose() &&
                                                !IsMirroredComponent(Component))
                                            {
                                                Root = &Component;
                                            }
                                        });
    SetRoot(Actor, Root);
    ForEachComponentOf<USceneComponent>(Actor, Publish);
}

void FComponentTree::Remove(USceneComponent& Component)
{
    AActor& Actor = *Component.GetOwner();
    ForEachComponentOf<USceneComponent>(
        Actor,
        [&](USceneComponent& Child)
        {
            if (Child.AttachParent == &Component && (IsRoot(Component) || IsMirroredComponent(Child)))
            {
                Child.AttachParent = nullptr;
                Publish(Child);
            }
            else if (Child.AttachParent == &Component)
            {
                SetParent(Child, Component.AttachParent, Component.bDetached, EAttachmentRule::KeepWorld);
            }
        });
    Actor.RootComponent = IsRoot(Component) ? nullptr : Actor.RootComponent;
}

void FComponentTree::Publish(USceneComponent& Component)
{
    if (!IsMirroredComponent(Component))
    {
        Component.bIsRootComponent = IsRoot(Component);
        const USceneComponent* Parent =
            IsRoot(Component) ? FAttachments::GetSocket(*Component.GetOwner()) : Component.AttachParent;
        Component.AttachParentName = Parent != nullptr ? Parent->GetFName() : NAME_None;
    }
}

void FComponentTree::ReadPublished(AActor& Mirror)
{
    const auto LetGo = [&](USceneComponent& Component)
    {
        if (IsMirroredComponent(Component))
        {
            Component.AttachParent = nullptr;
            if (Component.bIsRootComponent != IsRoot(Component))
            {
                SetRoot(Mirror, Component.bIsRootComponent ? &Component : nullptr);
            }
        }
    };
    const auto TakeHold = [&](USceneComponent& Component)
    {
        if (IsMirroredComponent(Component) && !IsRoot(Component))
        {
            USceneComponent* Parent = FindByServerName(Mirror, Component.AttachParentName);
            Component.AttachParent = IsAtOrBelow(Parent, Component) ? nullptr : Parent;
        }
    };
    // All let go first, or a parent and a child that have changed places would look like a cycle.
    ForEachComponentOf<USceneComponent>(Mirror, LetGo);
    ForEachComponentOf<USceneComponent>(Mirror, TakeHold);
}

USceneComponent* FComponentTree::FindPublishedSocket(const AActor& Mirror, const AActor& Parent)
{
    const USceneComponent* Root = Mirror.RootComponent;
    return Root != nullptr && IsMirroredComponent(*Root) ? FindByServerName(Parent, Root->AttachParentName) : nullptr;
}

/// A mirror's component has a number after its name if it came in the update that took its namesake away.
USceneComponent* FComponentTree::FindByServerName(const AActor& Mirror, const FName& Name)
{
    if (Name.IsNone())
    {
        return nullptr;
    }
    const FComponentEntry* Entry =
        Mirror.ActorComponents.FindByPredicate([&](const FComponentEntry& Each) { return Each.Name == Name; });
    return Entry != nullptr ? Cast<USceneComponent>(FWorldAccess::FindComponent(Mirror, Entry->Id))
                            : Cast<USceneComponent>(FObjects::FindInner(Mirror, Name));
}
}
