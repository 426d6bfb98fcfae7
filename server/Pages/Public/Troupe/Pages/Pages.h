#pragma once

#include <optional>
#include <span>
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
/// own server, and not be framed. With `bAnySocket`, it may also follow a player to other servers.
std::span<const std::pair<std::string_view, std::string_view>> GetPageHeaders(bool bAnySocket = false);
}
