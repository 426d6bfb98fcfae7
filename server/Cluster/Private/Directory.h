#pragma once

#include <Troupe/Cluster/Cluster.h>
#include <Troupe/Internal/Time.h>

#include <map>
#include <mutex>

namespace Troupe::Cluster
{
std::string EncodeEntry(const FServerEntry& Entry);
/// Nothing if it is none.
std::optional<FServerEntry> DecodeEntry(std::string_view Json);

/// The other servers that have been heard from lately. It only guides clients: a lease is judged by the bucket. For any
/// thread.
class FDirectory
{
public:
    struct FChoice
    {
        std::optional<FServerEntry> Server;
        /// Is there none only for lack of room?
        bool bFull = false;
    };

    void Note(FServerEntry Entry);
    void Forget(const std::string& Id);
    /// Counts a player who has been sent there, until the server says how many it has.
    void NoteSent(const std::string& Id);
    void NoteFull(const std::string& Id);

    std::optional<FServerEntry> FindByLease(const std::string& Lease) const;
    /// The least loaded instance of the zone that takes such a player.
    FChoice Choose(const std::string& Zone, bool bBrowser) const;

private:
    struct FHeard
    {
        FServerEntry Entry;
        FTime Until;
    };

    mutable std::mutex Mutex;
    std::map<std::string, FHeard> ById;
};

inline double GetLoad(const FServerEntry& Entry)
{
    return static_cast<double>(Entry.Players) / Entry.Capacity;
}
}
