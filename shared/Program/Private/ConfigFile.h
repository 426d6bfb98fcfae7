#pragma once

#include "Setting.h"

namespace Troupe
{
/// Gives each setting what the TOML file holds for it. Throws FError if the file cannot be read, and FUsageError, with
/// the line, for what is wrong inside it.
void ReadConfigFile(const std::string& Path, FSettingList& Settings);
}
