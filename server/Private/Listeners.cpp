#include "Listeners.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Pages/Pages.h>
#include <Troupe/Transport/UdpServer.h>
#include <Troupe/Transport/WebSocketServer.h>

namespace Troupe
{
namespace
{
/// A browser is sent nothing while the last is unsent, so it needs room for its last two turns, which are a second of
/// its budget each at the most, and this much for goodbyes and overhead.
constexpr size_t SpareUnsentBytes = 64 << 10;

std::optional<FWebFile> FindPlayFile(bool bInCluster, std::string_view Path)
{
    const std::optional<FPageFile> File = Path.starts_with('/') ? FindPageFile("play", Path.substr(1)) : std::nullopt;
    return File ? std::optional(FWebFile{File->ContentType, File->Body, GetPageHeaders(bInCluster)}) : std::nullopt;
}

std::unique_ptr<IServerTransport> ListenForBrowsers(const FServerSettings& Settings)
{
    CheckOrigins(Settings.WebSocketOrigins);
    try
    {
        return ListenWebSocket(
            {.Listen = Settings.WebSocketListen,
             .CertificateFile = Settings.CertificateFile,
             .KeyFile = Settings.KeyFile,
             .Origins = Settings.WebSocketOrigins,
             .Threads = Settings.Threads,
             .MaxPendingHandshakes = Settings.MaxPendingHandshakes,
             .HandshakeTimeoutSeconds = Settings.TimeoutSeconds,
             .MaxUnsentBytes = 2 * static_cast<size_t>(Settings.MaxBytesPerSecond) + SpareUnsentBytes,
             .FindFile = std::bind_front(FindPlayFile, !Settings.Cluster.Urls.empty())});
    }
    catch (const FError& Error)
    {
        throw FError(std::string(Error.what()) + " (give --ws another address, or off)");
    }
}
}

FListeners FListeners::Open(const FServerSettings& Settings)
{
    std::unique_ptr<IServerTransport> Udp = ListenUdp({.Listen = Settings.Listen,
                                                       .DataDirectory = Settings.DataDirectory,
                                                       .CertificateFile = Settings.CertificateFile,
                                                       .KeyFile = Settings.KeyFile,
                                                       .Threads = Settings.Threads,
                                                       .MaxPendingHandshakes = Settings.MaxPendingHandshakes,
                                                       .HandshakeTimeoutSeconds = Settings.TimeoutSeconds});
    if (Settings.WebSocketListen.empty())
    {
        return {std::move(Udp)};
    }
    std::unique_ptr<IServerTransport> Web = ListenForBrowsers(Settings);
    std::string Address = Web->GetAddress();
    return {CombineTransports(std::move(Udp), std::move(Web)), std::move(Address)};
}

std::string GetPlayUrl(const FServerSettings& Settings, const std::string& Address)
{
    // Both wildcards take IPv4.
    const bool bWildcard = Address.starts_with("0.0.0.0:") || Address.starts_with("[::]:");
    return (Settings.CertificateFile.empty() ? "http://" : "https://") +
           (bWildcard ? "127.0.0.1" + Address.substr(Address.rfind(':')) : Address) + "/";
}
}
