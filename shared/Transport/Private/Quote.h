#pragma once

#include <absl/strings/escaping.h>

#include <string>
#include <string_view>

namespace Troupe
{
/// A user's text as it goes into an error: quoted, and unable to break the line or steer a terminal.
inline std::string Quote(std::string_view Text)
{
    return '"' + absl::Utf8SafeCEscape({Text.data(), Text.size()}) + '"';
}
}
