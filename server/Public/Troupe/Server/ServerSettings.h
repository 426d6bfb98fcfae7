#pragma once

#include <Troupe/Core/ClusterSettings.h>
#include <Troupe/Core/ValueLimits.h>

#include <map>
#include <string>

namespace Troupe
{
/// docs/limits.md says what happens past each limit.
struct FServerSettings
{
    /// Told to clients, so that a program that knows several games can tell which this is.
    std::string GameName;
    /// HOST:PORT. Port 0 lets the system choose.
    std::string Listen = "127.0.0.1:7777";
    /// Ticks per second, from 1 to 1,000.
    double TickRate = 30;
    /// The threads of the tick, the calling one included.
    int32 Threads = 1;
    /// Seconds between status lines in the log. 0 means none.
    double StatusIntervalSeconds = 5;

    /// The level that a new world starts in. If empty, the first of the game's LEVELS, if it has any.
    std::string Level;
    /// Each NAME.toml in it is a level, which beats a built-in one of that name.
    std::string LevelDirectory;
    /// From names to TOML. These beat both.
    std::map<std::string, std::string> LevelTexts;

    /// Where the server keeps its save and its self-signed certificate. If empty, it saves nothing, and makes a new
    /// certificate each time that it starts.
    std::string DataDirectory;
    /// Seconds between saves. 0 means only on request and when stopping.
    double SaveIntervalSeconds = 60;
    /// The state of players who have left, which waits for the next save.
    int32 MaxUnsavedBytes = 256 << 20;

    /// PEM files that replace the self-signed certificate.
    std::string CertificateFile;
    std::string KeyFile;
    /// A PEM public key. With one, only holders of a ticket signed by its private key may join.
    std::string AuthPublicKeyFile;

    /// Players, counting those whose link is down.
    int32 MaxConnections = 10'000;
    /// Clients in the handshake at each port, and as many again that have finished it but not yet joined.
    int32 MaxPendingHandshakes = 1024;
    /// A link counts as down when the client has acknowledged nothing new for this long.
    double TimeoutSeconds = 10;
    /// How long a player whose link is down keeps its controller and pawn. 0 logs it out at once.
    double ResumeGraceSeconds = 30;

    /// The budget of each connection, before the cipher's overhead. Under congestion it is lowered by itself.
    int32 MaxBytesPerSecond = 256 * 1024;
    /// Actors that one client can mirror, up to 65,535.
    int32 MaxMirrors = 65'535;
    /// Earlier values kept of each field, here and on clients. One that changes more often than this before a client
    /// acknowledges it is sent whole, which for a large container is costly.
    int32 HistoryLength = 32;
    /// A client is sent the checksums of one of its mirrors every so many ticks. 0 means never.
    int32 CheckIntervalTicks = 8;

    /// Server RPCs from one client, on average and at once.
    int32 MaxCallsPerSecond = 300;
    int32 MaxCallBurst = 600;
    /// One RPC from a client.
    int32 MaxCallBytes = 256 * 1024;
    /// Reliable RPCs from one client that wait for the rate limit.
    int32 MaxReceiveQueueBytes = 1 << 20;
    /// One actor's update, or one RPC to a client.
    int32 MaxUpdateBytes = 4 << 20;
    /// Reliable RPCs to one client that it has not acknowledged.
    int32 MaxSendQueueBytes = 8 << 20;
    FValueLimits Values;

    /// When ticks keep overrunning, each client is sent updates less often, but at least this many times a second. At
    /// TickRate or above, that is off.
    double MinSendRate = 5;

    /// HOST:PORT, where browsers get the play page and their WebSocket, under TLS if there is a CertificateFile. If
    /// empty, they have no port.
    std::string WebSocketListen;
    /// The origins of pages that may connect although they come neither from that port nor from loopback, between
    /// commas. `*` means any.
    std::string WebSocketOrigins;

    /// Each NAME.lua in it is a Blueprint, which beats a built-in one of that name, and is reloaded when it is saved.
    std::string BlueprintDirectory;
    /// From names to Lua. These beat both.
    std::map<std::string, std::string> BlueprintTexts;
    /// Lua instructions in one call of a script, with all that it calls. Calls to C++ and new memory count too.
    int32 MaxScriptSteps = 1'000'000;
    /// The memory of all scripts together.
    int32 MaxScriptBytes = 128 << 20;

    FClusterSettings Cluster;
};
}
