#pragma once

#include "SceneFrame.h"

#include <Troupe/World/Actor.h>

namespace Troupe::Internal
{
/// The scene components within one actor. Each holds only its parent and its relative pose, and the rest is worked out
/// when it is asked for. So nothing can be stale, and moving an actor costs nothing for its components.
class FComponentTree
{
public:
    static bool IsRoot(const USceneComponent& Component);

    static FScenePose GetRelative(const USceneComponent& Component);
    static FScenePose GetWorld(const USceneComponent& Component);
    static void SetRelative(USceneComponent& Component, const FScenePose& Pose);
    static void SetWorld(USceneComponent& Component, const FScenePose& Pose);
    /// Has what depends on its pose or size catch up.
    static void NoteChanged(const USceneComponent& Component);

    /// Why it cannot be done, or null if it has been. Both are of one actor.
    static const char* Attach(USceneComponent& Component, USceneComponent& Parent,
                              const FAttachmentTransformRules& Rules);
    static void Detach(USceneComponent& Component, const FAttachmentTransformRules& Rules);
    static void SetRoot(AActor& Actor, USceneComponent* Root);

    /// Cuts the links that a constructor or a save has left to what is not the actor's, and those that close a ring.
    static void Untangle(const AActor& Actor);
    /// The same, and chooses a root if there is none.
    static void Settle(AActor& Actor);
    /// Hands its children to its parent, and leaves them where they are.
    static void Remove(USceneComponent& Component);

    /// Writes down for clients where it is in the tree.
    static void Publish(USceneComponent& Component);
    /// The reverse, for all of a mirror's replicated components.
    static void ReadPublished(AActor& Mirror);
    /// Which of `Parent`'s components the mirror is attached to. Null unless its root replicates, and so says.
    static USceneComponent* FindPublishedSocket(const AActor& Mirror, const AActor& Parent);

private:
    static FSceneFrame GetFrame(const USceneComponent& Component);
    static bool IsAtOrBelow(const USceneComponent* Component, const USceneComponent& Ancestor);
    static void SetParent(USceneComponent& Component, USceneComponent* Parent, bool bDetached,
                          const FAttachmentTransformRules& Rules);
    static void Store(USceneComponent& Component, const FScenePose& Pose);
    static USceneComponent* FindByServerName(const AActor& Mirror, const FName& Name);
};

template <class T, class F>
void ForEachComponentOf(const AActor& Actor, F&& Visit)
{
    for (UActorComponent* Component : Actor.GetComponents())
    {
        if (T* Found = Cast<T>(Component))
        {
            Visit(*Found);
        }
    }
}
}
