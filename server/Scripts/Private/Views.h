#pragma once

#include "Values.h"

// Properties. A struct or container that is read from one is a view, through which a script can change it. A view
// holds the way from the object, and never an address, so it cannot dangle.

namespace Troupe::Scripts
{
void OpenViews(lua_State* L);

/// `Handle` is where the object is on the stack.
void PushProperty(lua_State* L, int Handle, UObject& Object, const FProperty& Property);
/// Throws FError, and changes nothing, if it is read-only or the value does not fit.
void AssignProperty(lua_State* L, int Value, UObject& Object, const FProperty& Property);

/// Pushes a table with what a view shows now. Any other value is pushed as it is.
void PushCopy(lua_State* L, int Index);
/// If the Lua value is a view of that type, calls `Edit` with its address. Throws FError if it is read-only.
bool EditThroughView(lua_State* L, int Index, const FType& Type, absl::FunctionRef<void(void*)> Edit);
}
