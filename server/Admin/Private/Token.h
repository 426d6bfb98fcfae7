#pragma once

#include <string>

namespace Troupe
{
/// Reads the token in that file, which is first made if there is none. Throws FError.
std::string KeepToken(const std::string& Path);
/// Whether an Authorization header holds the token.
bool BearsToken(std::string_view Authorization, const std::string& Token);
}
