#pragma once

#include <Troupe/Server/ServerSettings.h>
#include <Troupe/Transport/Transport.h>

#include <memory>

namespace Troupe
{
/// The ports that a server's players come in by.
struct FListeners
{
    /// Throws FError.
    static FListeners Open(const FServerSettings& Settings);

    /// For the players of every port.
    std::unique_ptr<IServerTransport> Transport;
    /// HOST:PORT as it was bound, or empty if browsers have no port.
    std::string WebSocketAddress;
};

/// Where a browser on this machine finds the play page of a port that was bound to `Address`.
std::string GetPlayUrl(const FServerSettings& Settings, const std::string& Address);
}
