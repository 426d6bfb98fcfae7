#pragma once

#include "Gatherer.h"
#include "Relevancy.h"

#include <Troupe/Internal/WorldAccess.h>

namespace Troupe
{
/// The crowd on one thread, with the phases of a tick laid open and no sockets or cipher. Every client acknowledges
/// each packet four ticks later, as at a round trip of 100 ms.
class FCrowdRig final : private IServerTransport, private Internal::INetDriver
{
public:
    explicit FCrowdRig(int32 Population);

    void Play();
    void Capture() { Actors.Refresh(Tick); }
    void UpdateRelevancy();
    void Gather();

    const FManifest& GetManifest() const { return Manifest; }

    /// What the first player has been sent.
    std::vector<FBytes> Packets;

private:
    void Send(int32 Thread, FPeerId Peer, FBytesView Message) override;

    FTime Now() const override { return FTime(FromSeconds(Tick / Settings.TickRate)); }
    void WaitUntil(FTime /*Deadline*/) override {}
    void Poll(IListener& /*Listener*/) override {}
    void Flush(int32 /*Thread*/) override {}
    void Close(FPeerId /*Peer*/) override {}
    std::string GetAddress() const override { return {}; }
    std::string GetFingerprint() const override { return {}; }
    FTransportStats GetStats() const override { return {}; }
    void SendCall(AActor& /*Actor*/, UObject& /*Target*/, const UFunction& /*Function*/,
                  void* const* /*Arguments*/) override
    {
    }

    FServerSettings Settings;
    FServerStats Stats;
    FManifest Manifest;
    FBindings Bindings{Manifest};
    Internal::TRoot<UWorld> World = Internal::FWorldAccess::Create(NM_DedicatedServer, this);
    FActorTable Actors{*World, Bindings, Manifest, Settings, Stats};
    FRelevancy Relevancy{Actors, Settings};
    FGatherer Gatherer{Actors, Manifest, Settings, *this, 0};

    uint32 Tick = 0;
    std::deque<FConnection> Connections;
    std::vector<FConnection*> Ordered;
    /// For each connection, how many packets it had been sent by each of the last ticks.
    std::vector<std::array<uint32, 4>> SentCounts;
};
}
