#include "Udp/Endpoint.h"

#include "Quote.h"

#include <Troupe/Core/Error.h>

#include <absl/strings/ascii.h>
#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace Troupe
{
FHostAndPort FHostAndPort::Parse(std::string_view Text)
{
    const auto Refuse = [&](const char* Problem) { return FError("the address " + Quote(Text) + " " + Problem); };

    const size_t Colon = Text.rfind(':');
    if (Colon == std::string_view::npos || Text.ends_with(']'))
    {
        throw Refuse("has no port: write HOST:PORT");
    }
    std::string_view Host = Text.substr(0, Colon);
    if (Host.starts_with('[') && Host.ends_with(']'))
    {
        Host = Host.substr(1, Host.size() - 2);
    }
    else if (Host.find(':') != std::string_view::npos)
    {
        throw Refuse("is not HOST:PORT (an IPv6 host goes in brackets, as in [::1]:7777)");
    }
    const auto IsAllowed = [](char C)
    { return absl::ascii_isalnum(C) || std::string_view("-._:%").find(C) != std::string_view::npos; };
    if (Host.empty() || !std::ranges::all_of(Host, IsAllowed))
    {
        throw Refuse("has no valid host: write HOST:PORT");
    }

    FHostAndPort Parsed{std::string(Host)};
    const std::string_view Port = Text.substr(Colon + 1);
    const auto [End, Error] = std::from_chars(Port.data(), Port.data() + Port.size(), Parsed.Port);
    if (Error != std::errc() || End != Port.data() + Port.size())
    {
        throw Refuse("has a port that is not a number from 0 to 65535");
    }
    return Parsed;
}

std::string FHostAndPort::ToString() const
{
    return (Host.find(':') == std::string::npos ? Host : "[" + Host + "]") + ":" + std::to_string(Port);
}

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
