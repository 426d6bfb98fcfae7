#pragma once

#include <Troupe/Internal/BuiltInFiles.h>
#include <Troupe/Levels/Level.h>

#include <map>

namespace Troupe
{
/// The levels that a server can load. Of those with one name, a text beats a file, and a file beats what is built in.
class FLevelCatalog
{
public:
    /// `InDirectory` may be empty. Throws FError if it is given, and cannot be listed.
    FLevelCatalog(const UClass* GameMode, std::string InDirectory, std::map<std::string, std::string> InTexts);

    /// The game's first level, or nothing.
    std::string GetDefaultName() const { return std::string(BuiltIn.empty() ? "" : BuiltIn.front().Name); }
    /// Sorted. Like Load, it looks at the folder afresh, and throws FError if it cannot.
    std::vector<std::string> GetNames() const;
    /// Throws FError if there is no such level, or it is faulty.
    FLevel Load(const std::string& Name) const;

private:
    /// From names to paths. A name is only ever looked up here, so none can lead out of the folder.
    std::map<std::string, std::string> ListFiles() const;

    const std::vector<Internal::FBuiltInFile> BuiltIn;
    const std::string Directory;
    const std::map<std::string, std::string> Texts;
};
}
