#include "NativeCalls.h"

#include "Exposure.h"
#include "Handles.h"
#include "Views.h"

#include <Troupe/Internal/TypedValues.h>
#include <Troupe/World/Actor.h>
#include <Troupe/World/BlueprintFunctionLibrary.h>

namespace Troupe::Scripts
{
namespace
{
using Internal::FFunctionSpec;

bool IsWrittenTo(const FFunctionSpec& Signature, size_t Parameter)
{
    return ((Signature.OutParameters >> Parameter) & 1) != 0;
}

void ReadArgument(lua_State* L, int Index, const FFunctionSpec& Signature, size_t Parameter, void* OutValue)
{
    const FType& Type = *Signature.ParameterTypes[Parameter];
    const bool bOut = IsWrittenTo(Signature, Parameter);
    if (lua_isnoneornil(L, Index) && (bOut || IsOptional(Signature, Parameter)))
    {
        return;
    }
    // A library may count on the object that it adds a method to.
    if (Parameter == 0 && Signature.bStatic && Type.Kind == ETypeKind::Object &&
        FindMetadata(Signature.Metadata, "ScriptMethod"))
    {
        UObject& Self = GetSelf(L, *Type.GetClass(), Signature.Name);
        return Self.IsTemplate() && Type.GetClass() == UObject::StaticClass() ? Type.SetObject(OutValue, &Self)
                                                                              : ReadValue(L, Index, Type, OutValue);
    }
    if (!bOut || !EditThroughView(L, Index, Type, [&](const void* Value) { Type.Assign(OutValue, Value); }))
    {
        ReadValue(L, Index, Type, OutValue);
    }
}

void Dispatch(UObject* Self, const UFunction& Function, void* const* Arguments, void* Result)
{
    if (!IsRemote(Function))
    {
        return Function.GetSpec().Invoke(Self, Arguments, Result);
    }
    Self->IsA<AActor>() ? Internal::RouteCall(*static_cast<AActor*>(Self), Function, Arguments)
                        : Internal::RouteCall(*CastChecked<UActorComponent>(Self), Function, Arguments);
}

/// The upvalues are the class and the function.
int CallFunction(lua_State* L)
{
    const auto& Class = *static_cast<const UClass*>(lua_touserdata(L, lua_upvalueindex(1)));
    const auto* Function = static_cast<const UFunction*>(lua_touserdata(L, lua_upvalueindex(2)));
    const std::string& Name = Function->GetSpec().Name;
    UObject* Self = Function->GetSpec().bStatic ? nullptr : &GetSelf(L, Class, Name);
    // A script may have kept this since before a reload.
    Function = Function->GetSpec().bScripted ? FindScriptable(*Self->GetClass(), Name) : Function;
    if (Function == nullptr)
    {
        throw FError(Name + " has gone with a reload");
    }
    if (Self != nullptr && Self->IsTemplate() && !IsEvent(*Function) &&
        !Function->HasAnyFunctionFlags(EFunctionFlags::BlueprintPure))
    {
        throw FError(Name + " is not BlueprintPure, so it cannot be called on a default object");
    }
    // A class's static function is reached through an object too.
    const int First = Self != nullptr || !Class.IsChildOf(UBlueprintFunctionLibrary::StaticClass()) ? 2 : 1;
    return CallWithArguments(L, First, Function->GetSpec(), std::bind_front(Dispatch, Self, std::cref(*Function)));
}
}

void PushCaller(lua_State* L, const UClass& Class, const UFunction& Function)
{
    const UClass* Declarer = &Class;
    while (Declarer->GetSuperClass() != nullptr &&
           std::ranges::count(Declarer->GetSuperClass()->GetFunctions(), &Function) > 0)
    {
        Declarer = Declarer->GetSuperClass();
    }
    lua_pushlightuserdata(L, const_cast<UClass*>(Declarer));
    lua_pushlightuserdata(L, const_cast<UFunction*>(&Function));
    lua_pushcclosure(L, Guarded<CallFunction>, 2);
}

int CallWithArguments(lua_State* L, int First, const FFunctionSpec& Signature,
                      absl::FunctionRef<void(void* const*, void*)> Invoke)
{
    FMachine::Of(L).Charge(FMachine::StepsPerCall);
    const size_t Count = Signature.ParameterTypes.size();
    if (lua_gettop(L) >= First + static_cast<int>(Count))
    {
        throw FError(Signature.Name + " is given too many arguments");
    }
    luaL_checkstack(L, 2 * static_cast<int>(Count) + LUA_MINSTACK, nullptr);
    Internal::FTypedValues Values;
    for (size_t Index = 0; Index < Count; ++Index)
    {
        try
        {
            ReadArgument(L, First + static_cast<int>(Index), Signature, Index,
                         Values.Add(*Signature.ParameterTypes[Index]));
        }
        catch (const FError& Error)
        {
            throw FError(Signature.Name + "(" + Signature.Parameters[Index] + "): " + Error.what());
        }
    }
    void* Result = Signature.ResultType != nullptr ? Values.Add(*Signature.ResultType) : nullptr;
    Invoke(Values.GetPointers(), Result);

    lua_settop(L, First + static_cast<int>(Count) - 1);
    const int Top = lua_gettop(L);
    Result != nullptr ? PushValue(L, *Signature.ResultType, Result) : void();
    for (size_t Index = 0; Index < Count; ++Index)
    {
        if (const FType& Type = *Signature.ParameterTypes[Index]; IsWrittenTo(Signature, Index))
        {
            const void* Written = Values.GetPointers()[Index];
            EditThroughView(L, First + static_cast<int>(Index), Type,
                            [&](void* Value) { Type.Assign(Value, Written); });
            PushValue(L, Type, Written);
        }
    }
    return lua_gettop(L) - Top;
}

UObject& GetSelf(lua_State* L, const UClass& Class, std::string_view Method)
{
    if (!IsHandle(L, 1))
    {
        throw FError("call " + std::string(Method) + " on an object, with a colon");
    }
    return GetObject(L, 1, Class);
}
}
