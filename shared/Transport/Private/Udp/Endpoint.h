#pragma once

#include <Troupe/Internal/Bytes.h>
#include <Troupe/Transport/HostAndPort.h>

#include <netinet/in.h>

#include <cstring>
#include <optional>
#include <string>

namespace Troupe
{
/// An IPv4 or IPv6 address and port in the kernel's own form, with unused bytes zero, so that it hashes as it arrives.
class FEndpoint
{
public:
    FEndpoint() = default;
    FEndpoint(const sockaddr* Address, size_t Size) { std::memcpy(&Storage, Address, Size); }

    bool IsV6() const { return Storage.sin6_family == AF_INET6; }
    bool IsLoopback() const;
    bool IsWildcard() const;
    /// Equal for endpoints that one party is likely to hold: an IPv4 address, or an IPv6 /64.
    uint64 GetSite() const;
    /// An IPv4 client of a dual-stack socket reads as plain IPv4.
    std::string ToString() const;

    sockaddr* GetNative() { return reinterpret_cast<sockaddr*>(&Storage); }
    const sockaddr* GetNative() const { return reinterpret_cast<const sockaddr*>(&Storage); }
    socklen_t GetNativeSize() const { return IsV6() ? sizeof(sockaddr_in6) : sizeof(sockaddr_in); }
    FBytesView GetBytes() const { return {reinterpret_cast<const uint8*>(&Storage), sizeof Storage}; }

    bool operator==(const FEndpoint& Other) const { return std::memcmp(&Storage, &Other.Storage, sizeof Storage) == 0; }

    template <class THash>
    friend THash AbslHashValue(THash Hash, const FEndpoint& Endpoint)
    {
        return THash::combine_contiguous(std::move(Hash), Endpoint.GetBytes().data(), Endpoint.GetNativeSize());
    }

private:
    std::optional<in_addr> FindV4Address() const;

    sockaddr_in6 Storage{};
};

/// How to answer a datagram.
struct FRoute
{
    FEndpoint Remote;
    /// The address that it was sent to, when the socket has several. A client ignores an answer from any other.
    std::optional<FEndpoint> Local;
};
}
