#pragma once

#include "Machine.h"

#include <Troupe/Internal/Type.h>

// FVector and FRotator. In Lua they cannot be changed, so that keeping one is as safe as keeping a number.

namespace Troupe::Scripts
{
void OpenMathValues(lua_State* L);

bool IsMathType(const Internal::FType& Type);
void PushMathValue(lua_State* L, const Internal::FType& Type, const void* Value);
/// Null unless the Lua value is one of that type.
const void* FindMathValue(lua_State* L, int Index, const Internal::FType& Type);
}
