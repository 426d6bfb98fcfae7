#pragma once

#include "Machine.h"

// The methods that take a Lua function or a table of properties, which no reflected function can.

namespace Troupe::Scripts
{
void OpenWorldMethods(lua_State* L);
/// Pushes nothing, and returns false, if there is none of that name.
bool PushWorldMethod(lua_State* L, std::string_view Name);
}
