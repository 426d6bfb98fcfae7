#pragma once

#include <Troupe/Internal/Type.h>

#include <string>
#include <vector>

namespace Troupe::Scripts
{
/// As C++ spells it.
std::string GetTypeName(const Internal::FType& Type);

/// A type needs compiled code, so these are all that a Blueprint can use: some common ones, and those of the program's
/// own properties and functions.
const std::vector<const Internal::FType*>& GetKnownTypes();
/// Throws FError if it is none of those.
const Internal::FType& GetType(std::string_view Name);
}
