#include "Complaints.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Nearest.h>

namespace Troupe
{
std::string Cite(std::string_view Text)
{
    constexpr size_t MaxCitedBytes = 128;
    return "'" + Printable(Text.substr(0, MaxCitedBytes)) + (Text.size() > MaxCitedBytes ? "...'" : "'");
}

std::string DescribeUnknown(const std::string& What, std::string_view Name, const std::vector<std::string>& Known)
{
    return "unknown " + What + " " + Cite(Name) +
           (Known.empty() ? "; there are none" : "; the nearest is " + Cite(FindNearest(Name, Known)));
}
}
