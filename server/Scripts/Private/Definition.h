#pragma once

#include "Draft.h"

#include <Troupe/Internal/DerivedClasses.h>

// From a draft to a class. Every fault is an FError that starts with the file and line.

namespace Troupe::Scripts
{
const UClass& GetParent(const FDraft& Draft);
/// All but the defaults.
Internal::FAdditions MakeAdditions(const FDraft& Draft);
/// For when every Blueprint has its class, and this one's parent has had this too.
void DefineDefaults(const FDraft& Draft, const UClass& Class);

/// Runs `Work`, and puts the place before what it throws.
template <class F>
auto At(const std::string& Place, F&& Work)
{
    return Concerning(std::string_view(Place).substr(0, Place.rfind(": ")), std::forward<F>(Work));
}
}
