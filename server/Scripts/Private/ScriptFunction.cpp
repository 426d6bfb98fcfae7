#include "ScriptFunction.h"

#include "Handles.h"
#include "Values.h"

namespace Troupe::Scripts
{
namespace
{
/// Otherwise an endless loop in a Tick would cost the whole budget for each actor in each tick.
constexpr double RestSeconds = 1;

void ReadResults(lua_State* L, const Internal::FFunctionSpec& Signature, void* const* Arguments, void* Result)
{
    int Next = 1;
    const auto Read = [&](const FType& Type, void* Value)
    {
        // Nothing, or nil, leaves the value as it is.
        if (const int Index = Next++; Index <= lua_gettop(L) && !lua_isnil(L, Index) && Value != nullptr)
        {
            Concerning("what it returns", [&] { AssignValue(L, Index, Type, Value); });
        }
    };
    luaL_checkstack(L, LUA_MINSTACK, nullptr);
    Signature.ResultType != nullptr ? Read(*Signature.ResultType, Result) : void();
    for (size_t Index = 0; Index < Signature.ParameterTypes.size(); ++Index)
    {
        ((Signature.OutParameters >> Index) & 1) != 0 ? Read(*Signature.ParameterTypes[Index], Arguments[Index])
                                                      : void();
    }
}
}

FScriptFunction::FScriptFunction(lua_State* L, int Index, std::string InName)
    : Reference(L, Index), Name(std::move(InName))
{
    if (!lua_isfunction(L, Index) || lua_iscfunction(L, Index) != 0)
    {
        RefuseValue(L, Index, "a Lua function");
    }
    lua_Debug Facts{};
    lua_pushvalue(L, Index);
    lua_getinfo(L, ">Su", &Facts);
    Place = std::string(Facts.short_src) + ':' + std::to_string(Facts.linedefined) + ": ";
    bTakesOnlySelf = Facts.nparams == 1 && Facts.isvararg == 0;
}

bool FScriptFunction::Run(const UObject& Self, absl::FunctionRef<void(lua_State*)> Code) const
{
    FMachine& Machine = Reference.GetMachine();
    if (Machine.Seconds < RestsUntil || !IsValid(&Self))
    {
        return false;
    }
    const std::optional<FFault> Fault = Machine.Run(Code);
    if (Fault)
    {
        RestsUntil = Fault->bOverBudget ? Machine.Seconds + RestSeconds : RestsUntil;
        Machine.Report(HasPlace(Fault->Text) ? Fault->Text : Place + Fault->Text,
                       "in " + Name + " of " + *Self.GetName());
    }
    return !Fault;
}

void FScriptFunction::Call(UObject& Self, const Internal::FFunctionSpec& Signature, void* const* Arguments,
                           void* Result) const
{
    Run(Self,
        [&](lua_State* L)
        {
            const auto Count = static_cast<int>(Signature.ParameterTypes.size());
            luaL_checkstack(L, Count + LUA_MINSTACK / 2, nullptr);
            Push(L);
            PushObject(L, &Self);
            for (int Index = 0; Index < Count; ++Index)
            {
                PushValue(L, *Signature.ParameterTypes[Index], Arguments[Index]);
            }
            lua_call(L, Count + 1, LUA_MULTRET);
            lua_gettop(L) > 0 ? ReadResults(L, Signature, Arguments, Result) : void();
        });
}
}
