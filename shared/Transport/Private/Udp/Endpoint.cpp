#include "Udp/Endpoint.h"

#include <arpa/inet.h>

#include <array>

namespace Troupe
{
bool FEndpoint::IsLoopback() const
{
    const std::optional<in_addr> V4 = FindV4Address();
    return V4 ? ntohl(V4->s_addr) >> 24 == IN_LOOPBACKNET : IN6_IS_ADDR_LOOPBACK(&Storage.sin6_addr);
}

bool FEndpoint::IsWildcard() const
{
    const std::optional<in_addr> V4 = FindV4Address();
    return V4 ? V4->s_addr == INADDR_ANY : IN6_IS_ADDR_UNSPECIFIED(&Storage.sin6_addr);
}

uint64 FEndpoint::GetSite() const
{
    if (const std::optional<in_addr> V4 = FindV4Address())
    {
        // Under ff00::/8, which no datagram comes from.
        return uint64{0xFF} << 56 | ntohl(V4->s_addr);
    }
    uint64 Prefix = 0;
    std::memcpy(&Prefix, &Storage.sin6_addr, sizeof Prefix);
    return be64toh(Prefix);
}

std::string FEndpoint::ToString() const
{
    std::array<char, INET6_ADDRSTRLEN> Host{};
    if (const std::optional<in_addr> V4 = FindV4Address())
    {
        inet_ntop(AF_INET, &*V4, Host.data(), Host.size());
    }
    else
    {
        inet_ntop(AF_INET6, &Storage.sin6_addr, Host.data(), Host.size());
    }
    static_assert(offsetof(sockaddr_in, sin_port) == offsetof(sockaddr_in6, sin6_port));
    return FHostAndPort{Host.data(), ntohs(Storage.sin6_port)}.ToString();
}

std::optional<in_addr> FEndpoint::FindV4Address() const
{
    if (!IsV6())
    {
        in_addr Address{};
        std::memcpy(&Address, &GetBytes()[offsetof(sockaddr_in, sin_addr)], sizeof Address);
        return Address;
    }
    if (IN6_IS_ADDR_V4MAPPED(&Storage.sin6_addr))
    {
        return in_addr{Storage.sin6_addr.s6_addr32[3]};
    }
    return std::nullopt;
}
}
