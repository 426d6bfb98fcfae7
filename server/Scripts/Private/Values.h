#pragma once

#include "Machine.h"

#include <Troupe/Object/Class.h>

// Reflected values as Lua has them. None of this runs a script or game code, so addresses hold meanwhile.

namespace Troupe::Scripts
{
using Internal::ETypeKind;
using Internal::FType;

/// Of structs and containers within each other.
inline constexpr int32 MaxValueDepth = 32;

/// Is it a table to a script, or a view if it is read from a property?
bool IsTableLike(const FType& Type);

/// Pushes a copy.
void PushValue(lua_State* L, const FType& Type, const void* Value, int32 Depth = 0);
/// Fills a default-constructed value. Throws FError if the Lua value does not fit the type.
void ReadValue(lua_State* L, int Index, const FType& Type, void* OutValue, int32 Depth = 0);
/// The same for a value that is in use, which it changes only if all is well.
void AssignValue(lua_State* L, int Index, const FType& Type, void* Value);

/// Throws FError if there is none. Unlike reflection, scripts mind the case.
const FProperty& GetMember(const UScriptStruct& Struct, std::string_view Name);
}
