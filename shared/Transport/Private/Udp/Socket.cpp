#include "Udp/Socket.h"

#include "Quote.h"

#include <Troupe/Core/Error.h>

#include <absl/strings/match.h>
#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>
#include <linux/sock_diag.h>

#include <array>

namespace Troupe
{
namespace
{
using asio::ip::udp;

/// Requests, which the kernel caps at net.core.rmem_max and wmem_max. A server's holds a tick of every client's input.
constexpr int ServerBufferBytes = 16 << 20;
constexpr int ClientBufferBytes = 1 << 20;

/// Never run. Asio asks for one, and each costs three file descriptors.
asio::io_context& GetIoContext()
{
    static asio::io_context Context;
    return Context;
}

FEndpoint FromAsio(const udp::endpoint& Endpoint)
{
    return {Endpoint.data(), Endpoint.size()};
}

udp::endpoint ToAsio(const FEndpoint& Endpoint)
{
    udp::endpoint Converted;
    std::memcpy(Converted.data(), Endpoint.GetNative(), Endpoint.GetNativeSize());
    return Converted;
}

int Checked(int Result)
{
    if (Result < 0)
    {
        throw std::system_error(errno, std::system_category());
    }
    return Result;
}

void SetOption(int Handle, int Level, int Name, int Value)
{
    Checked(setsockopt(Handle, Level, Name, &Value, sizeof Value));
}

udp::socket OpenSocket(const FEndpoint& Endpoint, int BufferBytes)
{
    // Asio's own open leaves out close-on-exec, and adding it afterwards would race with a fork.
    const udp Protocol = Endpoint.IsV6() ? udp::v6() : udp::v4();
    udp::socket Socket(GetIoContext());
    Socket.assign(Protocol, Checked(socket(Protocol.family(), SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)));
    Socket.set_option(udp::socket::receive_buffer_size(BufferBytes));
    Socket.set_option(udp::socket::send_buffer_size(BufferBytes));
    return Socket;
}

udp::socket BindSocket(const FEndpoint& Endpoint, bool bShared)
{
    udp::socket Socket = OpenSocket(Endpoint, ServerBufferBytes);
    if (Endpoint.IsV6())
    {
        Socket.set_option(asio::ip::v6_only(false));
    }
    if (Endpoint.IsWildcard())
    {
        SetOption(Socket.native_handle(), Endpoint.IsV6() ? IPPROTO_IPV6 : IPPROTO_IP,
                  Endpoint.IsV6() ? IPV6_RECVPKTINFO : IP_PKTINFO, 1);
    }
    if (bShared)
    {
        SetOption(Socket.native_handle(), SOL_SOCKET, SO_REUSEPORT, 1);
    }
    // Datagrams are small enough for any path. One that may not be fragmented needs no IPv4 id, which is slow to pick.
    SetOption(Socket.native_handle(), IPPROTO_IP, IP_MTU_DISCOVER, IP_PMTUDISC_PROBE);
    Socket.bind(ToAsio(Endpoint));
    return Socket;
}
}

std::vector<FEndpoint> Resolve(const FHostAndPort& Address)
{
    // RFC 6761 fixes what this name means, and many a hosts file lists only half of it.
    if (absl::EqualsIgnoreCase(Address.Host, "localhost"))
    {
        return {FromAsio({asio::ip::address_v4::loopback(), Address.Port}),
                FromAsio({asio::ip::address_v6::loopback(), Address.Port})};
    }
    try
    {
        std::vector<FEndpoint> Endpoints;
        udp::resolver Resolver(GetIoContext());
        for (const auto& Entry :
             Resolver.resolve(Address.Host, std::to_string(Address.Port), udp::resolver::numeric_service))
        {
            Endpoints.push_back(FromAsio(Entry.endpoint()));
        }
        return Endpoints;
    }
    catch (const std::system_error& Error)
    {
        throw FError("cannot find the host " + Quote(Address.Host) + ": " + Error.code().message());
    }
}

void BindFirstAvailable(const FHostAndPort& Address, const std::string& Protocol,
                        const std::function<void(const FEndpoint&)>& Bind)
{
    std::error_code Failure;
    for (const FEndpoint& Endpoint : Resolve(Address))
    {
        try
        {
            return Bind(Endpoint);
        }
        catch (const std::system_error& Error)
        {
            Failure = Error.code();
        }
        // Going on after "in use" would start a second server beside the first.
        if (Failure.value() != EADDRNOTAVAIL && Failure.value() != EAFNOSUPPORT)
        {
            break;
        }
    }
    throw FError("cannot listen on " + Protocol + " " + Address.ToString() + ": " + Failure.message());
}

FSocket FSocket::Bind(const FHostAndPort& Address)
{
    udp::socket Socket(GetIoContext());
    BindFirstAvailable(Address, "UDP", [&](const FEndpoint& Endpoint) { Socket = BindSocket(Endpoint, false); });
    const FEndpoint Bound = FromAsio(Socket.local_endpoint());
    return {Socket.release(), Bound};
}

std::vector<FSocket> FSocket::BindGroup(const FHostAndPort& Address, int32 Count)
{
    // The first asks to share only once it is bound. Asking before would let it join another server's group.
    std::vector<FSocket> Group;
    Group.push_back(Bind(Address));
    const FEndpoint Shared = Group.front().Local;
    try
    {
        while (std::ssize(Group) < Count)
        {
            SetOption(Group.front().Handle, SOL_SOCKET, SO_REUSEPORT, 1);
            Group.push_back({BindSocket(Shared, true).release(), Shared});
        }
    }
    catch (const std::system_error& Error)
    {
        throw FError("cannot open a socket on UDP " + Shared.ToString() + " for each of " + std::to_string(Count) +
                     " threads: " + Error.code().message());
    }
    return Group;
}

FSocket FSocket::Connect(const FEndpoint& Remote)
{
    udp::socket Socket = OpenSocket(Remote, ClientBufferBytes);
    Socket.connect(ToAsio(Remote));
    const FEndpoint Bound = FromAsio(Socket.local_endpoint());
    return {Socket.release(), Bound};
}

uint32 FSocket::CountDrops() const
{
    // SO_RXQ_OVFL tells the same, but costs a control message on every datagram. A kernel without this leaves the 0.
    std::array<uint32, SK_MEMINFO_VARS> Memory{};
    socklen_t Size = sizeof Memory;
    getsockopt(Handle, SOL_SOCKET, SO_MEMINFO, Memory.data(), &Size);
    return Memory[SK_MEMINFO_DROPS];
}

FSocket::~FSocket()
{
    if (Handle >= 0)
    {
        close(Handle);
    }
}
}
