#pragma once

#include "Ledger.h"

#include <Troupe/World/World.h>

// A world and its players as one document, so that pointers between them hold. Unlike a save it has the game mode, the
// game state and the players' controllers, states and pawns even if their classes are Transient.

namespace Troupe
{
FBytes PackWholeWorld(UWorld& World, const FLedger& Ledger);
/// The actors have yet to begin play. Throws FError if one of them, or one of their values, does not fit this build.
std::vector<AActor*> UnpackWholeWorld(FBytesView Bytes, UWorld& World, const UClass& GameMode, FLedger& Ledger);
}
