#pragma once

#include <Troupe/Core/Types.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace Troupe
{
class FManifest;

/// What clients received for the actors of one class, with their components. The framing of packets is in no class.
struct FClassTraffic
{
    /// Of spawns and deltas.
    uint64 StateBits = 0;
    /// Of the arguments of RPCs.
    uint64 CallBytes = 0;
    uint64 Updates = 0;
};

/// Adds up what the clients of one thread receive, by class.
class FTrafficMeter
{
public:
    /// The totals of a manifest's classes, in its order.
    using FRows = std::vector<FClassTraffic*>;

    /// By the class's name. Classes without traffic are there too.
    const std::map<std::string, FClassTraffic>& GetTotals() const { return Totals; }

    /// Clients with the same manifest get the same rows, which then stay in the cache.
    std::shared_ptr<const FRows> GetRows(const std::shared_ptr<const FManifest>& Manifest);

private:
    std::map<std::string, FClassTraffic> Totals;
    std::shared_ptr<const FManifest> LastManifest;
    std::shared_ptr<const FRows> LastRows;
};
}
