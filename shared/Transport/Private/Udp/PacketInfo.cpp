#include "Udp/PacketInfo.h"

namespace Troupe
{
namespace
{
template <class T>
T ReadAs(const void* Bytes)
{
    T Value;
    std::memcpy(&Value, Bytes, sizeof Value);
    return Value;
}

template <class TAddress>
FEndpoint ToEndpoint(const TAddress& Address)
{
    return {reinterpret_cast<const sockaddr*>(&Address), sizeof Address};
}

template <class TInfo>
void WriteControl(msghdr& Header, int Level, int Type, const TInfo& Info)
{
    Header.msg_controllen = CMSG_SPACE(sizeof Info);
    auto* Control = static_cast<cmsghdr*>(Header.msg_control);
    Control->cmsg_len = CMSG_LEN(sizeof Info);
    Control->cmsg_level = Level;
    Control->cmsg_type = Type;
    std::memcpy(CMSG_DATA(Control), &Info, sizeof Info);
}
}

std::optional<FEndpoint> FPacketInfo::ReadLocal(const msghdr& Header)
{
    const cmsghdr* Control = CMSG_FIRSTHDR(&Header);
    if (Control && Control->cmsg_level == IPPROTO_IP && Control->cmsg_type == IP_PKTINFO)
    {
        const in_addr Address = ReadAs<in_pktinfo>(CMSG_DATA(Control)).ipi_spec_dst;
        return ToEndpoint(sockaddr_in{.sin_family = AF_INET, .sin_addr = Address});
    }
    if (Control && Control->cmsg_level == IPPROTO_IPV6 && Control->cmsg_type == IPV6_PKTINFO)
    {
        const in6_addr Address = ReadAs<in6_pktinfo>(CMSG_DATA(Control)).ipi6_addr;
        return ToEndpoint(sockaddr_in6{.sin6_family = AF_INET6, .sin6_addr = Address});
    }
    return std::nullopt;
}

void FPacketInfo::AttachLocal(msghdr& Header, const FEndpoint& Local)
{
    Bytes = {};
    Header.msg_control = Bytes.data();
    if (Local.IsV6())
    {
        const in6_pktinfo Info{.ipi6_addr = ReadAs<sockaddr_in6>(Local.GetNative()).sin6_addr};
        WriteControl(Header, IPPROTO_IPV6, IPV6_PKTINFO, Info);
    }
    else
    {
        const in_pktinfo Info{.ipi_spec_dst = ReadAs<sockaddr_in>(Local.GetNative()).sin_addr};
        WriteControl(Header, IPPROTO_IP, IP_PKTINFO, Info);
    }
}
}
