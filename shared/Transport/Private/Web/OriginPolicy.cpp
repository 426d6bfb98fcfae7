#include "Web/OriginPolicy.h"

#include "Quote.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Transport/WebSocketServer.h>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <asio/ip/address.hpp>

#include <algorithm>

namespace Troupe
{
namespace
{
/// The HOST or HOST:PORT after the scheme. Empty for an origin without one, such as `null`.
std::string GetAuthority(const std::string& Origin)
{
    const size_t Separator = Origin.find("://");
    return Separator == std::string::npos ? "" : Origin.substr(Separator + 3);
}

bool NamesLoopback(const std::string& Authority)
{
    const std::string Host = Authority.starts_with('[') ? Authority.substr(1, Authority.find(']') - 1)
                                                        : Authority.substr(0, Authority.find(':'));
    std::error_code Error;
    const asio::ip::address Literal = asio::ip::make_address(Host, Error);
    return Error ? Host == "localhost" : Literal.is_loopback();
}

std::vector<std::string> ParseOrigins(std::string_view List)
{
    std::vector<std::string> Origins =
        absl::StrSplit(absl::AsciiStrToLower({List.data(), List.size()}), absl::ByAnyChar(", "), absl::SkipEmpty());
    for (const std::string& Origin : Origins)
    {
        const std::string Authority = GetAuthority(Origin);
        if (Origin != "*" && (Authority.empty() || Authority.find_first_of("/*?#@") != std::string::npos))
        {
            throw FError(Quote(Origin) + " is no origin: write one like https://example.com, with no path, or *");
        }
    }
    return Origins;
}
}

void CheckOrigins(std::string_view Origins)
{
    ParseOrigins(Origins);
}

FOriginPolicy::FOriginPolicy(std::string_view List, bool bInOnLoopback)
    : Listed(ParseOrigins(List)), bOnLoopback(bInOnLoopback)
{
}

bool FOriginPolicy::Allows(const std::string& Origin, const std::string& Host) const
{
    const std::string Authority = GetAuthority(Origin);
    // On loopback a match proves nothing, since any site can make its own name resolve to 127.0.0.1.
    const bool bOwnPage = !bOnLoopback && !Host.empty() && absl::EqualsIgnoreCase(Authority, Host);
    return Origin.empty() || NamesLoopback(Authority) || bOwnPage ||
           std::ranges::any_of(Listed, [&](const std::string& Each) { return Each == "*" || Each == Origin; });
}
}
