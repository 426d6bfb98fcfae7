#pragma once

#include <Troupe/Transport/Transport.h>

#include <functional>
#include <memory>
#include <optional>

namespace Troupe
{
/// Its views must outlast the transport.
struct FWebFile
{
    std::string_view ContentType;
    std::string_view Body;
    /// Names and values.
    std::span<const std::pair<std::string_view, std::string_view>> Headers;
};

struct FWebSocketSettings
{
    /// HOST:PORT or [IPV6]:PORT. `[::]` takes IPv4 too, and port 0 lets the system choose.
    std::string Listen;
    /// A PEM chain. With one the port speaks only TLS, and without one never.
    std::string CertificateFile;
    /// Its PEM private key, unless CertificateFile holds that too.
    std::string KeyFile;
    /// Further origins whose pages may connect, between commas, or `*`.
    std::string Origins;
    /// How many threads call Send and Flush.
    int32 Threads = 1;
    /// Connections that have yet to become sessions, or are closing.
    int32 MaxPendingHandshakes = 1024;
    /// For a request to arrive, and again for its answer to leave.
    double HandshakeTimeoutSeconds = 10;
    /// A connection with more than this waiting for the kernel is closed.
    size_t MaxUnsentBytes = 1 << 20;
    /// Answers a GET of any path but /ws, which it is given without its query. It runs on the transport's thread.
    std::function<std::optional<FWebFile>(std::string_view Path)> FindFile;
};

/// WebSockets at /ws, with one message in each binary message. All its peers are streams. Sockets, TLS and HTTP run on
/// a thread of their own. Destroying it closes every session, and waits up to a second for that to be heard.
/// Throws FError for a bad origin, an address that cannot be bound or a certificate that cannot be used.
std::unique_ptr<IServerTransport> ListenWebSocket(const FWebSocketSettings& Settings);

/// Throws FError unless the text suits FWebSocketSettings::Origins.
void CheckOrigins(std::string_view Origins);

/// One transport with the peers of both. Its clock, address and fingerprint are those of `Datagrams`.
std::unique_ptr<IServerTransport> CombineTransports(std::unique_ptr<IServerTransport> Datagrams,
                                                    std::unique_ptr<IServerTransport> Streams);
}
