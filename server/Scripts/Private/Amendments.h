#pragma once

#include <Troupe/Core/Value.h>
#include <Troupe/Object/Class.h>

// The text that the editor writes. It keeps to marked lines of its own, and leaves the rest of a file as it is.

namespace Troupe::Scripts
{
std::string WriteBlueprint(const std::string& Name, const UClass& Parent);
/// `Values` is as FBlueprints::SetDefaults takes it.
std::string AmendDefaults(const std::string& Text, const FValue& Values);
}
