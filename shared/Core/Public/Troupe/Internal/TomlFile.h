#pragma once

#include <optional>
#include <string>
#include <string_view>

// What comes before parsing, for settings and levels alike.

namespace Troupe
{
/// The file, or as much of it as fits `MaxBytes`. Throws FError if it cannot be read.
std::string ReadFileStart(const std::string& Path, size_t MaxBytes);

/// toml++ limits the nesting of brackets, but follows dotted keys for as long as the stack lasts, in each pair of them.
std::optional<size_t> FindLineOfTooManyDots(std::string_view Text);
inline constexpr const char* TooManyDots = "a line can have at most 100 dots, apart from decimal points";
}
