#pragma once

#include "Membership.h"

namespace Troupe::Cluster
{
/// What a client is told while NATS is away. The cause is for the log.
inline constexpr const char* ClusterAway = "the server cannot reach the rest of the world just now";

struct FRouted
{
    FPlayerReading Reading;
    /// If it is granted: the record, which now names the lease, and for which a seat has been taken.
    FPlayerRecord Record;
};

/// These two wait for NATS. This one decides where a player belongs, and takes it if that is here.
FRouted RoutePlayer(FMembership& Membership, const std::string& Lease, const FPlayerRequest& Request);
FSeatOffer FindSeat(FMembership& Membership, const std::string& Key, const std::string& Zone, bool bBrowser);
}
