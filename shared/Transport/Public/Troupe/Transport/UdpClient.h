#pragma once

#include <Troupe/Core/LinkSettings.h>
#include <Troupe/Transport/Transport.h>

#include <memory>
#include <optional>
#include <string>

namespace Troupe
{
struct FUdpClientSettings
{
    /// HOST:PORT or [IPV6]:PORT. A name's addresses are tried in turn.
    std::string Connect;
    /// The SHA-256 of the server's certificate, in hexadecimal of either case, with or without colons.
    std::string Fingerprint;
    /// PEM certificates, one of which must vouch for the server under the host name in Connect.
    std::string CaFile;
    /// Allows a server beyond loopback with neither Fingerprint nor CaFile. Those are checked whenever they are given.
    bool bInsecure = false;
    /// Simulated faults, beneath DTLS and in both directions. Delayed datagrams move when the client is polled.
    std::optional<FLinkSettings> Link;
};

/// DTLS 1.2 over UDP, with no thread of its own. Distinct clients may live on distinct threads.
/// Resolves the host, which may block, and sends nothing until Open. Throws FError for a bad setting, an unknown host,
/// or a server beyond loopback that there is no way to check.
std::unique_ptr<IClientTransport> ConnectUdp(const FUdpClientSettings& Settings);
}
