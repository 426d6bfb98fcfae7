#pragma once

#include "Holding.h"
#include "Workers.h"

#include <absl/container/flat_hash_map.h>

namespace Troupe::Cluster
{
/// Keeps players in the cluster's bucket. Each is written by itself, and at once when it leaves, since another server
/// may be waiting for it.
class FSharedStore final : public IPlayerStore
{
public:
    FSharedStore(FMembership& InMembership, FWorkers& InWorkers) : Membership(InMembership), Workers(InWorkers) {}

    void Claim(const FPlayerRequest& Request, std::function<void(FPlayerReading)> OnRead) override;
    void Leave(FSaveRow Row) override;
    void Release(const std::string& Key) override;
    std::unique_ptr<IWrite> BeginWrite() override;
    uint64 GetUnsavedBytes() const override { return UnsavedBytes; }

    /// For a player that the binary before held.
    void Adopt(const std::string& Key, const std::string& Lease);
    /// These two are as FCluster has them.
    void Forward(const std::string& Key, FPassage Passage, std::function<void(bool)> OnDone);
    std::vector<std::string> Tick();

private:
    class FWrite;

    struct FTenant
    {
        /// Null until the claim is granted.
        std::shared_ptr<FHolding> Holding;
        /// A worker has its claim, or its release.
        bool bBusy = false;
        bool bReleased = false;
        FTime RetryAt;
        size_t UnsavedBytes = 0;
        std::optional<FPassage> Passage;
        std::function<void(bool)> OnForwarded;
    };

    struct FWaiting
    {
        FPlayerRequest Request;
        std::function<void(FPlayerReading)> OnRead;
    };

    void StartClaim(FWaiting Claimant);
    void StartRelease(FTenant& Tenant);
    void Evict(const std::string& Key, bool bWritten);

    FMembership& Membership;
    FWorkers& Workers;
    absl::flat_hash_map<std::string, FTenant> Tenants;
    /// Claims of keys whose last tenant is still on its way out.
    std::map<std::string, FWaiting> Waiting;
    uint64 UnsavedBytes = 0;
};
}
