#pragma once

#include "Directory.h"
#include "PlayerBucket.h"
#include "Seats.h"

#include <atomic>
#include <condition_variable>

namespace Troupe::Cluster
{
/// The right to play and write the players whose records name it. It is one for the whole server, so that keeping it
/// costs the same for any number of them. One that has ended is never taken up again.
struct FLease
{
    std::string Id;
    /// Before the entry in the bucket can expire, which is when others may take the players.
    FTime End;
};

/// Keeps a server connected and listed, on a thread of its own. For any thread.
class FMembership
{
public:
    FMembership(FClusterSettings InSettings, const FServerReferral& Way, int32 Capacity);

    /// `InOnConnected` makes further subscriptions, for each new connection. `Inherited` may be empty.
    void Join(FLease Inherited, std::function<void(FNats&)> InOnConnected);
    void Leave();
    /// A server whose game is stuck lets its lease run out.
    void NoteTick() { TickedAt = std::chrono::steady_clock::now(); }
    void Drain() { bDraining = true; }

    /// With an empty id, if it has none now.
    FLease GetLease() const;
    bool IsUp() const;
    /// Throws FError unless it is up, and that lease is still its own.
    std::shared_ptr<const FNats> GetNats(const std::string& LeaseId) const;
    FPlayerBucket GetPlayers(const FNats& Nats) const { return {Nats, GetPlayersBucket(Settings)}; }
    FServerEntry Describe();
    /// Asks NATS whether that lease's entry is still there, and returns at most how long it has left if so.
    std::optional<FDuration> FindLease(const FNats& Nats, const std::string& LeaseId);
    /// Asks that server to keep a seat. Throws FError if it does not answer.
    bool Reserve(const FNats& Nats, const FServerEntry& Server, const std::string& Key) const;

    const FClusterSettings Settings;
    FDirectory Directory;
    FSeats Seats;

private:
    void Run(const std::stop_token& Stop);
    std::shared_ptr<FNats> Connect();
    /// Lists the servers that are in it, and returns its expiry.
    FDuration OpenServers();
    /// Now and then. It ends the lease if the records that name it may have gone.
    void CheckPlayers();
    /// False if the entry has expired.
    bool WriteEntry(const FServerEntry& Entry, bool bNew);
    void Renew();
    void NoteTrouble(const std::string& Cause);
    void Hear(std::string_view Json, bool bLive);
    std::string GetServersBucket() const { return Settings.Name + "-servers"; }

    const FServerEntry Self;
    std::function<void(FNats&)> OnConnected;
    std::atomic<FTime> TickedAt;
    std::atomic<bool> bDraining = false;
    std::atomic<bool> bHeardTwin = false;

    mutable std::mutex Mutex;
    std::condition_variable_any Changed;
    FLease Lease;
    /// The bucket's, which all servers go by.
    FDuration LeaseTime{};
    /// Empty while NATS answers.
    std::string Trouble = "it has yet to connect";
    bool bTried = false;
    std::shared_ptr<FNats> Connection;

    // The thread's own.
    /// 0 if it is not known.
    uint64 EntryRevision = 0;
    uint64 PlayersRevision = 0;
    FTime NextPlayersCheck;
    FTime NextComplaint;
    std::jthread Thread;
};
}
