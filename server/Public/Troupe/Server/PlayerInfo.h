#pragma once

#include <Troupe/World/WorldTypes.h>

#include <string>

namespace Troupe
{
/// A player, as an operator sees one.
struct FPlayerInfo
{
    /// Of the player's controller.
    FActorId Id{};
    std::string Name;
    /// HOST:PORT of the latest link.
    std::string Address;
    double SecondsSinceJoin = 0;
    /// False within the grace period. All that follows is of the present link, and then 0.
    bool bConnected = false;

    /// Smoothed, and with the wait for the client's next step. Only updates and RPCs measure it: 0 until one has.
    double RoundTripSeconds = 0;
    /// As in FServerStats.
    uint64 PacketsDelivered = 0;
    uint64 PacketsLost = 0;
    /// Before the cipher's overhead.
    uint64 BytesSent = 0;
    uint64 BytesReceived = 0;
};
}
