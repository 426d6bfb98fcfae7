#pragma once

#include "Router.h"
#include "TickInbox.h"

#include <Troupe/Admin/AdminPort.h>

namespace Troupe
{
/// The operator's commands. Whatever takes time, such as JSON of any size, is done off the tick's thread.
void AddApiRoutes(FRouter& Router, FTickInbox& Inbox, const FAdminSettings& Settings);
}
