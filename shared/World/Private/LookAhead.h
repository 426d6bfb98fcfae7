#pragma once

#include <Troupe/Internal/Prefetch.h>
#include <Troupe/World/Actor.h>
#include <Troupe/World/SceneComponent.h>

namespace Troupe::Internal
{
/// Prefetches for a loop that is about to run game code for each of a list of actors. That code is likely to use the
/// actor's own members and its components, which lie three pointers deep. `GetActor` gives null past the end of the
/// list.
template <class F>
void LookAheadAtActors(int32 Index, const F& GetActor)
{
    // What a game's class adds comes after the members of ours.
    constexpr size_t GameBytes = 128;
    Prefetch(GetActor(Index + 6), sizeof(AActor) + GameBytes);
    if (const AActor* Actor = GetActor(Index + 3))
    {
        Prefetch(std::span(Actor->GetComponents().GetData(), Actor->GetComponents().Num()));
    }
    if (const AActor* Actor = GetActor(Index + 1))
    {
        for (const UActorComponent* Component : Actor->GetComponents())
        {
            Prefetch(Component, sizeof(USceneComponent));
        }
    }
}
}
