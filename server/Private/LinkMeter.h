#pragma once

#include <Troupe/Protocol/Channel.h>

namespace Troupe
{
/// What one link has carried. No total ever falls.
struct FLinkMeter
{
    /// Returns whether the packet counts as lost.
    bool NoteFate(const FSentPacket& Packet)
    {
        const bool bLost = !Packet.bAcknowledged && Excused == 0;
        Excused -= !Packet.bAcknowledged && !bLost ? 1 : 0;
        ++(bLost ? PacketsLost : PacketsDelivered);
        return bLost;
    }

    uint64 BytesSent = 0;
    uint64 BytesReceived = 0;
    uint64 PacketsDelivered = 0;
    uint64 PacketsLost = 0;
    /// Packets that the client says were overtaken. They arrived, though they will never be acknowledged.
    uint64 Excused = 0;
};
}
