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
}
