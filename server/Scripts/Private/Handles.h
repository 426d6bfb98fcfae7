#pragma once

#include "Machine.h"

#include <Troupe/Object/Class.h>

// Objects as Lua has them: by weak pointers, and one userdata for each, so that `==` and table keys work.

namespace Troupe::Scripts
{
void OpenHandles(lua_State* L);

/// Pushes nil for null, and for an object that has been destroyed.
void PushObject(lua_State* L, const UObject* Object);
bool IsHandle(lua_State* L, int Index);
/// Null for any other value, and for an object that has been destroyed.
const UObject* FindObjectAt(lua_State* L, int Index);
/// Throws FError if the value is no object of that class, or one that has been destroyed.
UObject& GetObject(lua_State* L, int Index, const UClass& Base);

template <class T = UObject>
T& GetObject(lua_State* L, int Index)
{
    return static_cast<T&>(GetObject(L, Index, *T::StaticClass()));
}
}
