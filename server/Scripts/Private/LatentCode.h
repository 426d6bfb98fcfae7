#pragma once

#include "ScriptFunction.h"

#include <Troupe/World/Latent.h>

// A Lua function that waits runs as a coroutine, which a C++ latent action drives.

namespace Troupe::Scripts
{
/// Defines Sleep, NextTick and WaitUntil.
void OpenLatentCode(lua_State* L);

/// The function gets `Self`, with which the action has to end.
FLatent RunLatent(FSharedFunction Function, const UObject* Self);
/// For a C function to return: suspends the script until the action is done. Throws FError outside latent code.
int Await(lua_State* L, FLatent Action);
}
