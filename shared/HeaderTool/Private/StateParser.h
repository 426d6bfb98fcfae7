#pragma once

#include "TypeParser.h"

namespace Troupe::HeaderTool
{
/// Reads a USTATE, and checks it against the states that `Owner` has so far.
FState ParseState(const FToken* Marker, const FType& Owner);

/// Gives each of an actor's states the member functions that are named after it. They have no marker, so a name that
/// only looks like one is an error.
void ParseOverrides(FTypeHead& Head, std::set<std::string>& OutMentions);
}
