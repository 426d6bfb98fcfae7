#pragma once

#include "PostOffice.h"
#include "Sessions.h"

#include <Troupe/Internal/NetDriver.h>

namespace Troupe
{
/// Null unless the settings name a cluster. Throws FError for a bad one.
std::unique_ptr<FCluster> OpenCluster(const FServerSettings& Settings, const FServerReferral& Bound,
                                      const std::string& WebSocketAddress);

/// All that a world has to do with other servers: moving players to them, giving players up, and messages.
class FZones final : public Internal::IZoneDriver
{
public:
    /// `InCluster` may be null, and only then `InSaves`.
    FZones(UWorld& InWorld, FSessions& InSessions, FCluster* InCluster, FSaves* InSaves,
           const FServerSettings& Settings, FServerStats& InStats);

    /// Before any other game code of a tick.
    void Tick(FTime Now);
    void Drain();
    bool IsDraining() const { return bDraining; }
    bool IsMovingPlayers() const;

    FString GetZoneName() const override { return Zone; }
    void TravelToZone(APlayerController& Player, const FString& To, const FVector& Location) override;
    void Publish(const Internal::FType& Type, const void* Value, const FString& To) override;
    void Subscribe(const Internal::FType& Type, UObject& Listener, std::function<void(const void*)> Function) override;

private:
    struct FTrip
    {
        /// A player who has left and come back has the same id, but is another object.
        TWeakObjectPtr<APlayerController> Player;
        FActorId Id{};
        /// One without an arrival is the drain's, of which the game is not told.
        FPassage Passage;
        FSeatOffer Offer;
    };

    void Begin(const FTrip& Trip);
    void Finish(FTrip& Trip);
    void Depart(FTrip& Trip, const FSessions::FWhoIs& Who);
    void MoveSomeAway(FTime Now);

    UWorld& World;
    FSessions& Sessions;
    FCluster* Cluster;
    FSaves* Saves;
    const std::string Zone;
    FServerStats& Stats;
    FPostOffice PostOffice{Cluster, Zone, Stats};

    /// Those for whom a seat is being sought.
    std::map<FActorId, FTrip> Asking;
    std::vector<FTrip> Answered;
    /// Have left the world, and wait to be told where to go.
    int32 NumParked = 0;
    bool bDraining = false;
    FTime NextDrainAt;
    size_t DrainTurn = 0;
};
}
