#pragma once

#include <Troupe/World/Actor.h>

namespace Troupe::Internal
{
/// A world's systems, and the actors that each matches.
class FSystems
{
public:
    void Add(UActorComponent& /*Component*/) {}
    void Remove(UActorComponent& /*Component*/) {}
    void Remove(AActor& /*Actor*/) {}
    void Tick(double /*DeltaSeconds*/) {}
    void ForgetGarbage() {}
};
}
