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
    FRoute Route;
    FBytesView CookieSubject = Route.Remote.GetBytes();
    /// Only until the peer is in a table.
    std::unique_ptr<FFootprint> Footprint;

    /// Once the session is open.
    void FindFootprint()
    {
        const FBytesView Used(reinterpret_cast<const uint8*>(this), reinterpret_cast<const uint8*>(&CookieSubject));
        Footprint = std::make_unique<FFootprint>(Session.GetSsl(), Used);
    }
};
}
