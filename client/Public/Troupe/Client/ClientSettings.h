#pragma once

#include <Troupe/Core/LinkSettings.h>
#include <Troupe/Core/Translations.h>
#include <Troupe/Core/ValueLimits.h>

#include <optional>
#include <string>

namespace Troupe
{
/// docs/limits.md says what happens past each limit.
struct FClientSettings
{
    /// HOST:PORT.
    std::string Connect = "127.0.0.1:7777";
    /// Up to 64 bytes of UTF-8 without control characters. A server that asks for tickets goes by the ticket's name.
    std::string Name = "Player";
    /// A signed JWT, for a server that asks for one.
    std::string Ticket;

    /// How to check the server's certificate. Beyond loopback, one of the three is needed.
    std::string Fingerprint;
    std::string CaFile;
    bool bInsecure = false;

    /// Also builds the mirrors as actors of this program's own classes, in GetWorld().
    bool bTypedMirrors = true;
    /// The language that the server's FTexts read in.
    FTranslations Translations;

    /// How far display poses lag behind the newest state, up to 1. It is at least two ticks, and grows with jitter.
    double InterpolationSeconds = 0.1;

    /// Silence after which joining has failed, or a link counts as down.
    double TimeoutSeconds = 5;
    /// How long to keep trying to get back once the link is down. 0 gives up at once.
    double ReconnectSeconds = 30;

    /// Everything that the server sends is also written to this file.
    std::string RecordFile;
    /// Plays such a file in place of connecting. Each Tick plays what one Tick received.
    std::string ReplayFile;
    /// Makes the network worse, for testing.
    std::optional<FLinkSettings> Link;

    /// The manifest, one actor's update, or one RPC from the server.
    int32 MaxUpdateBytes = 16 << 20;
    /// Reliable RPCs that the server has not acknowledged.
    int32 MaxSendQueueBytes = 4 << 20;
    /// The state of all mirrors together, with the history that deltas need.
    int64 MaxMirrorBytes = int64{1} << 30;
    FValueLimits Values;
};
}
