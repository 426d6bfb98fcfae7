#pragma once

#include <Troupe/Internal/MirrorObserver.h>

namespace Troupe
{
/// The observer that a client starts with. It gives events to the game's listener as FValues, and faults to the log.
class FListenerRelay final : public IMirrorObserver
{
public:
    IMirrorListener* Listener = nullptr;

private:
    bool WantsNews() const override { return Listener != nullptr; }
    void OnJoined(const FManifest& Manifest) override;
    void OnSpawn(const FMirrorState& Mirror) override;
    void OnChange(const FMirrorState& Mirror, const FMirrorNews& News) override;
    void OnCall(const FMirrorState& Mirror, const FMirrorPart& Part, const FNetFunction& Function,
                FNetValues Arguments) override;
    void OnRemove(const FMirrorState& Mirror, EEndPlayReason::Type Reason) override;
    void OnMismatch(const std::string& Message) override;

    template <class F>
    void Tell(F&& Event);
};
}
