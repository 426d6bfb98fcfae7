#pragma once

#include "Machine.h"

#include <Troupe/Object/Class.h>

namespace Troupe::Scripts
{
/// A Lua function that C++ calls. A fault in it is logged, and never reaches the caller.
class FScriptFunction
{
public:
    /// Throws FError unless a function that is written in Lua is at that index.
    FScriptFunction(lua_State* L, int Index, std::string InName);

    const std::string& GetName() const { return Name; }
    /// `Spider.lua:12: `, where it starts.
    const std::string& GetPlace() const { return Place; }
    bool TakesOnlySelf() const { return bTakesOnlySelf; }
    void Push(lua_State* L) const { Reference.Push(L); }

    /// Runs `Code` on this function's account. False if that has failed, or if the function is resting.
    bool Run(const UObject& Self, absl::FunctionRef<void(lua_State*)> Code) const;
    /// As an FInvoker. What it returns goes to `Result`, and then to the parameters that are written to.
    void Call(UObject& Self, const Internal::FFunctionSpec& Signature, void* const* Arguments, void* Result) const;

private:
    FLuaRef Reference;
    std::string Name;
    std::string Place;
    bool bTakesOnlySelf = false;
    mutable double RestsUntil = 0;
};

using FSharedFunction = std::shared_ptr<const FScriptFunction>;
}
