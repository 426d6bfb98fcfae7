#include "Query.h"

#include <absl/strings/numbers.h>

#include <algorithm>
#include <cmath>

namespace Troupe
{
namespace
{
[[noreturn]] void RefuseParameter(std::string_view Name, const std::string& Wanted)
{
    throw FHttpError(400, "the parameter " + std::string(Name) + " has to be " + Wanted);
}
}

FQuery::FQuery(const FHttpRequest& InRequest, std::initializer_list<std::string_view> Known) : Request(InRequest)
{
    for (const auto& Parameter : Request.Query)
    {
        if (std::ranges::count(Known, Parameter.first) == 0)
        {
            throw FHttpError(400, "this route has no parameter named " + Parameter.first);
        }
    }
}

std::string FQuery::GetText(std::string_view Name) const
{
    const auto Found = std::ranges::find_if(Request.Query, [&](const auto& Each) { return Each.first == Name; });
    return Found != Request.Query.end() ? Found->second : "";
}

bool FQuery::GetFlag(std::string_view Name) const
{
    const std::string Text = GetText(Name);
    if (!Text.empty() && Text != "true" && Text != "false")
    {
        RefuseParameter(Name, "true or false");
    }
    return Text == "true";
}

uint64 FQuery::GetCount(std::string_view Name, uint64 Default, uint64 Max) const
{
    const std::string Text = GetText(Name);
    uint64 Count = Default;
    if (!Text.empty() && (!absl::SimpleAtoi(Text, &Count) || Count > Max))
    {
        RefuseParameter(Name, "a whole number from 0" + (Max != UINT64_MAX ? " to " + std::to_string(Max) : ""));
    }
    return Count;
}

double FQuery::GetNumber(std::string_view Name, double Default) const
{
    const std::string Text = GetText(Name);
    double Number = Default;
    if (!Text.empty() && (!absl::SimpleAtod(Text, &Number) || !std::isfinite(Number)))
    {
        RefuseParameter(Name, "a number");
    }
    return Number;
}
}
