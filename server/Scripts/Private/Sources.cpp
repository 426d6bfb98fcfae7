#include "Sources.h"

#include "Draft.h"

#include <Troupe/Internal/BuiltInFiles.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/TomlFile.h>

#include <cstring>
#include <filesystem>
#include <fstream>

namespace Troupe::Scripts
{
namespace
{
namespace fs = std::filesystem;

constexpr FDuration ReadingInterval = std::chrono::milliseconds(200);

/// Editors keep their locks and backups in hidden files, and annotations are no Blueprint.
bool IsBlueprintFile(const fs::directory_entry& Entry)
{
    const std::string Name = Entry.path().filename();
    std::error_code Unreadable;
    return Name.ends_with(".lua") && !Name.starts_with('.') && !Name.ends_with(".meta.lua") &&
           Entry.is_regular_file(Unreadable);
}
}

FSources::FSources(const FBlueprintSettings& InSettings) : Settings(InSettings) {}

FBlueprintTexts FSources::Read() const
{
    FBlueprintTexts All = Settings.Texts;
    try
    {
        for (const fs::directory_entry& Entry :
             Settings.Directory.empty() ? fs::directory_iterator() : fs::directory_iterator(Settings.Directory))
        {
            if (IsBlueprintFile(Entry))
            {
                All.emplace(Entry.path().stem(), ReadFileStart(Entry.path(), FDraft::MaxBytes + 1));
            }
        }
    }
    catch (const fs::filesystem_error& Error)
    {
        throw FError("cannot list the Blueprints in " + Settings.Directory + ": " + Error.code().message());
    }
    for (const Internal::FBuiltInFile& File : GetBuiltInFiles(Internal::EBuiltIn::Blueprints, Settings.GameMode))
    {
        All.emplace(File.Name, File.Text);
    }
    return All;
}

std::optional<FBlueprintTexts> FSources::Poll(FTime Now)
{
    if (!Reading.valid() && Now >= NextReading && !Settings.Directory.empty())
    {
        NextReading = Now + ReadingInterval;
        Reading =
            std::async(Settings.bRepeatable ? std::launch::deferred : std::launch::async, [this] { return Read(); });
    }
    if (!Reading.valid() || Reading.wait_for(FDuration()) == std::future_status::timeout)
    {
        return std::nullopt;
    }
    try
    {
        const FBlueprintTexts Before = std::exchange(LastRead, Reading.get());
        LastFault.clear();
        return LastRead == Before && LastRead != Texts ? std::optional(std::exchange(Texts, LastRead)) : std::nullopt;
    }
    catch (const FError& Error)
    {
        if (std::exchange(LastFault, Error.what()) != Error.what())
        {
            Log(ELogLevel::Warning, LastFault);
        }
        return std::nullopt;
    }
}

std::string FSources::GetPath(const std::string& Name) const
{
    return fs::path(Settings.Directory) / (Name + ".lua");
}

void FSources::Write(const std::string& Name, const std::string& Text, const std::function<void()>& Accept)
{
    const fs::path Draft = fs::path(Settings.Directory) / ('.' + Name + ".lua.new");
    std::error_code Error;
    try
    {
        if (std::ofstream File(Draft, std::ios::binary); !(File << Text << std::flush))
        {
            throw FError("cannot write " + GetPath(Name) + ": " + std::strerror(errno));
        }
        Accept();
    }
    catch (...)
    {
        fs::remove(Draft, Error);
        throw;
    }
    fs::rename(Draft, GetPath(Name), Error);
    // A reading that is under way has the old text.
    Reading = {};
    Texts[Name] = LastRead[Name] = Text;
    if (Error)
    {
        throw FError("cannot write " + GetPath(Name) + ": " + Error.message());
    }
}
}
