#pragma once

#include <Troupe/Transport/Transport.h>

#include <arpa/inet.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace Troupe
{
/// The sessions that have yet to say hello, by host. An IPv6 /64 counts as one host.
class FSilentVisitors
{
public:
    /// `Address` is HOST:PORT or [IPV6]:PORT.
    void Add(FPeerId Peer, std::string_view Address)
    {
        const FHosts::iterator Host = Hosts.try_emplace(GetHost(Address)).first;
        Host->second.emplace(++LastNumber, Peer);
        Places[Peer] = {Host, LastNumber};
    }

    /// Does nothing for a peer that is not here.
    void Remove(FPeerId Peer)
    {
        if (const auto Place = Places.extract(Peer))
        {
            const auto [Host, Number] = Place.mapped();
            Host->second.erase(Number);
            if (Host->second.empty())
            {
                Hosts.erase(Host);
            }
        }
    }

    /// The oldest of the busiest host, or of the busiest hosts if they tie.
    std::optional<FPeerId> FindOneToGiveWay() const
    {
        const auto Busiest = std::ranges::max_element(
            Hosts, {}, [](const auto& Host) { return std::pair(Host.second.size(), -Host.second.begin()->first); });
        return Busiest == Hosts.end() ? std::nullopt : std::optional(Busiest->second.begin()->second);
    }

private:
    using FHosts = std::map<std::string, std::map<int64, FPeerId>>;

    static std::string GetHost(std::string_view Address)
    {
        const std::string Host(Address.substr(0, Address.rfind(':')));
        char Bytes[sizeof(in6_addr)];
        const bool bV6 = Host.starts_with('[') &&
                         inet_pton(AF_INET6, Host.substr(1, Host.find_first_of("%]") - 1).c_str(), Bytes) == 1;
        return bV6 ? std::string(Bytes, sizeof Bytes / 2) : Host;
    }

    FHosts Hosts;
    std::map<FPeerId, std::pair<FHosts::iterator, int64>> Places;
    int64 LastNumber = 0;
};
}
