#pragma once

#include <Troupe/Scripts/Blueprints.h>

#include <future>
#include <optional>

namespace Troupe::Scripts
{
/// Where a server's Blueprints come from. It watches the folder by reading it, which works on any file system, and
/// through any mount.
class FSources
{
public:
    /// Throws FError if the folder cannot be read.
    explicit FSources(const FBlueprintSettings& InSettings);

    const FBlueprintTexts& GetTexts() const { return Texts; }
    /// If the texts have changed, returns the old ones. They do once two readings agree, so never halfway through a
    /// save.
    std::optional<FBlueprintTexts> Poll(FTime Now);

    std::string GetPath(const std::string& Name) const;
    /// Writes the file in one step, if `Accept` returns for its text. Throws FError if it cannot be written.
    void Write(const std::string& Name, const std::string& Text, const std::function<void()>& Accept);
    /// As they are at this moment. Throws FError if the folder cannot be read.
    FBlueprintTexts Read() const;

private:
    const FBlueprintSettings& Settings;
    FBlueprintTexts Texts = Read();
    FBlueprintTexts LastRead = Texts;
    std::string LastFault;
    FTime NextReading;
    std::future<FBlueprintTexts> Reading;
};
}
