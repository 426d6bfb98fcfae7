#pragma once

#include <optional>
#include <string_view>
#include <utility>

// The web pages that are built into the server. The library is internal, and its header is not promised to games.

namespace Troupe
{
/// Both views last for as long as the process.
struct FPageFile
{
    std::string_view ContentType;
    std::string_view Body;
};

/// `Page` is "play" or "editor", and `Name` one of its files. An empty name means index.html.
std::optional<FPageFile> FindPageFile(std::string_view Page, std::string_view Name);

/// The names and values of the headers that go with every file. A page can run only its own script, talk only to its
/// own server, and not be framed.
inline constexpr std::pair<std::string_view, std::string_view> PageHeaders[] = {
    {"Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
                                "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-cache"},
};
}
