#pragma once

#include <Troupe/Transport/Transport.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace Troupe
{
/// The connections that are not sessions, by their FEndpoint::GetSite. One site may fill it, as a load test does, but
/// gives way to anybody else: it cannot lock players out.
class FLobby
{
public:
    void Enter(uint64 Site, FPeerId Id) { Size += BySite[Site].insert(Id).second ? 1 : 0; }

    void Leave(uint64 Site, FPeerId Id)
    {
        Size -= BySite[Site].erase(Id);
        if (BySite[Site].empty())
        {
            BySite.erase(Site);
        }
    }

    size_t Count() const { return Size; }

    /// The oldest connection of the busiest site, unless the newcomer's would then be busier. It must not be empty.
    std::optional<FPeerId> FindOneToGiveWay(uint64 NewcomerSite) const
    {
        const std::set<FPeerId>& Busiest =
            std::ranges::max_element(BySite, {}, [](const auto& Entry) { return Entry.second.size(); })->second;
        const auto Own = BySite.find(NewcomerSite);
        const size_t OwnCount = Own == BySite.end() ? 0 : Own->second.size();
        return Busiest.size() > OwnCount + 1 ? std::optional(*Busiest.begin()) : std::nullopt;
    }

private:
    std::map<uint64, std::set<FPeerId>> BySite;
    size_t Size = 0;
};
}
