#pragma once

#include "Http.h"

#include <Troupe/Transport/HostAndPort.h>

#include <functional>
#include <memory>

namespace Troupe
{
/// Answers one request on each connection, each on a thread of its own. No client can keep another waiting.
class FHttpServer
{
public:
    /// Is called on many threads at once, and may throw.
    using FHandler = std::function<FHttpResponse(const FHttpRequest&)>;

    static constexpr size_t MaxBodyBytes = size_t{64} * 1024;
    /// A client has to finish its request before this many newer ones are open.
    static constexpr size_t MaxReading = 64;
    /// Further connections are closed at once.
    static constexpr size_t MaxConnections = 256;

    /// Throws FError if it cannot listen there.
    FHttpServer(const FHostAndPort& Address, FHandler Handler);
    /// Waits for handlers, but only for a moment for clients.
    ~FHttpServer();

    /// With the port that was really bound.
    const FHostAndPort& GetAddress() const;

private:
    class FImpl;
    std::unique_ptr<FImpl> Impl;
};
}
