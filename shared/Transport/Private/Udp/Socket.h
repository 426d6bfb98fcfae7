#pragma once

#include "Udp/Endpoint.h"

#include <functional>
#include <system_error>
#include <utility>
#include <vector>

namespace Troupe
{
/// At least one endpoint, best first. May block. Throws FError for an unknown host.
std::vector<FEndpoint> Resolve(const FHostAndPort& Address);

/// Calls `Bind`, which throws std::system_error, with the first of the host's addresses that this machine has.
/// Throws FError, which names the protocol.
void BindFirstAvailable(const FHostAndPort& Address, const std::string& Protocol,
                        const std::function<void(const FEndpoint&)>& Bind);

/// A UDP socket that never blocks and is closed on exec.
///
/// Asio sets it up and then lets go of it. While a socket is registered with a reactor, the kernel notifies the reactor
/// of every datagram, and nobody here waits for one.
class FSocket
{
public:
    /// Binds the first of the host's addresses that this machine has. Throws FError.
    static FSocket Bind(const FHostAndPort& Address);
    /// As Bind, but `Count` sockets share the address, and the kernel deals senders out among them. It fails
    /// just the same if the address is in use, even by another such group.
    static std::vector<FSocket> BindGroup(const FHostAndPort& Address, int32 Count);
    /// Throws std::system_error.
    static FSocket Connect(const FEndpoint& Remote);

    FSocket(FSocket&& Other) noexcept : Handle(std::exchange(Other.Handle, -1)), Local(Other.Local) {}
    FSocket& operator=(FSocket&&) = delete;
    ~FSocket();

    int GetHandle() const { return Handle; }
    const FEndpoint& GetLocalEndpoint() const { return Local; }
    /// Datagrams that the kernel has thrown away in place of queueing them, modulo 2^32.
    uint32 CountDrops() const;

private:
    FSocket(int InHandle, const FEndpoint& InLocal) : Handle(InHandle), Local(InLocal) {}

    int Handle = -1;
    FEndpoint Local;
};
}
