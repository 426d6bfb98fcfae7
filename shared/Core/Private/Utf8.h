#pragma once

#include <string>
#include <string_view>

namespace Troupe
{
/// For quoting input in a message: at most `MaxBytes` of `Text`, cut between characters, then "..." if there was more.
std::string Abbreviate(std::string_view Text, size_t MaxBytes);
}
