#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace Troupe
{
struct FPoEntry
{
    int Line = 0;
    std::string Context;
    std::string Source;
    std::string Translation;
};

/// The finished translations of a gettext PO file: not its header, nor those that are empty, fuzzy or obsolete. Of
/// plural forms it takes the first. Throws FError, which starts with "line N: ".
std::vector<FPoEntry> ParsePo(std::string_view Text);
}
