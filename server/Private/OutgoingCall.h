#pragma once

#include "Grid.h"

#include <Troupe/Protocol/Messages.h>

namespace Troupe
{
/// A Client or NetMulticast RPC, encoded once, that waits for the end of the tick.
struct FOutgoingCall
{
    FActorIndex Actor = 0;
    /// The one player that it is for, or 0 for all that see the actor.
    FActorId Player{};
    bool bReliable = false;
    /// Without its arguments.
    FCall Header;
    /// The whole stream message if it is reliable, and otherwise the arguments.
    FBytes Bytes;
};
}
