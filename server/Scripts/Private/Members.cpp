#include "Members.h"

#include "Exposure.h"
#include "NativeCalls.h"
#include "Script.h"
#include "WorldMethods.h"

#include <Troupe/Internal/Nearest.h>
#include <Troupe/World/BlueprintFunctionLibrary.h>

namespace Troupe::Scripts
{
namespace
{
/// The game's go before Troupe's own.
bool PushLibraryMethod(lua_State* L, std::string_view Name, absl::FunctionRef<bool(const Internal::FType&)> Fits)
{
    const UFunction* Found = nullptr;
    for (const FScriptMethod& Method : GetScriptMethods())
    {
        Found = Method.Name == Name && Fits(Method.GetSelfType()) ? Method.Function : Found;
    }
    Found != nullptr ? PushCaller(L, *UBlueprintFunctionLibrary::StaticClass(), *Found) : void();
    return Found != nullptr;
}

bool IsMethodOf(const UClass& Class, const Internal::FType& Self)
{
    return Self.Kind == Internal::ETypeKind::Object && Class.IsChildOf(Self.GetClass());
}

bool PushFunction(lua_State* L, const UClass& Class, std::string_view Name)
{
    const UFunction* Function = FindScriptable(Class, Name);
    const FScriptFunction* Own = FScript::FindMethod(Class, Name);
    // What is neither routed nor C++'s needs no conversion of its arguments.
    if (Own != nullptr && (Function == nullptr || !(IsEvent(*Function) || IsRemote(*Function) ||
                                                    Function->HasAnyFunctionFlags(EFunctionFlags::Stateful))))
    {
        return Own->Push(L), true;
    }
    if (Function != nullptr)
    {
        return PushCaller(L, Class, *Function), true;
    }
    return PushLibraryMethod(L, Name, std::bind_front(IsMethodOf, std::cref(Class))) || PushWorldMethod(L, Name);
}

[[noreturn]] void RefuseMember(const UClass& Class, std::string_view Name)
{
    const std::string Subject = Class.GetSpec().Name + "::" + std::string(Name);
    if (const FProperty* Property = Class.FindPropertyByName(Name); Property != nullptr && !IsScriptable(*Property))
    {
        throw FError(Subject + " is neither BlueprintReadOnly nor BlueprintReadWrite");
    }
    if (const UFunction* Function = Class.FindFunction(Name); Function != nullptr && !IsScriptable(*Function))
    {
        throw FError(Subject + " is neither BlueprintCallable nor BlueprintPure");
    }
    std::vector<std::string> Known;
    for (const FProperty& Property : Class.GetProperties())
    {
        IsScriptable(Property) ? Known.push_back(Property.GetSpec().Name) : void();
    }
    for (const UFunction* Function : Class.GetFunctions())
    {
        IsScriptable(*Function) ? Known.push_back(Function->GetSpec().Name) : void();
    }
    for (const FScriptMethod& Method : GetScriptMethods())
    {
        IsMethodOf(Class, Method.GetSelfType()) ? Known.push_back(Method.Name) : void();
    }
    throw FError("there is no " + Subject + "; the nearest is " + FindNearest(Name, Known));
}

void LookUpMember(lua_State* L, const UClass& Class, std::string_view Name)
{
    constexpr int64 StepsPerLookup = 1000;
    constexpr size_t MaxNameBytes = 200;
    FMachine::Of(L).Charge(StepsPerLookup);
    Name = Name.substr(0, MaxNameBytes);
    const FProperty* Property = Class.FindPropertyByName(Name);
    if (Property != nullptr && Property->GetSpec().Name == Name && IsScriptable(*Property))
    {
        return lua_pushlightuserdata(L, const_cast<FProperty*>(Property));
    }
    if (const FScript* Script = FScript::Of(Class); Script != nullptr && Script->AddedComponents.contains(Name))
    {
        return PushText(L, Name);
    }
    PushFunction(L, Class, Name) ? void() : RefuseMember(Class, Name);
}

/// Leaves what is kept under the key on the stack, which `LookUp` first has to push if there is nothing yet.
int PushCached(lua_State* L, const void* Scope, int Key, absl::FunctionRef<void()> LookUp)
{
    FMachine::PushCache(L, Scope);
    lua_pushvalue(L, Key);
    if (const int Type = lua_rawget(L, -2); Type != LUA_TNIL)
    {
        return Type;
    }
    lua_pop(L, 1);
    LookUp();
    lua_pushvalue(L, Key);
    lua_pushvalue(L, -2);
    lua_rawset(L, -4);
    return lua_type(L, -1);
}
}

void OpenLibraries(lua_State* L)
{
    for (const UClass* Library : GetLibraries())
    {
        lua_newtable(L);
        for (const UFunction* Function : Library->GetFunctions())
        {
            if (Function->GetSpec().bStatic && IsScriptable(*Function))
            {
                PushCaller(L, *Library, *Function);
                lua_setfield(L, -2, Function->GetSpec().Name.c_str());
            }
        }
        // Troupe's own are methods alone, so that their names are no promise.
        Library->GetSpec().Name.starts_with("UTroupe") ? lua_pop(L, 1)
                                                       : lua_setglobal(L, Library->GetSpec().Name.c_str());
    }
}

int PushMember(lua_State* L, const UClass& Class, int Key)
{
    return PushCached(L, &Class, Key, [&] { LookUpMember(L, Class, GetText(L, Key)); });
}

bool PushStructMethod(lua_State* L, const Internal::FType& Type, int Key)
{
    const auto LookUp = [&]
    {
        if (!PushLibraryMethod(L, GetText(L, Key), [&](const Internal::FType& Self) { return &Self == &Type; }))
        {
            GetMember(*Type.Struct, GetText(L, Key));
            lua_pushboolean(L, 0);
        }
    };
    const bool bFound = PushCached(L, &Type, Key, LookUp) == LUA_TFUNCTION;
    lua_pop(L, bFound ? 0 : 2);
    return bFound;
}
}
