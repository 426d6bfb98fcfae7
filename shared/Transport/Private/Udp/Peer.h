#pragma once

#include "Dtls/Footprint.h"
#include "Dtls/ServerContext.h"
#include "Dtls/Session.h"
#include "Udp/Endpoint.h"

#include <Troupe/Transport/Transport.h>

namespace Troupe
{
/// A server's session with one address. The handshake thread owns it until it opens, and the tick from then on.
struct FPeer
{
    explicit FPeer(const FServerContext& Context) : Session(Context.Get(), &CookieSubject) {}

    FDtlsSession Session;
    FPeerId Id{};
    /// The inlet at which it was last heard, and the only one that may use its session.
    int32 Home = 0;
    FRoute Route;
    FBytesView CookieSubject = Route.Remote.GetBytes();
};

/// A peer whose handshake is done, on its way to the tick.
struct FOpenedPeer
{
    /// Finding the footprint takes system calls, so this is for the handshake thread.
    explicit FOpenedPeer(std::unique_ptr<FPeer> InPeer)
        : Peer(std::move(InPeer)),
          Footprint(Peer->Session.GetSsl(),
                    {reinterpret_cast<const uint8*>(Peer.get()), reinterpret_cast<const uint8*>(&Peer->CookieSubject)})
    {
    }

    std::unique_ptr<FPeer> Peer;
    FFootprint Footprint;
};
}
