#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace Troupe
{
/// The name that someone who wrote `Text` most likely meant. There is at least one.
const std::string& FindNearest(std::string_view Text, const std::vector<std::string>& Names);
}
