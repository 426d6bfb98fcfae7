#pragma once

#include "Connection.h"

#include <absl/container/flat_hash_map.h>

namespace Troupe
{
using FConnectionsByPeer = absl::flat_hash_map<FPeerId, FConnection*>;

/// Takes players' packets into their connections: acknowledgements, chunks, and calls to be run later. It changes
/// nothing but those and itself, so each thread of the tick has one. Aligned so that no two share a cache line.
class alignas(64) FPacketReceiver final : public IServerTransport::IReceiver
{
public:
    FPacketReceiver(const FConnectionsByPeer& InConnections, const FServerSettings& InSettings)
        : Connections(InConnections), Settings(InSettings)
    {
    }

    void BeginPoll(FTime InNow) { Now = InNow; }
    /// Adds what it has counted since the last call.
    void EndPoll(FServerStats& OutStats);

    bool Accepts(FPeerId Peer) const override { return Connections.contains(Peer); }
    void OnMessage(FPeerId Peer, FBytesView Message) override;
    void Prefetch(FPeerId Peer, int32 Lead) const override;

private:
    void Receive(FConnection& Connection, const FPacket& Packet);

    const FConnectionsByPeer& Connections;
    const FServerSettings& Settings;
    FMessageCodec Codec;
    FTime Now;
    uint64 MessagesMalformed = 0;
    uint64 CallsOverRate = 0;
};
}
