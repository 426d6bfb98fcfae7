#pragma once

#include <Troupe/Core/Types.h>

namespace Troupe
{
/// What one connection is to one actor, as bits. A property goes to a connection that has all the bits that it needs.
using FAudience = uint32;

namespace Audience
{
/// No connection has this one.
inline constexpr FAudience Nobody = 1 << 0;
inline constexpr FAudience Owner = 1 << 1;
inline constexpr FAudience NotOwner = 1 << 2;
inline constexpr FAudience Simulated = 1 << 3;
inline constexpr FAudience Autonomous = 1 << 4;
/// Each actor hands these out to its own ReplicatedIf rules, and to those of its components.
inline constexpr FAudience Rules = ~FAudience{0} << 5;
/// What a connection has that neither owns nor controls the actor.
inline constexpr FAudience Bystander = NotOwner | Simulated;

constexpr bool Includes(FAudience Has, FAudience Needs)
{
    return (Has & Needs) == Needs;
}
}
}
