#pragma once

#include "Snapshot.h"

#include <Troupe/Testing/TestSession.h>

#include <map>
#include <set>

/// A reliable RPC that the server has called in this tick.
struct FPlannedCall
{
    int32 Serial = 0;
    const ASimActor* Actor = nullptr;
    const USimComponent* Component = nullptr;
    /// Null for a multicast.
    const APlayerController* Player = nullptr;
};

/// One simulated player, and what the model knows of it.
struct FSimPlayer
{
    int32 Number = 0;
    Troupe::FTestClient* Client = nullptr;
    bool bKicked = false;
    /// More than one if a join was cut short and made again.
    std::vector<TWeakObjectPtr<APlayerController>> Controllers;

    /// For each actor, the first snapshot that its mirror may still show.
    std::map<FActorId, size_t> Cursors;
    std::set<uint32> SecretsAllowed{0};
    /// What went down the wire in each tick so far.
    std::vector<size_t> BytesByTick{0};

    /// The rest is about its present connection.
    uint64 Connection = 0;
    int32 LastSerialFromServer = 0;
    std::set<int32> SerialsOwedToClient;
    std::set<int32> SerialsOwedToServer;
    int32 LastSerialToServer = 0;

    bool IsJoined() const { return Client != nullptr && Client->GetState() == Troupe::EClientState::Joined; }
};

/// What the promises say should happen, from a plain history of the server's actors. It keeps the first failure.
class FModel final : public ISimWitness
{
public:
    FModel(const Troupe::FTestSession& InSession, size_t InBudget);
    ~FModel();

    /// Before the server's tick. Actors that were just destroyed count: their last RPCs may still spawn them.
    void Observe(const std::vector<ASimActor*>& Actors, const std::vector<FPlannedCall>& Calls);
    void OnMessageToClient(FSimPlayer& Player, std::span<const uint8> Message);
    /// After the clients' ticks.
    void CheckMirrors();
    /// Once the world has stood still on a healed link.
    void CheckConverged();

    void OnLogin(APlayerController& Controller) override;
    void OnServerCall(const AActor& Target, int32 Number, int32 Serial) override;
    void OnClientCall(const AActor& Target, int32 Serial, const FSimValues& Values, bool bReliable) override;
    void OnMirrorEnded(const AActor& Mirror, EEndPlayReason::Type Reason) override;
    void Fail(const std::string& What) override { Failure = Failure.empty() ? What : Failure; }

    /// By number. A player who has left keeps its entry, with a null client.
    std::map<int32, FSimPlayer> Players;
    /// The digest of each RPC's payload, by serial.
    std::map<int32, uint64> Payloads;
    std::string Failure;
    /// The most ticks in a row that the server may leave a connection out.
    size_t MaxRestTicks = 0;
    /// Of everything that the clients were sent and showed, to compare one run with another.
    uint64 Trace = 0;

private:
    void Allow(FSimPlayer& Player, const ASimActor& Actor, const APlayerController* Controller);
    void CheckConnection(FSimPlayer& Player);
    void CheckMirror(FSimPlayer& Player, const ASimActor& Mirror);
    bool Shows(const FSimPlayer& Player, const ASimActor& Mirror, const FSnapshot& Seen, const FSnapshot& Held) const;

    const Troupe::FTestSession& Session;
    size_t Budget;
    std::map<FActorId, std::vector<FSnapshot>> Histories;
};
