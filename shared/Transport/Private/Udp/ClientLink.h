#pragma once

#include "Udp/Socket.h"

#include <Troupe/Transport/LinkSimulator.h>
#include <Troupe/Transport/Transport.h>

#include <absl/functional/function_ref.h>

#include <memory>
#include <optional>

namespace Troupe
{
/// What lies beneath a client's DTLS: a connected socket, behind a simulated link if one was asked for.
class FClientLink
{
public:
    /// Datagrams are counted in `Stats` on the client's side of the simulated link. Throws FError for bad settings.
    FClientLink(const std::optional<FLinkSettings>& Settings, FTransportStats& Stats);

    /// Starts afresh on a new socket. Throws std::system_error.
    void Connect(const FEndpoint& Server);
    void Disconnect();

    /// Packs whole records into datagrams.
    void Send(FBytesView Records);
    /// Sends at once whatever the simulated link is delaying.
    void Expedite();
    /// Hands over a bounded number of datagrams. The handler may call anything but Poll.
    void Poll(absl::FunctionRef<void(FBytesView)> Handler);

    /// The latest complaint from the network since Connect, such as a closed port. Anybody can forge one.
    std::error_code GetError() const { return Error; }
    /// Over every socket that it has had.
    uint64 CountKernelDrops() const { return EarlierDrops + (Socket ? Socket->CountDrops() : 0); }
    void Prefetch() const;

private:
    struct FSimulation
    {
        FLinkSimulator Up;
        FLinkSimulator Down;
        FBytes Leaving;
        FBytes Arrived;
    };

    void Transmit(FBytesView Datagram);
    void TransmitDue(FTime Now);
    void ReadSocket(absl::FunctionRef<void(FBytesView)> Handler);

    std::optional<FSocket> Socket;
    /// Tells a loop that its handler has given up the socket that it was reading.
    uint64 Disconnects = 0;
    uint64 EarlierDrops = 0;
    std::error_code Error;
    FTransportStats& Stats;
    std::unique_ptr<FSimulation> Simulation;
};
}
