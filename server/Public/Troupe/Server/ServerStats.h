#pragma once

#include <Troupe/Core/Types.h>

#include <string>

namespace Troupe
{
/// Totals since the server started, except where a comment says "now".
struct FServerStats
{
    uint64 Ticks = 0;
    /// Ticks that were left out because the server was too late to catch up.
    uint64 TicksSkipped = 0;
    /// The sum of `Connections` over all ticks.
    uint64 ConnectionTicks = 0;
    /// Now: players whose link is up, and players within their grace period.
    uint64 Connections = 0;
    uint64 AwaitingResume = 0;
    /// Now: actors that replicate.
    uint64 Actors = 0;

    uint64 Joins = 0;
    uint64 Resumes = 0;
    uint64 Timeouts = 0;
    uint64 HandshakesFailed = 0;
    uint64 HandshakesRefused = 0;
    uint64 RefusedFull = 0;
    uint64 RefusedVersion = 0;
    uint64 RefusedName = 0;
    uint64 RefusedTicket = 0;
    uint64 RefusedByGame = 0;
    /// The player's saved state cannot be restored, or there is no room to keep more (MaxUnsavedBytes).
    uint64 RefusedBySave = 0;
    uint64 KickedByGame = 0;
    uint64 KickedByAdmin = 0;
    uint64 KickedByValidation = 0;
    uint64 KickedForProtocol = 0;
    uint64 KickedForBacklog = 0;

    /// UDP payload, so with the cipher's overhead, and WebSocket frames before any cipher.
    uint64 BytesSent = 0;
    uint64 BytesReceived = 0;
    uint64 DatagramsDropped = 0;
    uint64 DatagramsUnsent = 0;
    /// Datagrams that the kernel threw away, nearly always because the socket's receive buffer was full.
    uint64 KernelDrops = 0;
    /// Packets to players whose fate is known. One that was merely overtaken by another is not lost.
    uint64 PacketsDelivered = 0;
    uint64 PacketsLost = 0;
    /// From an authenticated client, but no valid message.
    uint64 MessagesMalformed = 0;

    /// Server RPCs that ran, and those that were dropped.
    uint64 CallsRun = 0;
    uint64 CallsMalformed = 0;
    uint64 CallsOverRate = 0;
    /// RPCs in either direction that were dropped: the target was gone, had the wrong owner or none, or was out of
    /// view.
    uint64 CallsOnDeadTarget = 0;
    uint64 CallsOnUnownedTarget = 0;
    uint64 CallsOnIrrelevantTarget = 0;
    /// Unreliable RPCs to clients that did not fit the budget.
    uint64 CallsOverBudget = 0;

    /// Updates that had to wait for a later tick's budget.
    uint64 UpdatesDeferred = 0;
    /// Times that a relevant actor was not mirrored because of MaxMirrors.
    uint64 MirrorsOverLimit = 0;
    /// Values, updates and RPCs that were not sent because they are past a size limit.
    uint64 ValuesOverLimit = 0;

    uint64 SavesWritten = 0;
    uint64 SavesFailed = 0;
    /// Now, of the last good save of this run: its Unix time, and its size.
    uint64 LastSaveTime = 0;
    uint64 LastSaveBytes = 0;
    /// Now: the state of players who have left since.
    uint64 UnsavedBytes = 0;

    /// Times that the server began to lower send rates because ticks overran, and the ticks that ran with them lowered.
    uint64 Overloads = 0;
    uint64 TicksOverloaded = 0;
    /// Now: how often each client is sent updates, against the tick rate. Below 100 only when overloaded.
    uint64 SendRatePercent = 100;

    /// Now: open WebSockets, of players and of those on their way in or out.
    uint64 WebSockets = 0;
    /// Requests at the browsers' port that were malformed, too large, too slow, or from an origin that may not connect.
    uint64 WebRequestsRefused = 0;
    /// WebSockets that were closed for a bad frame, or for leaving too much unread.
    uint64 WebSocketsDropped = 0;
    /// Ticks that a browser was not sent, because it had yet to take in earlier ones.
    uint64 SendsWithheld = 0;

    /// Times that changed Blueprints were loaded, and that one was not, for a fault in it.
    uint64 BlueprintReloads = 0;
    uint64 BlueprintsRefused = 0;
    /// Calls of a script that ended in an error.
    uint64 ScriptErrors = 0;
    /// Times that another binary has taken the server over. Each starts the other totals from 0.
    uint64 Reloads = 0;

    /// Now: 1 if NATS has answered the latest renewal of the lease.
    uint64 ClusterUp = 0;
    /// Now: 1 after FServer::Drain.
    uint64 Draining = 0;
    /// Joins that were sent on to another server, and that were turned away for now.
    uint64 Referrals = 0;
    uint64 RefusedByCluster = 0;
    /// Players who came with a pass, who left for another server, and who had to stay.
    uint64 ZoneArrivals = 0;
    uint64 ZoneDepartures = 0;
    uint64 ZoneTravelsFailed = 0;
    /// Players who were dropped without a save, because the lease had run out.
    uint64 KickedForLease = 0;
    /// Of UWorld::Publish. One is dropped if it cannot leave, or cannot be read.
    uint64 ZoneMessagesPublished = 0;
    uint64 ZoneMessagesReceived = 0;
    uint64 ZoneMessagesDropped = 0;
};

/// What was measured in one tick.
struct FTickSample
{
    /// The phases, in order.
    double ReceiveSeconds = 0;
    double CallsSeconds = 0;
    double GameSeconds = 0;
    double RelevancySeconds = 0;
    double CaptureSeconds = 0;
    double SendSeconds = 0;
    double CleanUpSeconds = 0;
    double SaveSeconds = 0;
    /// What FServer::Run spent on emptying the socket while it waited for this tick.
    double PollSeconds = 0;
    /// Of one connection. They take turns, so this costs the same for any number. 0 if there is none to give.
    double RoundTripSeconds = 0;
    /// The part of the phases and of PollSeconds that only the game's thread can do.
    double SerialSeconds = 0;

    /// The sum of the phases.
    double GetTickSeconds() const
    {
        return ReceiveSeconds + CallsSeconds + GameSeconds + RelevancySeconds + CaptureSeconds + SendSeconds +
               CleanUpSeconds + SaveSeconds;
    }
};

/// What one property of one class has cost on the wire, over all connections, without the packets around it.
struct FPropertyTraffic
{
    std::string Class;
    std::string Property;
    uint64 Bytes = 0;
};
}
