#pragma once

#include <Troupe/Core/Value.h>
#include <Troupe/Internal/Bytes.h>
#include <Troupe/Server/Server.h>

namespace Troupe
{
class FBlueprints;
}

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
    /// Another for each level and each manifest.
    static uint64 GetEpoch(const FServer& Server);
    /// As a server with those settings does, which may be taking over that state. These two give null for a game
    /// without Blueprints.
    static std::unique_ptr<FBlueprints> LoadBlueprints(const UClass* GameMode, const FServerSettings& Settings,
                                                       bool bVirtualTime = false, FBytesView State = {});
    static FBlueprints* GetBlueprints(FServer& Server);
    static FPause& GetPause(FServer& Server);
    /// Whether the player mirrors the actor, and why, as docs/editor-api.md lays it out.
    static FValue ExplainRelevancy(const FServer& Server, AActor& Actor, const APlayerController& Player);

    // A reload does these in order.

    /// Throws FError unless a server that listens on those very addresses could start in that cluster, if any.
    static void CheckCluster(const FServerSettings& Settings);
    /// Throws FError if it fails. Does nothing for a server without saves.
    static void SaveNow(FServer& Server);
    /// The world and the players, for TakeOver.
    static FBytes PackState(FServer& Server);
    /// Has every client connect anew. If the server ticks on, they resume in it.
    static void DropLinks(FServer& Server);
    /// In place of the end of the process: from now on it neither says goodbye nor saves.
    static void Abandon(FServer& Server);
    /// As FServer's constructors, with or without a transport. Throws FError if the state does not fit this build.
    static std::unique_ptr<FServer> TakeOver(UClass& GameMode, const FServerSettings& Settings, FBytesView State,
                                             std::unique_ptr<IServerTransport> Transport);
};
}
