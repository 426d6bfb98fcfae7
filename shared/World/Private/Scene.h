#pragma once

#include <Troupe/World/Actor.h>

namespace Troupe::Internal
{
/// Where things are in a world: what is attached to what, and the grid that queries search.
class FScene
{
public:
    void Add(AActor& /*Actor*/) {}
    void Remove(AActor& /*Actor*/) {}
    void Add(UActorComponent& /*Component*/) {}
    void Remove(UActorComponent& /*Component*/) {}
    void BeginTick() {}
    void EndTick() {}
    void ForgetGarbage() {}
};
}
