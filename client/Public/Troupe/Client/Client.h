#pragma once

#include <Troupe/Client/ClientSettings.h>
#include <Troupe/Client/Mirror.h>
#include <Troupe/World/World.h>

#include <memory>
#include <vector>

namespace Troupe
{
class FClientCore;
class IClientTransport;

enum class EClientState : uint8
{
    Connecting,
    Joined,
    /// The link is down, or the player is moving to another server. The mirrors stay as they were until the client is
    /// back, and are then built anew.
    Reconnecting,
    /// For good, because of Disconnect, the server's stopping, or the end of a replay. The mirrors stay as they were.
    Left,
    /// For good, because it was refused, kicked or lost. The mirrors stay as they were.
    Failed,
};

/// Totals since the client was made.
struct FClientStats
{
    /// UDP payload, so with the cipher's overhead.
    uint64 BytesSent = 0;
    uint64 BytesReceived = 0;
    uint64 DatagramsDropped = 0;
    uint64 MessagesMalformed = 0;
    /// Overtaken by a later tick, so of no use.
    uint64 PacketsStale = 0;

    uint64 Spawns = 0;
    uint64 Removals = 0;
    uint64 Updates = 0;
    /// The updates that changed a mirror's location.
    uint64 Moves = 0;
    /// RPCs in either direction whose target or link was missing, or which were too large.
    uint64 CallsDropped = 0;
    uint64 Reconnections = 0;
    /// Times that it has followed its player to another server of a cluster. They are no reconnections.
    uint64 ServerChanges = 0;
    /// Times that the server had this client's pawn more than a centimetre from its prediction, or at another velocity.
    uint64 Corrections = 0;

    /// Times that a mirror was compared with the server's checksums, and times that it differed. Each mismatch is
    /// logged with its class, actor and property.
    uint64 MirrorChecks = 0;
    uint64 MirrorMismatches = 0;

    /// Smoothed. It includes the wait for the server's tick and for this client's. 0 until it has been measured.
    double RoundTripSeconds = 0;
};

/// One player's connection, and its mirrors of the server's actors. Use it from one thread at a time.
class FClient
{
public:
    /// Starts to connect. Throws FError for a bad setting, an unknown host, or a file that cannot be used.
    explicit FClient(const FClientSettings& Settings);
    /// For Troupe's own use.
    FClient(const FClientSettings& Settings, std::unique_ptr<IClientTransport> Transport);
    ~FClient();

    /// Takes in what has arrived, ticks the typed mirrors, and sends. Never waits. Call it once a frame.
    void Tick();
    /// The last step of Tick: sends the RPCs that were called since, without waiting for the next.
    void Flush();
    /// Logs out. The destructor does so too. Reliable RPCs still under way get one last try.
    void Disconnect();

    EClientState GetState() const;
    /// Why it is Left or Failed, in one line. It may hold the server's words, so treat it as untrusted text.
    const std::string& GetReason() const;

    /// Null stops the events. They cost nothing without a listener.
    void SetListener(IMirrorListener* Listener);

    /// These are known once it has joined.
    const std::string& GetGameName() const;
    /// The level. Empty if the server has none.
    const std::string& GetMapName() const;
    double GetTickRate() const;
    /// The newest tick that the client has heard of.
    uint32 GetServerTick() const;
    /// What the server's UWorld::GetTimeSeconds gave at this client's latest Tick. Until the next join or travel, it
    /// never runs backwards.
    double GetServerTimeSeconds() const;
    /// The earlier moment on that clock which display poses show.
    double GetViewTimeSeconds() const;
    FActorId GetControllerId() const;
    /// 0 while it has no pawn.
    FActorId GetPawnId() const;

    /// Where the typed mirrors live.
    UWorld& GetWorld() const;

    int32 GetNumMirrors() const;
    /// In no particular order.
    std::vector<const FMirror*> GetMirrors() const;
    const FMirror* FindMirror(FActorId Id) const;
    /// `{"tick": 90, "actors": […]}`, with every mirror's ToValue in order of id.
    FValue Dump() const;

    /// Calls a Server RPC, named `Function` or `Component.Function`, with values shaped as FMirror gives them. Returns
    /// false, and counts it, if there is no such mirror or the link is down. Throws FError if the class has no such
    /// RPC, or the arguments don't fit it.
    bool Call(FActorId Target, std::string_view Function, const std::vector<FValue>& Arguments = {});

    FClientStats GetStats() const;

private:
    friend class FClientAccess;
    friend class FTestSession;

    std::unique_ptr<FClientCore> Core;
};
}
