#pragma once

#include "Machine.h"

#include <Troupe/Object/Class.h>

namespace Troupe::Scripts
{
/// Pushes the table whose functions call what the class, or its state if one is named, has overridden.
void PushSuper(lua_State* L, const std::string& Class, const std::string& State);

/// What a state's function of that name takes and returns. Throws FError if a state can have none.
const Internal::FFunctionSpec& GetStateSignature(const UClass& Class, const std::string& Function);
}
