#pragma once

#include "Gatherer.h"
#include "Relevancy.h"
#include "Shares.h"
#include "Stopwatch.h"
#include "ThreadTeam.h"

namespace Troupe
{
/// The second half of the tick: from the world as the game left it, to packets.
class FReplicator
{
public:
    FReplicator(UWorld& World, const FManifest& InManifest, const FBindings& InBindings,
                const FServerSettings& InSettings, FServerStats& InStats, IServerTransport& InTransport);

    void QueueCall(AActor& Actor, UObject& Target, const UFunction& Function, void* const* Arguments);
    void Replicate(std::span<FConnection* const> Connections, uint32 Tick, FStopwatch& Watch, FTickSample& OutSample);
    /// The share of connections that are served in each tick, above 0 and up to 1. They take turns. One that rests is
    /// sent nothing, and its calls wait for its turn.
    void SetSendShare(double Share) { SendShare = Share; }
    void LimitSendShare(double Share) { MaxSendShare = Share; }
    /// Lets go of the actors that a connection mirrored.
    void Forget(const FConnection& Connection);

    FThreadTeam& GetTeam() { return Team; }
    size_t GetActorCount() const { return Actors.GetCount(); }
    std::vector<FPropertyTraffic> GetTraffic() const;

private:
    struct alignas(64) FWorker
    {
        FWorker(const FReplicator& Owner, int32 Thread);

        FRelevancy Relevancy;
        FGatherer Gatherer;
    };

    void TakeCalls();
    void FindView(FConnection& Connection);
    void UpdateRelevancy(std::span<FConnection* const> Connections, uint32 Tick);
    void AskRules(uint32 Tick);
    void Send(uint32 Tick, FTime Now);
    void CountOutcomes();

    const FManifest& Manifest;
    const FBindings& Bindings;
    const FServerSettings& Settings;
    FServerStats& Stats;
    IServerTransport& Transport;

    FActorTable Actors;
    std::deque<FWorker> Workers;
    FThreadTeam Team;

    FCapture ArgumentCapture;
    FMessageCodec Codec;
    FBitWriter ArgumentBits;
    std::vector<FOutgoingCall> QueuedCalls;
    /// This tick's. Game code that runs meanwhile queues for the next.
    std::vector<FOutgoingCall> Calls;

    double SendShare = 1;
    double MaxSendShare = 1;
    /// This tick's connections, sorted by place.
    std::vector<FConnection*> Ordered;
    TShares<FConnection* const> Shares{Settings.Threads};
};
}
