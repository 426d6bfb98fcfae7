#pragma once

#include "Udp/Endpoint.h"

#include <sys/socket.h>

#include <array>

namespace Troupe
{
/// The control message in which a wildcard socket and the kernel name a datagram's local address.
struct FPacketInfo
{
    /// Where a received datagram was sent to, if the kernel said.
    static std::optional<FEndpoint> ReadLocal(const msghdr& Header);
    /// Makes the datagram leave from `Local`. This object must last until it is sent.
    void AttachLocal(msghdr& Header, const FEndpoint& Local);

    alignas(cmsghdr) std::array<uint8, CMSG_SPACE(sizeof(in6_pktinfo))> Bytes;
};
}
