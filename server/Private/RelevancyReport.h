#pragma once

#include "Connection.h"

#include <Troupe/Core/Value.h>

namespace Troupe
{
/// Whether the connection mirrors the actor, and why, as docs/editor-api.md lays it out. `Connection` is null while the
/// player's link is down. It runs no game code.
FValue ReportRelevancy(AActor& Actor, const FConnection* Connection, const FServerSettings& Settings);
}
