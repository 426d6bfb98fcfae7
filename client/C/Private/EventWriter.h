#pragma once

#include "EventQueue.h"

#include <Troupe/Client/Client.h>
#include <Troupe/Internal/MirrorObserver.h>

namespace Troupe::C
{
TroupeState GetState(const FClient& Client);

/// Watches one connection, and puts what happens into a queue.
class FEventWriter final : public IMirrorObserver
{
public:
    FEventWriter(FClient& InClient, FEventQueue& InQueue);

    /// The client announces no state but a join, so this follows whatever may have changed it.
    void NoticeState();
    /// For a connection that is about to make way for another.
    void RemoveAll();

    /// Null until it has joined.
    const FManifest* GetManifest() const { return Manifest; }

private:
    bool WantsNews() const override;
    void OnJoined(const FManifest& InManifest) override;
    void OnSpawn(const FMirrorState& Mirror) override;
    void OnChange(const FMirrorState& Mirror, const FMirrorNews& News) override;
    void OnCall(const FMirrorState& Mirror, const FMirrorPart& Part, const FNetFunction& Function,
                FNetValues Arguments) override;
    void OnRemove(const FMirrorState& Mirror, EEndPlayReason::Type Reason) override;
    void OnMismatch(const std::string& Message) override;

    void PushState();
    template <class F>
    void PushAbout(const FMirrorState& Mirror, std::string_view Component, TroupeEventKind Kind, F&& Describe);

    FClient& Client;
    FEventQueue& Queue;
    const FManifest* Manifest = nullptr;
    TroupeState Announced = TROUPE_STATE_IDLE;
};
}
