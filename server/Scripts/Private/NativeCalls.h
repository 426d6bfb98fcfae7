#pragma once

#include "Values.h"

// From Lua to reflected functions.

namespace Troupe::Scripts
{
/// Pushes a Lua function that calls it. Unless it is static, its first argument is an object of that class.
void PushCaller(lua_State* L, const UClass& Class, const UFunction& Function);

/// Converts the arguments on the stack, from `First` on, and calls `Invoke`. Pushes the result and then each parameter
/// that is written to, and returns how many those are.
int CallWithArguments(lua_State* L, int First, const Internal::FFunctionSpec& Signature,
                      absl::FunctionRef<void(void* const* Arguments, void* Result)> Invoke);

/// The object that a method is called on. Throws FError if there is none.
UObject& GetSelf(lua_State* L, const UClass& Class, std::string_view Method);
}
