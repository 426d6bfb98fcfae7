#pragma once

#include "ListenerRelay.h"
#include "ServerLink.h"
#include "TypedMirrors.h"

#include <Troupe/Internal/TrafficMeter.h>
#include <Troupe/Internal/WorldAccess.h>

namespace Troupe
{
/// What is behind an FClient. It hands what the link receives to the mirrors, the typed world and the observer, and
/// hands calls back to the link.
class FClientCore final : private FServerLink::IReceiver, private Internal::INetDriver
{
public:
    FClientCore(const FClientSettings& InSettings, std::unique_ptr<IClientTransport> Transport);
    ~FClientCore() override;

    void Tick();
    /// As FClientAccess has it.
    void Prefetch(int32 Lead) const;
    bool Call(FActorId Target, std::string_view Path, const std::vector<FValue>& Arguments);
    UWorld& GetWorld();

    FClientSettings Settings;
    FClientStats Stats;
    FListenerRelay Relay;
    IMirrorObserver* Observer = &Relay;
    FTrafficMeter* Meter = nullptr;
    bool bAutoFlush = true;
    FActorId Controller{};
    FServerLink Link;
    FServerClock Clock{Settings.InterpolationSeconds};
    /// Null until it has joined.
    std::unique_ptr<FMirrorSet> Mirrors;
    std::unique_ptr<FTypedMirrors> Typed;

private:
    void OnReset() override;
    void OnWelcome(const FWelcome& Welcome) override;
    void OnPacket(const FPacket& Packet) override;
    void OnState(const FState& State) override;
    void OnCall(const FCall& Call) override;
    void SendCall(AActor& Actor, UObject& Target, const UFunction& Function, void* const* Arguments) override;
    FString GetMapName() const override { return FString(Link.GetMapName()); }
    const Internal::FClientTime* GetClientTime() const override { return &Clock.GetTime(); }
    Internal::IClientView* GetClientView() override { return Mirrors != nullptr ? &Mirrors->GetView() : nullptr; }

    void Receive();
    template <class T>
    void ReadState(const T& Message);
    void Verify(const FCheck& Check, uint32 Tick);
    void Remove(FSlot Slot, EEndPlayReason::Type Reason);
    bool Send(const FCall& Header, const FNetFunction& Function, FNetValues Arguments);

    /// Made when it is first needed, which for a program without game code is never.
    Internal::TRoot<UWorld> World;
    FTime TickedAt;
};
}
