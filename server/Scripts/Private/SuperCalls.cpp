#include "SuperCalls.h"

#include "Exposure.h"
#include "Handles.h"
#include "LatentCode.h"
#include "NativeCalls.h"
#include "Script.h"

#include <Troupe/Internal/TypeOf.h>

namespace Troupe::Scripts
{
namespace
{
using Internal::EStateSlot;

constexpr int ClassUpvalue = lua_upvalueindex(1);
constexpr int StateUpvalue = lua_upvalueindex(2);
constexpr int FunctionUpvalue = lua_upvalueindex(3);

int ReturnAll(lua_State* L, int /*Status*/, lua_KContext /*Context*/)
{
    return lua_gettop(L);
}

int CallInParent(lua_State* L, UObject& Self, const UClass& Parent, const std::string& Name)
{
    if (const FScriptFunction* Method = FScript::FindMethod(Parent, Name))
    {
        Method->Push(L);
        lua_insert(L, 1);
        lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, ReturnAll);
        return lua_gettop(L);
    }
    if (const UFunction* Function = FindScriptable(Parent, Name);
        Function != nullptr && (IsEvent(*Function) || Function->GetSpec().bScripted))
    {
        const Internal::FInvoker Native = Function->GetSpec().InvokeWithoutScript;
        return CallWithArguments(L, 2, Function->GetSpec(), [&](void* const* Arguments, void* Result)
                                 { Native != nullptr ? Native(&Self, Arguments, Result) : void(); });
    }
    // The C++ class's own has run by itself.
    return std::ranges::count(Internal::ScriptHookNames, Name) > 0
               ? 0
               : throw FError(Parent.GetSpec().Name + " has no " + Name + " to override");
}

int CallInState(lua_State* L, AActor& Self, const UClass& Class, const FName& State, const std::string& Name)
{
    const EStateSlot Slot = Internal::FindStateSlot(Class, Name);
    const auto Invoke = [&](void* const* Arguments, void* Result)
    { InvokeOverridden(Self, Class, State, Slot, Arguments, Result); };
    if (Slot != EStateSlot::Latent)
    {
        return CallWithArguments(L, 2, GetStateSignature(Class, Name), Invoke);
    }
    FLatent Action;
    Invoke(nullptr, &Action);
    return Await(L, std::move(Action));
}

int CallSuper(lua_State* L)
{
    const UClass& Class = FMachine::Of(L).GetClass(GetText(L, ClassUpvalue));
    const std::string Name(GetText(L, FunctionUpvalue));
    const std::string_view State = GetText(L, StateUpvalue);
    if (!IsHandle(L, 1))
    {
        throw FError("call it with a dot, and pass self: Super." + Name + "(self)");
    }
    UObject& Self = GetObject(L, 1, Class);
    return State.empty() ? CallInParent(L, Self, *Class.GetSuperClass(), Name)
                         : CallInState(L, *CastChecked<AActor>(&Self), Class, State, Name);
}

int IndexSuper(lua_State* L)
{
    lua_pushvalue(L, ClassUpvalue);
    lua_pushvalue(L, StateUpvalue);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, Guarded<CallSuper>, 3);
    return 1;
}
}

void PushSuper(lua_State* L, const std::string& Class, const std::string& State)
{
    lua_newtable(L);
    lua_newtable(L);
    PushText(L, Class);
    PushText(L, State);
    lua_pushcclosure(L, IndexSuper, 2);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
}

const Internal::FFunctionSpec& GetStateSignature(const UClass& Class, const std::string& Function)
{
    using Internal::TypeOf;
    static const std::array<Internal::FFunctionSpec, 4> Events{
        {{.Name = "BeginState", .Parameters = {"PreviousState"}, .ParameterTypes = {&TypeOf<FName>()}},
         {.Name = "EndState", .Parameters = {"NextState"}, .ParameterTypes = {&TypeOf<FName>()}},
         {.Name = "Tick", .Parameters = {"DeltaSeconds"}, .ParameterTypes = {&TypeOf<float>()}},
         {.Name = "Latent"}}};
    const auto Slot = static_cast<size_t>(Internal::FindStateSlot(Class, Function));
    return Slot < Events.size() ? Events.at(Slot) : Class.FindFunction(Function)->GetSpec();
}
}
