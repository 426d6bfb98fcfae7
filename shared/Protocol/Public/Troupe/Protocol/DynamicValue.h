#pragma once

#include <Troupe/Core/Translations.h>
#include <Troupe/Core/Value.h>
#include <Troupe/Protocol/Manifest.h>
#include <Troupe/Protocol/NetValue.h>
#include <Troupe/World/WorldTypes.h>

#include <optional>

// Between fields and FValues, for code that has the manifest but no classes. <Troupe/Client/Mirror.h> gives the shapes.

namespace Troupe
{
/// What is known of the actors that references name.
class IReferenceDirectory
{
public:
    virtual bool HasActor(FActorId Actor) const = 0;
    virtual std::optional<std::string> FindComponentName(FActorId Actor, uint32 Component) const = 0;
    /// 0 if there is none.
    virtual uint32 FindComponentId(FActorId Actor, std::string_view Name) const = 0;

protected:
    ~IReferenceDirectory() = default;
};

class FDynamicValues
{
public:
    FDynamicValues(const FManifest& InManifest, const IReferenceDirectory& InDirectory,
                   FTranslations InTranslations = {})
        : Manifest(InManifest), Directory(InDirectory), Translations(std::move(InTranslations))
    {
    }

    /// `Fields` begins with the value's fields.
    FValue ToValue(const FNetType& Type, FNetValues Fields) const;
    /// Appends the value's fields. A member that an object leaves out is zero. Throws FError if the value does not fit.
    void FromValue(const FNetType& Type, const FValue& Value, std::vector<FNetValue>& OutFields) const;

private:
    FValue ContainerToValue(const FNetType& Type, FNetValues Items) const;
    FValue ReferenceToValue(const FNetType& Type, FNetValues Fields) const;
    void StructFromValue(const FNetType& Type, const FValue& Value, std::vector<FNetValue>& OutFields) const;
    FNetValue ContainerFromValue(const FNetType& Type, const FValue& Value) const;
    void ReferenceFromValue(const FNetType& Type, const FValue& Value, std::vector<FNetValue>& OutFields) const;
    FNetValue ClassFromValue(const FValue& Value) const;

    const FManifest& Manifest;
    const IReferenceDirectory& Directory;
    FTranslations Translations;
};

/// Ids are strings, because a JSON number cannot hold them all.
FValue ToValue(FActorId Id);

/// Appends the id of every actor that the value refers to.
void FindReferences(const FNetType& Type, FNetValues Fields, std::vector<FActorId>& OutActors);
}
