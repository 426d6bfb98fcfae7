#pragma once

#include <Troupe/Transport/Transport.h>

#include <memory>
#include <string>

namespace Troupe
{
struct FUdpServerSettings
{
    /// HOST:PORT or [IPV6]:PORT. `[::]` takes IPv4 too, and port 0 lets the system choose.
    std::string Listen;
    /// Where the self-signed certificate is kept. When empty, every start makes a new one.
    std::string DataDirectory;
    /// A PEM chain to use instead, the server's own certificate first.
    std::string CertificateFile;
    /// Its PEM private key, unless CertificateFile holds that too.
    std::string KeyFile;
    /// How many threads call Receive, Send and Flush. Each has a socket of its own.
    int32 Threads = 1;
    /// Clients beyond this are ignored, and get in when they retry.
    int32 MaxPendingHandshakes = 1024;
    double HandshakeTimeoutSeconds = 10;
};

/// DTLS 1.2 over UDP. Handshakes run on a thread of their own, which Poll feeds.
/// Throws FError for a bad setting, an address that cannot be bound or a certificate that cannot be used.
std::unique_ptr<IServerTransport> ListenUdp(const FUdpServerSettings& Settings);
}
