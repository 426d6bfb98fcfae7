#include "Router.h"

#include <absl/strings/str_join.h>

#include <algorithm>
#include <optional>

namespace Troupe
{
namespace
{
/// If the path fits, what the * stands for.
std::optional<std::string> Match(std::string_view Pattern, std::string_view Path)
{
    const size_t Star = Pattern.find('*');
    if (Star == std::string_view::npos)
    {
        return Path == Pattern ? std::optional<std::string>("") : std::nullopt;
    }
    if (!Path.starts_with(Pattern.substr(0, Star)))
    {
        return std::nullopt;
    }
    const std::string_view Part = Path.substr(Star, Path.find('/', Star) - Star);
    return Path.substr(Star + Part.size()) == Pattern.substr(Star + 1) ? std::optional<std::string>(Part)
                                                                       : std::nullopt;
}
}

void FRouter::Add(std::string Method, std::string Pattern, FHandler Handler)
{
    Routes.push_back({std::move(Method), std::move(Pattern), std::move(Handler)});
}

bool FRouter::HasPath(const std::string& Path) const
{
    return std::ranges::any_of(Routes, [&](const FRoute& Each) { return Match(Each.Pattern, Path).has_value(); });
}

FHttpResponse FRouter::Route(const FHttpRequest& Request) const
{
    std::vector<std::string> Methods;
    for (const FRoute& Each : Routes)
    {
        const std::optional<std::string> Part = Match(Each.Pattern, Request.Path);
        if (Part && Each.Method == Request.Method)
        {
            return Each.Handler(Request, *Part);
        }
        if (Part)
        {
            Methods.push_back(Each.Method);
        }
    }
    if (Methods.empty())
    {
        return FHttpResponse::Error(404, "there is no such route");
    }
    FHttpResponse Response = FHttpResponse::Error(405, "this route takes " + absl::StrJoin(Methods, " or "));
    Response.Headers.emplace_back("Allow", absl::StrJoin(Methods, ", "));
    return Response;
}
}
