#include "Scene.h"

#include "ComponentTree.h"
#include "WorldState.h"

#include <Troupe/Internal/SceneAccess.h>

namespace Troupe::Internal
{
void FScene::Add(AActor& Actor)
{
    FComponentTree::Settle(Actor);
    // A copy, since game code may add and remove components. One that it adds catches up as it is registered.
    const TArray<UActorComponent*> Components = Actor.OwnedComponents;
    std::ranges::for_each(Components, [this](UActorComponent* Component) { Enter(*Component); });
    if (!Actor.bBeingDestroyed)
    {
        RunGameCode(Actor, "PreInitializeComponents", [&] { Actor.PreInitializeComponents(); });
    }
    std::ranges::for_each(Components, &UActorComponent::Initialize);
}

void FScene::Remove(AActor& Actor)
{
    for (UActorComponent* Component : TArray<UActorComponent*>(Actor.OwnedComponents))
    {
        Leave(*Component);
    }
    Attachments.Remove(Actor);
}

void FScene::Add(UActorComponent& Component)
{
    Enter(Component);
    Component.Initialize();
}

void FScene::Remove(UActorComponent& Component)
{
    Leave(Component);
    if (auto* Placed = Cast<USceneComponent>(&Component))
    {
        FAttachments::Remove(*Placed);
        FComponentTree::Remove(*Placed);
    }
}

void FScene::Enter(UActorComponent& Component)
{
    if (Component.bEntered || Component.bBeingDestroyed || Component.GetOwner()->bBeingDestroyed)
    {
        return;
    }
    if (auto* Shape = Cast<UShapeComponent>(&Component))
    {
        Shapes.Add(*Shape);
    }
    Component.Enter();
}

void FScene::Leave(UActorComponent& Component)
{
    if (auto* Shape = Cast<UShapeComponent>(&Component))
    {
        Shapes.Remove(*Shape);
    }
    Component.Leave();
}

void FScene::OnMoved(AActor& Actor)
{
    FAttachments::Measure(Actor);
    UpdateDependents(Actor);
}

void FScene::UpdateDependents(AActor& Actor)
{
    Shapes.MarkStale(Actor);
    FAttachments::CarryChildren(Actor);
}

void FScene::UpdateMirror(AActor& Mirror)
{
    FComponentTree::ReadPublished(Mirror);
    Attachments.UpdateMirror(Mirror);
    if (Mirror.bKnownToScene)
    {
        Shapes.MarkStale(Mirror);
    }
}

void UpdateSceneFromMirror(AActor& Mirror)
{
    FWorldState::Of(Mirror)->Scene.UpdateMirror(Mirror);
}
}
