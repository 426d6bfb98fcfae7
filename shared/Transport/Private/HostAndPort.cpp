#include <Troupe/Transport/HostAndPort.h>

#include "Quote.h"

#include <Troupe/Core/Error.h>

#include <absl/strings/ascii.h>

#include <algorithm>
#include <charconv>

namespace Troupe
{
FHostAndPort FHostAndPort::Parse(std::string_view Text)
{
    const auto Refuse = [&](const char* Problem) { return FError("the address " + Quote(Text) + " " + Problem); };

    const size_t Colon = Text.rfind(':');
    if (Colon == std::string_view::npos || Text.ends_with(']'))
    {
        throw Refuse("has no port: write HOST:PORT");
    }
    std::string_view Host = Text.substr(0, Colon);
    if (Host.starts_with('[') && Host.ends_with(']'))
    {
        Host = Host.substr(1, Host.size() - 2);
    }
    else if (Host.find(':') != std::string_view::npos)
    {
        throw Refuse("is not HOST:PORT (an IPv6 host goes in brackets, as in [::1]:7777)");
    }
    const auto IsAllowed = [](char C)
    { return absl::ascii_isalnum(C) || std::string_view("-._:%").find(C) != std::string_view::npos; };
    if (Host.empty() || !std::ranges::all_of(Host, IsAllowed))
    {
        throw Refuse("has no valid host: write HOST:PORT");
    }

    FHostAndPort Parsed{std::string(Host)};
    const std::string_view Port = Text.substr(Colon + 1);
    const auto [End, Error] = std::from_chars(Port.data(), Port.data() + Port.size(), Parsed.Port);
    if (Error != std::errc() || End != Port.data() + Port.size())
    {
        throw Refuse("has a port that is not a number from 0 to 65535");
    }
    return Parsed;
}

std::string FHostAndPort::ToString() const
{
    return (Host.find(':') == std::string::npos ? Host : "[" + Host + "]") + ":" + std::to_string(Port);
}
}
