#pragma once

#include "Machine.h"

namespace Troupe::Scripts
{
/// Opens the part of Lua's own library that reaches nothing outside the state, and cannot outrun the budget.
void OpenSandbox(lua_State* L);
}
