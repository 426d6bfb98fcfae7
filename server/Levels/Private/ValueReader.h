#pragma once

#include "Complaints.h"

#include <Troupe/Core/Map.h>
#include <Troupe/Levels/Editing.h>

#include <toml++/toml.h>

#include <optional>

namespace Troupe
{
/// One `key = value` of a table.
struct FTomlEntry
{
    std::string_view Key;
    std::reference_wrapper<const toml::node> Value;
};

struct FElementSetter
{
    FLevel::FSetter Set;
    /// The index of the container's old element that this one starts as, if any.
    std::optional<int32> From;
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
    /// References may lead to any of the placements, once they have been named, or else to what `InEdit` finds.
    explicit FValueReader(const std::vector<FLevel::FPlacement>& InPlacements, const FEditReader* InEdit = nullptr)
        : Placements(InPlacements), Edit(InEdit)
    {
    }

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
    EEditScope GetScope() const { return Edit != nullptr ? Edit->Scope : EEditScope::Instance; }
    const FProperty& FindEditable(const UStruct& Owner, bool bStruct, const FTomlEntry& Entry) const;
    FLevel::FSetting ReadSetting(const UStruct& Owner, const FProperty& Property, const toml::node& Node,
                                 const std::string& What);
    FLevel::FSetter ReadClamped(const Internal::FType& Type, const toml::node& Node, const std::string& What) const;
    FElementSetter ReadElement(const Internal::FType& Container, const toml::node& Node, const std::string& What);
    FLevel::FSetter ReadStruct(const Internal::FType& Type, const toml::node& Node, const std::string& What);
    FLevel::FSetter ReadContainer(const Internal::FType& Type, const toml::node& Node, const std::string& What);
    FLevel::FSetter ReadMapEntry(const UScriptStruct& Pair, const FTomlEntry& Entry, const std::string& What);
    FLevel::FSetter ReadReference(const Internal::FType& Type, const toml::node& Node, const std::string& What);

    const std::vector<FLevel::FPlacement>& Placements;
    /// Null for a level.
    const FEditReader* Edit;
    /// The properties with a ClampMin or ClampMax around the value at hand.
    std::vector<const FProperty*> Clamps;
    TMap<FName, size_t> PlacementsByName;
    /// FindClass goes through every class.
    TMap<FName, const UClass*> ClassesByName;
};
}
