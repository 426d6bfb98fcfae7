#pragma once

#include <string_view>
#include <vector>

class UClass;

namespace Troupe::Internal
{
enum class EBuiltIn
{
    Levels,
    Blueprints,
};

/// A file that was compiled into a game's library.
struct FBuiltInFile
{
    std::string_view Name;
    /// For errors to name.
    std::string_view File;
    std::string_view Text;
};

/// Gives a game mode, and those derived from it, its files of one kind. troupe_add_game writes these, as globals.
struct FFileRegistration
{
    FFileRegistration(EBuiltIn Kind, std::string_view ModeName, std::vector<FBuiltInFile> Files);
};

/// Those of the mode itself come first, and then its parent's.
std::vector<FBuiltInFile> GetBuiltInFiles(EBuiltIn Kind, const UClass* Mode);
}
