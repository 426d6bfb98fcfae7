#pragma once

#include "Machine.h"

#include <Troupe/Object/Class.h>

// What a name means after an object's or a struct's dot. Each is looked up once for each class.

namespace Troupe::Scripts
{
/// Makes each function library a global.
void OpenLibraries(lua_State* L);

/// Pushes a function, a property as light userdata, or the name of a component, and returns its Lua type. Throws FError
/// if scripts can see nothing of the name that is at `Key`.
int PushMember(lua_State* L, const UClass& Class, int Key);
/// Pushes nothing, and returns false, if there is no such method.
bool PushStructMethod(lua_State* L, const Internal::FType& Type, int Key);
}
