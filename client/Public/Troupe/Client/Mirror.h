#pragma once

#include <Troupe/Core/Rotator.h>
#include <Troupe/Core/Value.h>
#include <Troupe/Core/Vector.h>
#include <Troupe/World/WorldTypes.h>

#include <string_view>

namespace Troupe
{
/// What a client knows of one actor, whether or not it has the actor's class. Valid until the client's next Tick:
/// keep the id.
///
/// As an FValue, an enum is its name, a struct an object, a class its name, an FText its string, an actor its id as a
/// string, and a component `{"actor": id, "component": name}`. A reference to what the client lacks is null. A map is
/// an object if its keys are text, integers or enums, and otherwise an array of `{"Key": …, "Value": …}`.
class FMirror
{
public:
    virtual FActorId GetId() const = 0;
    /// With its prefix letter.
    virtual const std::string& GetClassName() const = 0;
    /// Is it of that class, or of one derived from it?
    virtual bool IsA(std::string_view ClassName) const = 0;

    virtual FVector GetLocation() const = 0;
    virtual FRotator GetRotation() const = 0;
    /// Where to draw it, as AActor's functions of these names give it.
    virtual FVector GetDisplayLocation() const = 0;
    virtual FRotator GetDisplayRotation() const = 0;
    /// The server tick of the last update that moved it, or 0.
    virtual uint32 GetMovedTick() const = 0;

    /// `Name` is a property's, or `Component.Property`. Null if there is none, or the client was never shown it.
    virtual FValue GetProperty(std::string_view Name) const = 0;

    /// `{"id", "class", "location", "rotation", "scale", "owner", "properties": {…}}`, and if it has replicated
    /// components, `"components": {name: {"class", "properties"}}`.
    virtual FValue ToValue() const = 0;

protected:
    ~FMirror() = default;
};

/// Told of everything that arrives, from within FClient::Tick. It may call the client, except for Tick.
class IMirrorListener
{
public:
    virtual ~IMirrorListener() = default;

    /// The manifest is here, and no mirror yet. Runs again after each reconnection.
    virtual void OnJoined() {}
    virtual void OnSpawn(const FMirror& /*Mirror*/) {}
    /// `Changes` is shaped like FMirror::ToValue, with the id, the class and whatever changed. A component that was
    /// removed is null.
    virtual void OnChange(const FMirror& /*Mirror*/, const FValue& /*Changes*/) {}
    /// `Function` is a name, or `Component.Function`. `Arguments` is an object, by parameter name.
    virtual void OnCall(const FMirror& /*Mirror*/, std::string_view /*Function*/, const FValue& /*Arguments*/) {}
    virtual void OnRemove(const FMirror& /*Mirror*/, EEndPlayReason::Type /*Reason*/) {}
};
}
