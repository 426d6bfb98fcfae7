#pragma once

#include "Attachments.h"
#include "Shapes.h"

namespace Troupe::Internal
{
/// Where things are in a world: what is attached to what, and the shapes that queries search.
class FScene
{
public:
    // These four run the game's code for components that come and go, from OnRegister to OnUnregister.
    void Add(AActor& Actor);
    void Remove(AActor& Actor);
    void Add(UActorComponent& Component);
    void Remove(UActorComponent& Component);

    /// A restored actor has its values, and so have those restored with it.
    void Relink(AActor& Actor) { FAttachments::Restore(Actor); }
    /// Game code has set its transform.
    void OnMoved(AActor& Actor);
    /// It or one of its components has moved, and its shapes and attached actors have to follow.
    void UpdateDependents(AActor& Actor);
    void UpdateMirror(AActor& Mirror);

    void EndTick() { Shapes.EndTick(); }
    void ForgetGarbage() { Shapes.Refresh(); }

    FAttachments Attachments;
    FShapes Shapes;

private:
    void Enter(UActorComponent& Component);
    void Leave(UActorComponent& Component);
};
}
