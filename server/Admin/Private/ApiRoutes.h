#pragma once

#include "Router.h"
#include "TickInbox.h"

namespace Troupe
{
/// The operator's commands. Each reads its request and writes its JSON off the tick's thread.
void AddApiRoutes(FRouter& Router, FTickInbox& Inbox);
}
