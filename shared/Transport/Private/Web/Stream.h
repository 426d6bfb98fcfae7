#pragma once

#include <Troupe/Internal/Bytes.h>
#include <Troupe/Transport/HostAndPort.h>

#include <asio/ip/tcp.hpp>
#include <asio/ssl/context.hpp>
#include <asio/ssl/stream.hpp>

#include <functional>
#include <optional>

namespace Troupe
{
/// Listens on the first of the host's addresses that this machine has. It never blocks, and is closed on exec.
/// Throws FError.
asio::ip::tcp::acceptor ListenTcp(asio::io_context& Io, const FHostAndPort& Address);

/// TLS 1.2 and later. `KeyFile` may be empty. Throws FError.
asio::ssl::context MakeTlsContext(const std::string& CertificateFile, const std::string& KeyFile);

/// A client's TCP connection, in the clear or under TLS. One read and one write may be under way at once, and their
/// callbacks must keep the stream and the buffer alive.
class FWebStream
{
public:
    using FOnDone = std::function<void(std::error_code)>;

    /// `Context` may be null.
    FWebStream(asio::ip::tcp::socket InSocket, asio::ssl::context* Context);

    void Handshake(FOnDone OnDone);
    void ReadSome(std::span<uint8> Out, std::function<void(std::error_code, size_t)> OnRead);
    /// It is done once all but a few kilobytes have left the kernel too, so that no backlog can hide there.
    void Write(FBytesView Bytes, FOnDone OnDone);
    /// Reading goes on. TLS sends no close_notify, since both HTTP and WebSockets mark their own ends.
    void EndWriting();
    void Close();

private:
    asio::ip::tcp::socket Socket;
    std::optional<asio::ssl::stream<asio::ip::tcp::socket&>> Tls;
};
}
