#include <Troupe/Levels/LevelCatalog.h>

#include "Complaints.h"

#include <Troupe/Internal/TomlFile.h>

#include <filesystem>
#include <set>

namespace Troupe
{
FLevelCatalog::FLevelCatalog(const UClass* GameMode, std::string InDirectory,
                             std::map<std::string, std::string> InTexts)
    : BuiltIn(Internal::GetBuiltInFiles(Internal::EBuiltIn::Levels, GameMode)), Directory(std::move(InDirectory)),
      Texts(std::move(InTexts))
{
    ListFiles();
}

std::map<std::string, std::string> FLevelCatalog::ListFiles() const
{
    std::map<std::string, std::string> Files;
    if (Directory.empty())
    {
        return Files;
    }
    try
    {
        for (const std::filesystem::directory_entry& Entry : std::filesystem::directory_iterator(Directory))
        {
            if (std::error_code Unreadable; Entry.path().extension() == ".toml" && Entry.is_regular_file(Unreadable))
            {
                Files[Entry.path().stem()] = Entry.path();
            }
        }
    }
    catch (const std::filesystem::filesystem_error& Error)
    {
        throw FError("cannot list the levels in " + Directory + ": " + Error.code().message());
    }
    return Files;
}

std::vector<std::string> FLevelCatalog::GetNames() const
{
    std::set<std::string> Names;
    const auto AddKey = [&](const auto& Entry) { Names.insert(Entry.first); };
    std::ranges::for_each(Texts, AddKey);
    std::ranges::for_each(ListFiles(), AddKey);
    std::ranges::for_each(BuiltIn, [&](const Internal::FBuiltInFile& Level) { Names.emplace(Level.Name); });
    return {Names.begin(), Names.end()};
}

FLevel FLevelCatalog::Load(const std::string& Name) const
{
    if (const auto Found = Texts.find(Name); Found != Texts.end())
    {
        return FLevel::Read(Name + ".toml", Found->second);
    }
    if (const auto File = ListFiles().extract(Name))
    {
        return FLevel::Read(File.mapped(), ReadFileStart(File.mapped(), FLevel::MaxBytes + 1));
    }
    if (const auto Found = std::ranges::find(BuiltIn, Name, &Internal::FBuiltInFile::Name); Found != BuiltIn.end())
    {
        return FLevel::Read(std::string(Found->File), Found->Text);
    }
    throw FError(DescribeUnknown("level", Name, GetNames()));
}
}
