#pragma once

#include <Troupe/Core/Value.h>
#include <Troupe/World/World.h>

#include <optional>

namespace Troupe::Editor
{
/// A world as a level would place it, in plain values, which any thread may turn into text.
struct FLevelDraft
{
    /// Past these, one more says how many were left out.
    static constexpr size_t MaxWarnings = 100;

    struct FActor
    {
        const UClass* Class = nullptr;
        std::string Name;
        FVector Location;
        FRotator Rotation;
        /// Unless it is the class's.
        std::optional<FVector> Scale;
        FValue::FObject Properties;
        std::vector<std::pair<std::string, FValue::FObject>> Components;
    };

    /// `bSpawned` takes in the actors that game code made.
    static FLevelDraft Take(const UWorld& World, bool bSpawned);

    /// Throws FError if it is more than a level may be.
    std::string ToToml() const;

    std::vector<FActor> Actors;
    /// What the format cannot hold.
    std::vector<std::string> Warnings;
};
}
