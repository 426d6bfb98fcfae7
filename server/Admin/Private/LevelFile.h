#pragma once

#include <string>

namespace Troupe
{
/// Puts NAME.toml into the folder, whole or not at all, and returns its path. Throws FError for a name that is not
/// plain, and FHttpError if there is no folder, the file exists and is not to be replaced, or the disk refuses.
std::string WriteLevelFile(const std::string& Folder, const std::string& Name, const std::string& Text,
                           bool bOverwrite);
}
