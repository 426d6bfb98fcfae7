#pragma once

#include <Troupe/Client/Client.h>

#include <algorithm>

namespace Troupe
{
inline bool HasEnded(const FClient& Client)
{
    return Client.GetState() == EClientState::Left || Client.GetState() == EClientState::Failed;
}

/// The mirrors that moved within the last two seconds' worth of the server's ticks.
inline int32 CountMovingMirrors(const FClient& Client)
{
    const double Since = std::max(1.0, Client.GetServerTick() - 2 * Client.GetTickRate());
    const auto IsMoving = [Since](const FMirror* Mirror) { return Mirror->GetMovedTick() >= Since; };
    return static_cast<int32>(std::ranges::count_if(Client.GetMirrors(), IsMoving));
}
}
