#pragma once

#include <Troupe/Internal/ClientAccess.h>

namespace Troupe
{
inline bool HasEnded(const FClient& Client)
{
    return Client.GetState() == EClientState::Left || Client.GetState() == EClientState::Failed;
}

/// The mirrors that moved within the last two seconds' worth of the server's ticks.
inline int32 CountMovingMirrors(const FClient& Client)
{
    return FClientAccess::SurveyMotion(Client).Moving;
}
}
