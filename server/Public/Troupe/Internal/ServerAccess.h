#pragma once

#include <Troupe/Core/Value.h>
#include <Troupe/Server/Server.h>

namespace Troupe::Internal
{
/// A paused server ticks on and replicates, but leaves out the world's own tick.
struct FPause
{
    bool bPaused = false;
    /// The coming ticks in which the world does tick.
    int32 StepsLeft = 0;
};

/// What the editor and Troupe's own tests do to a server, between ticks. Games have no use for it.
class FServerAccess
{
public:
    /// Has it serve no more than this share of its connections in each tick, as when it is overloaded.
    static void LimitSendShare(FServer& Server, double Share);

    static const FServerSettings& GetSettings(const FServer& Server);
    static FPause& GetPause(FServer& Server);
    /// Whether the player mirrors the actor, and why, as docs/editor-api.md lays it out.
    static FValue ExplainRelevancy(const FServer& Server, AActor& Actor, const APlayerController& Player);
};
}
