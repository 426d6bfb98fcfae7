#pragma once

#include <Troupe/Core/String.h>

#include <functional>
#include <optional>

namespace Troupe
{
/// The namespace of a formatted text. Its key is its recipe: the JSON of `[namespace, key, source, arguments]` for
/// the pattern. The arguments are an object of the same, with no fourth element in one that is not formatted itself.
inline constexpr std::string_view FormattedNamespace = "{}";

using FTextLookup = std::function<FString(const FString& Namespace, const FString& Key, const FString& Source)>;

/// Puts a text together from its parts as `Lookup` gives them. A recipe may come from a peer, so there is no result
/// for one that is malformed or grows too long.
std::optional<FString> FollowRecipe(const FString& Recipe, const FTextLookup& Lookup);
}
