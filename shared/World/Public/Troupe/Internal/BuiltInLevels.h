#pragma once

#include <string_view>
#include <vector>

class UClass;

namespace Troupe::Internal
{
/// A level file that was compiled into a game's library.
struct FBuiltInLevel
{
    std::string_view Name;
    /// For errors to name.
    std::string_view File;
    std::string_view Text;
};

/// Gives a game mode, and those derived from it, its levels. troupe_add_game writes one, as a global.
struct FLevelRegistration
{
    FLevelRegistration(std::string_view ModeName, std::vector<FBuiltInLevel> Levels);
};

/// Those of the mode itself come first, and then its parent's.
std::vector<FBuiltInLevel> GetBuiltInLevels(const UClass* Mode);
}
