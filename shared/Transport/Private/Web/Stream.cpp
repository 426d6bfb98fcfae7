#include "Web/Stream.h"

#include "Dtls/Identity.h"
#include "Udp/Socket.h"

#include <Troupe/Core/Error.h>

#include <asio/ip/v6_only.hpp>
#include <asio/write.hpp>

namespace Troupe
{
namespace
{
using asio::ip::tcp;

/// Left alone, the kernel would queue megabytes of stale updates for a slow client.
constexpr int MaxKernelUnsentBytes = 4096;

tcp::acceptor OpenAcceptor(asio::io_context& Io, const FEndpoint& Endpoint)
{
    tcp::endpoint Local;
    std::memcpy(Local.data(), Endpoint.GetNative(), Endpoint.GetNativeSize());
    // Asio's own open leaves out close-on-exec.
    const int Handle = socket(Local.protocol().family(), SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (Handle < 0)
    {
        throw std::system_error(errno, std::system_category());
    }
    tcp::acceptor Acceptor(Io, Local.protocol(), Handle);
    Acceptor.set_option(tcp::acceptor::reuse_address(true));
    if (Endpoint.IsV6())
    {
        Acceptor.set_option(asio::ip::v6_only(false));
    }
    // Connections inherit these two.
    Acceptor.set_option(tcp::no_delay(true));
    setsockopt(Handle, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &MaxKernelUnsentBytes, sizeof MaxKernelUnsentBytes);
    Acceptor.bind(Local);
    Acceptor.listen();
    return Acceptor;
}
}

tcp::acceptor ListenTcp(asio::io_context& Io, const FHostAndPort& Address)
{
    std::optional<tcp::acceptor> Acceptor;
    BindFirstAvailable(Address, "TCP", [&](const FEndpoint& Endpoint) { Acceptor = OpenAcceptor(Io, Endpoint); });
    return std::move(*Acceptor);
}

asio::ssl::context MakeTlsContext(const std::string& CertificateFile, const std::string& KeyFile)
{
    asio::ssl::context Context(asio::ssl::context::tls_server);
    SSL_CTX* Native = Context.native_handle();
    FIdentity::Load(CertificateFile, KeyFile.empty() ? CertificateFile : KeyFile).Install(*Native);
    SSL_CTX_set_options(Native, SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_session_cache_mode(Native, SSL_SESS_CACHE_OFF);
    RequireOpenSsl(SSL_CTX_set_min_proto_version(Native, TLS1_2_VERSION) == 1 &&
                   SSL_CTX_set_cipher_list(Native, "ECDHE+AESGCM:ECDHE+CHACHA20") == 1);
    return Context;
}

FWebStream::FWebStream(tcp::socket InSocket, asio::ssl::context* Context) : Socket(std::move(InSocket))
{
    if (Context != nullptr)
    {
        Tls.emplace(Socket, *Context);
    }
}

void FWebStream::Handshake(FOnDone OnDone)
{
    Tls ? Tls->async_handshake(asio::ssl::stream_base::server, std::move(OnDone)) : OnDone({});
}

void FWebStream::ReadSome(std::span<uint8> Out, std::function<void(std::error_code, size_t)> OnRead)
{
    const asio::mutable_buffer Buffer(Out.data(), Out.size());
    Tls ? Tls->async_read_some(Buffer, std::move(OnRead)) : Socket.async_read_some(Buffer, std::move(OnRead));
}

void FWebStream::Write(FBytesView Bytes, FOnDone OnDone)
{
    // A write succeeds far past the low-water mark while it fits the kernel's last segment. Only a poll heeds the mark.
    auto AwaitDrain = [this, OnDone = std::move(OnDone)](std::error_code Error, size_t /*Written*/) mutable
    { Error ? OnDone(Error) : Socket.async_wait(tcp::socket::wait_write, std::move(OnDone)); };
    const asio::const_buffer Buffer(Bytes.data(), Bytes.size());
    Tls ? asio::async_write(*Tls, Buffer, std::move(AwaitDrain))
        : asio::async_write(Socket, Buffer, std::move(AwaitDrain));
}

void FWebStream::EndWriting()
{
    ::shutdown(Socket.native_handle(), SHUT_WR);
}

void FWebStream::Close()
{
    std::error_code Ignored;
    Socket.close(Ignored); // NOLINT(bugprone-unused-return-value): the descriptor is gone either way.
}
}
