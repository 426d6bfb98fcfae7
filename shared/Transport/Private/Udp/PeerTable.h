#pragma once

#include "Udp/Peer.h"

#include <Troupe/Internal/Prefetch.h>

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <vector>

namespace Troupe
{
/// The open sessions, by id and by address. An id is a slot in its low half and that slot's use count in its high half.
class FPeerTable
{
public:
    /// Gives the peer its id. Its address must be free.
    FPeer& Add(FOpenedPeer Opened)
    {
        auto& [Peer, Footprint] = Opened;
        if (FreeIds.empty())
        {
            FreeIds.push_back(Slots.size());
            Slots.emplace_back();
            Footprints.emplace_back();
        }
        Peer->Id = FPeerId{FreeIds.back() + NextUse};
        FreeIds.pop_back();
        ByAddress.emplace(Peer->Route.Remote, Peer->Id);
        Footprints[GetSlot(Peer->Id)] = Footprint;
        return *(Slots[GetSlot(Peer->Id)] = std::move(Peer));
    }

    /// Destroys it.
    void Remove(const FPeer& Peer)
    {
        FreeIds.push_back(static_cast<uint64>(Peer.Id));
        ByAddress.erase(Peer.Route.Remote);
        Slots[GetSlot(Peer.Id)].reset();
    }

    FPeer* Find(FPeerId Id) const
    {
        FPeer* Peer = GetSlot(Id) < Slots.size() ? Slots[GetSlot(Id)].get() : nullptr;
        return Peer && Peer->Id == Id ? Peer : nullptr;
    }

    FPeer* Find(const FEndpoint& Address) const { return Find(FindId(Address)); }

    /// 0 if there is none.
    FPeerId FindId(const FEndpoint& Address) const
    {
        const auto Found = ByAddress.find(Address);
        return Found == ByAddress.end() ? FPeerId{} : Found->second;
    }

    /// Reads nothing of the peer, which is not in the cache yet. A stale id gives a footprint that is merely useless.
    const FFootprint& GetFootprint(FPeerId Id) const
    {
        static const FFootprint None;
        return GetSlot(Id) < Footprints.size() ? Footprints[GetSlot(Id)] : None;
    }

    void Prefetch(const FEndpoint& Address) const { PrefetchKey(ByAddress, Address); }
    size_t Count() const { return ByAddress.size(); }

private:
    static constexpr uint64 NextUse = uint64{1} << 32;

    static size_t GetSlot(FPeerId Id) { return static_cast<uint64>(Id) % NextUse; }

    std::vector<std::unique_ptr<FPeer>> Slots;
    std::vector<FFootprint> Footprints;
    /// The last id of each empty slot.
    std::vector<uint64> FreeIds;
    absl::flat_hash_map<FEndpoint, FPeerId> ByAddress;
};
}
