#pragma once

#include <Troupe/Core/Value.h>
#include <Troupe/Internal/Type.h>

// Values as they go between servers, which may run different builds. Members go by name, and those that one side lacks
// are left out or keep their default. So do Transient ones, and pointers to objects.

namespace Troupe
{
/// Both throw FError: for a value nested too deep, and for one that does not fit.
FValue ToMessageJson(const Internal::FType& Type, const void* Value, int32 Depth = 0);
void FromMessageJson(const FValue& Json, const Internal::FType& Type, void* OutValue);
}
