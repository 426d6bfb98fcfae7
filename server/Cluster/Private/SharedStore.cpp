#include "SharedStore.h"

#include "Routing.h"

#include <future>
#include <ranges>

namespace Troupe::Cluster
{
namespace
{
constexpr FDuration ReleaseRetryDelay = std::chrono::milliseconds(250);

/// The cause, or nothing.
std::string TryToFlush(FHolding& Holding, FMembership& Membership)
{
    try
    {
        Holding.Flush(Membership);
        return {};
    }
    catch (const FError& Error)
    {
        return Error.what();
    }
}
}

class FSharedStore::FWrite final : public IWrite
{
public:
    explicit FWrite(const FSharedStore& Store) : Membership(Store.Membership), Workers(Store.Workers)
    {
        for (const auto& [Key, Tenant] : Store.Tenants)
        {
            if (Tenant.Holding != nullptr)
            {
                Holdings.emplace(Key, Tenant.Holding);
            }
        }
    }

    void Run(std::vector<FSaveRow> Players, const FWriteFile& WriteFile) override
    {
        WriteFile({});
        for (FSaveRow& Row : Players)
        {
            const auto Found = Holdings.find(Row.Key);
            Found != Holdings.end() ? Found->second->SetState(std::move(Row), false)
                                    : throw FError("the lease has run out");
        }
        std::vector<std::future<std::string>> Outcomes;
        for (const auto& Entry : Holdings)
        {
            const auto Task = std::make_shared<std::packaged_task<std::string()>>([this, &Holding = *Entry.second]
                                                                                  { return Flush(Holding); });
            Outcomes.push_back(Task->get_future());
            Workers.Post([Task] { return (*Task)(), nullptr; }, false);
        }
        std::string Cause;
        for (std::future<std::string>& Outcome : Outcomes)
        {
            const std::string Fault = Outcome.get();
            Cause = Cause.empty() ? Fault : Cause;
        }
        if (!Cause.empty())
        {
            throw FError("not all players have reached NATS: " + Cause);
        }
    }

private:
    /// A bucket without a leader would otherwise cost a time-out for each player.
    std::string Flush(FHolding& Holding)
    {
        constexpr int32 MaxFailuresInARow = 16;
        const std::string Fault =
            FailuresInARow < MaxFailuresInARow ? TryToFlush(Holding, Membership) : "too many writes have failed";
        Fault.empty() ? void(FailuresInARow = 0) : void(++FailuresInARow);
        return Fault.empty() ? Fault : Holding.Key + ": " + Fault;
    }

    FMembership& Membership;
    FWorkers& Workers;
    absl::flat_hash_map<std::string, std::shared_ptr<FHolding>> Holdings;
    std::atomic<int32> FailuresInARow = 0;
};

void FSharedStore::Claim(const FPlayerRequest& Request, std::function<void(FPlayerReading)> OnRead)
{
    FWaiting Claimant{Request, std::move(OnRead)};
    Tenants.contains(Request.Key) ? void(Waiting[Request.Key] = std::move(Claimant)) : StartClaim(std::move(Claimant));
}

void FSharedStore::StartClaim(FWaiting Claimant)
{
    Tenants[Claimant.Request.Key].bBusy = true;
    Workers.Post(
        [this, Claimant = std::move(Claimant), Lease = Membership.GetLease().Id]
        {
            return [this, Claimant, Lease, Routed = RoutePlayer(Membership, Lease, Claimant.Request)]
            {
                const std::string& Key = Claimant.Request.Key;
                FTenant& Tenant = Tenants.at(Key);
                Tenant.bBusy = false;
                if (Routed.Reading.Outcome == FPlayerReading::EOutcome::Granted)
                {
                    Tenant.Holding = std::make_shared<FHolding>(Key, Lease, Routed.Record);
                }
                else
                {
                    Tenants.erase(Key);
                }
                Claimant.OnRead(Routed.Reading);
            };
        });
}

void FSharedStore::Adopt(const std::string& Key, const std::string& Lease)
{
    Tenants[Key].Holding = std::make_shared<FHolding>(Key, Lease, std::nullopt);
    Membership.Seats.Take(Key);
}

void FSharedStore::Forward(const std::string& Key, FPassage Passage, std::function<void(bool)> OnDone)
{
    FTenant& Tenant = Tenants.at(Key);
    Tenant.Passage = std::move(Passage);
    Tenant.OnForwarded = std::move(OnDone);
}

void FSharedStore::Leave(FSaveRow Row)
{
    // There is none once the lease has run out.
    if (const auto Found = Tenants.find(Row.Key); Found != Tenants.end())
    {
        UnsavedBytes += Found->second.UnsavedBytes = Row.Document->size();
        Found->second.Holding->SetState(std::move(Row), true);
    }
}

void FSharedStore::Release(const std::string& Key)
{
    if (const auto Found = Tenants.find(Key); Waiting.erase(Key) == 0 && Found != Tenants.end())
    {
        Found->second.bReleased = true;
        Found->second.bBusy ? void() : StartRelease(Found->second);
    }
}

void FSharedStore::StartRelease(FTenant& Tenant)
{
    Tenant.bBusy = true;
    Tenant.Holding->Release(Tenant.Passage);
    Workers.Post(
        [this, Holding = Tenant.Holding]
        {
            return [this, Holding, bWritten = TryToFlush(*Holding, Membership).empty()]
            {
                if (bWritten)
                {
                    return Evict(Holding->Key, true);
                }
                FTenant& Failed = Tenants.at(Holding->Key);
                Failed.bBusy = false;
                Failed.RetryAt = std::chrono::steady_clock::now() + ReleaseRetryDelay;
                if (const auto OnForwarded = std::exchange(Failed.OnForwarded, {}))
                {
                    OnForwarded(false);
                }
            };
        });
}

void FSharedStore::Evict(const std::string& Key, bool bWritten)
{
    const FTenant Tenant = std::move(Tenants.extract(Key).mapped());
    UnsavedBytes -= Tenant.UnsavedBytes;
    Membership.Seats.Free(Key);
    if (Tenant.OnForwarded)
    {
        Tenant.OnForwarded(bWritten);
    }
}

std::unique_ptr<IPlayerStore::IWrite> FSharedStore::BeginWrite()
{
    return std::make_unique<FWrite>(*this);
}

std::vector<std::string> FSharedStore::Tick()
{
    const FTime Now = std::chrono::steady_clock::now();
    const std::string Lease = Membership.GetLease().Id;
    std::vector<std::string> Void;
    std::vector<std::string> Lost;
    for (auto& [Key, Tenant] : Tenants)
    {
        // One that is busy has no player, yet or any more.
        if (!Tenant.bBusy && (Tenant.Holding->Lease != Lease || Tenant.Holding->IsLost()))
        {
            Void.push_back(Key);
            Tenant.bReleased ? void() : Lost.push_back(Key);
        }
        else if (!Tenant.bBusy && Tenant.bReleased && Now >= Tenant.RetryAt)
        {
            StartRelease(Tenant);
        }
    }
    std::ranges::for_each(Void, [this](const std::string& Key) { Evict(Key, false); });

    const bool bUp = Membership.IsUp();
    std::erase_if(Waiting,
                  [&](auto& Entry)
                  {
                      const bool bFree = !Tenants.contains(Entry.first);
                      bFree ? StartClaim(Entry.second)
                      : bUp ? void()
                            : Entry.second.OnRead({FPlayerReading::EOutcome::Unavailable, ClusterAway});
                      return bFree;
                  });
    return Lost;
}
}
