#pragma once

#include <Troupe/Core/ClusterSettings.h>
#include <Troupe/Saves/Handover.h>
#include <Troupe/Saves/PlayerStore.h>
#include <Troupe/World/ZoneTravel.h>

// This library is internal, and not promised to games. docs/cluster.md describes what it does.

namespace Troupe
{
/// What a server tells the others about itself.
struct FServerEntry
{
    /// Stays the same from one lease to the next.
    std::string Id;
    std::string Lease;
    std::string Zone;
    FServerReferral Way;
    /// With those whom it expects.
    int32 Players = 0;
    int32 Capacity = 0;
    bool bDraining = false;
    bool bStopped = false;
};

/// A place that another server keeps for a player, or why there is none.
struct FSeatOffer
{
    std::optional<EZoneTravelFailure> Failure;
    std::string Reason;
    FServerReferral Way;
    /// Of the player's document.
    size_t MaxBytes = 0;
};

struct FPassage
{
    std::string Zone;
    /// Without one, the pawn stays where it is.
    std::optional<FVector> Arrival;
    FBytes Pass;
};

/// A published struct, as JSON.
struct FLetter
{
    std::string Struct;
    std::string Json;
};

/// Throws FError, naming `What`, unless it can be the name of a cluster or a zone.
void CheckClusterName(const std::string& What, const std::string& Name);

/// Copies the players of a data folder's save into the settings' zone, but for those whom the cluster has. It waits for
/// NATS, and returns how many it copied. Throws FError.
size_t ImportPlayers(const FClusterSettings& Settings, const std::string& Directory);

/// One server's part in a cluster. For the game's thread, which waits for NATS only in Join and Close. Callbacks come
/// from Tick.
class FCluster
{
public:
    static constexpr size_t MaxLetterBytes = size_t{64} * 1024;

    /// `Settings` has its Name. Throws FError for a bad one.
    FCluster(const FClusterSettings& Settings, const FServerReferral& Way, int32 Capacity);
    ~FCluster();

    /// Before Join: goes on with the lease and the players of the binary before.
    void TakeOver(const FHandover& Handover);
    void HandOver(FHandover& Out) const;
    /// Waits a few seconds for NATS, and keeps trying in the background for as long as it has to.
    void Join();
    /// Gives up the lease. No player may be played or saved afterwards.
    void Close();

    /// Before any game code of a tick. Returns the keys of the players that this server may no longer play.
    std::vector<std::string> Tick();
    IPlayerStore& GetPlayers() const;
    bool IsUp() const;
    bool HasLease() const;

    /// Asks another instance of the zone to expect the player.
    void ReserveSeat(const std::string& Key, const std::string& Zone, bool bBrowser,
                     std::function<void(const FSeatOffer&)> OnOffer);
    /// Has the player's coming release send it on. `OnDone` is told whether that is known to have been written.
    void Forward(const std::string& Key, FPassage Passage, std::function<void(bool bWritten)> OnDone);

    void Drain();
    /// Has another instance of this zone room for a player?
    bool HasRelief() const;

    /// An empty zone means all. This server's own letters do not come back.
    void Post(const std::string& Zone, FLetter Letter);
    std::vector<FLetter> TakeLetters();
    uint64 CountLostLetters() const;

private:
    struct FImpl;
    std::unique_ptr<FImpl> Impl;
};
}
