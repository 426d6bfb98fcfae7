#pragma once

#include <Troupe/Internal/MirrorState.h>

namespace Troupe
{
/// What lies beneath IMirrorListener: the same events as plain fields with their types, before any FValue is built.
/// An exception from one of these ends the connection.
class IMirrorObserver
{
public:
    /// False saves working out what each update did. OnSpawn and OnChange may then be left out.
    virtual bool WantsNews() const = 0;

    /// The manifest lasts until the next join.
    virtual void OnJoined(const FManifest& Manifest) = 0;
    virtual void OnSpawn(const FMirrorState& Mirror) = 0;
    virtual void OnChange(const FMirrorState& Mirror, const FMirrorNews& News) = 0;
    virtual void OnCall(const FMirrorState& Mirror, const FMirrorPart& Part, const FNetFunction& Function,
                        FNetValues Arguments) = 0;
    virtual void OnRemove(const FMirrorState& Mirror, EEndPlayReason::Type Reason) = 0;
    /// A mirror differs from the server's checksum. `Message` may hold the server's words.
    virtual void OnMismatch(const std::string& Message) = 0;

protected:
    ~IMirrorObserver() = default;
};
}
