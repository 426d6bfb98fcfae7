#include <Troupe/Internal/BuiltInLevels.h>

#include <Troupe/Object/Class.h>

#include <map>

namespace Troupe::Internal
{
namespace
{
/// Written only before main.
std::map<std::string_view, std::vector<FBuiltInLevel>>& GetLevelsByMode()
{
    static std::map<std::string_view, std::vector<FBuiltInLevel>> Levels;
    return Levels;
}
}

FLevelRegistration::FLevelRegistration(std::string_view ModeName, std::vector<FBuiltInLevel> Levels)
{
    GetLevelsByMode()[ModeName] = std::move(Levels);
}

std::vector<FBuiltInLevel> GetBuiltInLevels(const UClass* Mode)
{
    std::vector<FBuiltInLevel> Levels;
    for (; Mode != nullptr; Mode = Mode->GetSuperClass())
    {
        if (const auto Found = GetLevelsByMode().find(Mode->GetSpec().Name); Found != GetLevelsByMode().end())
        {
            Levels.insert(Levels.end(), Found->second.begin(), Found->second.end());
        }
    }
    return Levels;
}
}
