#pragma once

#include <Troupe/Core/Error.h>

#include <string>
#include <string_view>
#include <vector>

namespace Troupe
{
/// A fault in a level file. FLevel::Read adds the file's name.
class FLevelFault : public FError
{
public:
    FLevelFault(size_t InLine, const std::string& Cause) : FError(Cause), Line(InLine) {}

    size_t Line;
};

/// In quotes, printable, and cut short if it is long.
std::string Cite(std::string_view Text);
/// Such as `unknown class 'Chst'; the nearest is 'AChest'`.
std::string DescribeUnknown(const std::string& What, std::string_view Name, const std::vector<std::string>& Known);
}
