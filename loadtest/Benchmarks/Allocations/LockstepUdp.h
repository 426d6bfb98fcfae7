#pragma once

#include <Troupe/Core/LinkSettings.h>
#include <Troupe/Transport/Transport.h>

#include <memory>

namespace Troupe
{
class FLockstepServer;

/// Real DTLS over loopback sockets, on virtual time. A datagram is there as soon as it has been sent, and a session
/// opens within the call that asks for it, so the same calls give the same run. It has to outlive its transports.
class FLockstepUdp
{
public:
    void Advance(FDuration Duration) { Clock += Duration; }

    /// Once, before any client. The server has to outlive the clients.
    std::unique_ptr<IServerTransport> Listen(int32 Threads);
    /// `Link` applies above DTLS.
    std::unique_ptr<IClientTransport> Connect(const FLinkSettings& Link);

private:
    FTime Clock;
    FLockstepServer* Server = nullptr;
    uint64 Clients = 0;
};
}
