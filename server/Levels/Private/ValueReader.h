#pragma once

#include "Complaints.h"

#include <Troupe/Core/Map.h>
#include <Troupe/Levels/Level.h>

#include <toml++/toml.h>

namespace Troupe
{
/// One `key = value` of a table.
struct FTomlEntry
{
    std::string_view Key;
    std::reference_wrapper<const toml::node> Value;
};

[[noreturn]] void Complain(const toml::node& Node, const std::string& Cause);
/// In the order of the file. `What` names the table, in case it is none.
std::vector<FTomlEntry> GetEntries(const toml::node& Table, const std::string& What);
const std::string& GetText(const toml::node& Node, const std::string& What);

/// Checks TOML values against reflected types, and turns them into setters that can no longer fail. Every fault is an
/// FLevelFault. `What` is the way to a value, such as `Loot[2].Count`.
class FValueReader
{
public:
    /// How a reference to a class default object starts.
    static constexpr std::string_view DefaultObjectPrefix = "Default__";

    /// References may lead to any of the placements, once they have been named.
    explicit FValueReader(const std::vector<FLevel::FPlacement>& InPlacements) : Placements(InPlacements) {}

    /// False if the name is taken.
    bool AddName(const FName& Name, size_t Placement);

    FLevel::FSetter Read(const Internal::FType& Type, const toml::node& Node, const std::string& What);
    /// Of a class, or of a struct.
    std::vector<FLevel::FSetting> ReadProperties(const UStruct& Owner, bool bStruct, const toml::node& Table,
                                                 const std::string& What);
    const UClass& FindClassNamed(const toml::node& Node, std::string_view Name, const UClass& Base);
    static const UObject& GetDefaults(const toml::node& Node, const UClass& Class);
    /// The subobject of that name in the class's default object.
    static const UObject& FindComponent(const toml::node& Node, const UClass& Class, std::string_view Name);

private:
    FLevel::FSetter ReadStruct(const Internal::FType& Type, const toml::node& Node, const std::string& What);
    FLevel::FSetter ReadContainer(const Internal::FType& Type, const toml::node& Node, const std::string& What);
    FLevel::FSetter ReadMapEntry(const UScriptStruct& Pair, const FTomlEntry& Entry, const std::string& What);
    FLevel::FSetter ReadReference(const Internal::FType& Type, const toml::node& Node, const std::string& What);

    const std::vector<FLevel::FPlacement>& Placements;
    TMap<FName, size_t> PlacementsByName;
    /// FindClass goes through every class.
    TMap<FName, const UClass*> ClassesByName;
};
}
