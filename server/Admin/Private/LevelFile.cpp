#include "LevelFile.h"

#include "Http.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <mutex>
#include <unistd.h>

namespace Troupe
{
namespace
{
bool IsPlainLevelName(const std::string& Name)
{
    constexpr size_t MaxBytes = 64;
    const auto IsPlain = [](char Letter) { return absl::ascii_isalnum(Letter) || Letter == '_' || Letter == '-'; };
    return !Name.empty() && Name.size() <= MaxBytes && std::ranges::all_of(Name, IsPlain);
}

/// False, with errno, if it fails.
bool WriteToDisk(const std::string& Path, const std::string& Text)
{
    const std::unique_ptr<FILE, int (*)(FILE*)> File(std::fopen(Path.c_str(), "we"), std::fclose);
    return File != nullptr && std::fwrite(Text.data(), 1, Text.size(), File.get()) == Text.size() &&
           std::fflush(File.get()) == 0 && fsync(fileno(File.get())) == 0;
}
}

std::string WriteLevelFile(const std::string& Folder, const std::string& Name, const std::string& Text, bool bOverwrite)
{
    if (!IsPlainLevelName(Name))
    {
        throw FError("a level's name is 1 to 64 ASCII letters, digits, _ and -");
    }
    if (Folder.empty())
    {
        throw FHttpError(409, "the server has no folder for levels: start it with --levels DIR");
    }
    std::string Path = std::filesystem::path(Folder) / (Name + ".toml");
    const std::string Unfinished = Path + ".new";

    static std::mutex Mutex;
    const std::scoped_lock Lock(Mutex);
    if (!bOverwrite && access(Path.c_str(), F_OK) == 0)
    {
        throw FHttpError(409, Path + " exists already, and overwrite is not true");
    }
    if (!WriteToDisk(Unfinished, Text) || std::rename(Unfinished.c_str(), Path.c_str()) != 0)
    {
        const std::string Cause = std::strerror(errno);
        unlink(Unfinished.c_str());
        throw FHttpError(500, "cannot write " + Path + ": " + Cause);
    }
    return Path;
}
}
