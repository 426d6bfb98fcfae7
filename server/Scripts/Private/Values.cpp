#include "Values.h"

#include "Elements.h"
#include "Handles.h"
#include "MathValues.h"
#include "Views.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/TypeOf.h>
#include <Troupe/World/Actor.h>

namespace Troupe::Scripts
{
namespace
{
using Internal::EditProperty;
using Internal::ReadProperty;
using Internal::TypeOf;

/// Converting a value takes about as long as this many instructions.
constexpr int64 StepsPerValue = 4;

void EnterTable(lua_State* L, int32 Depth)
{
    if (Depth >= MaxValueDepth)
    {
        throw FError("a value is nested more than " + std::to_string(MaxValueDepth) + " deep");
    }
    luaL_checkstack(L, 8, nullptr);
}

void PushInteger(lua_State* L, const FType& Type, const void* Value)
{
    const auto Number = static_cast<int64>(LoadInteger(Type.Kind, Value));
    const FString Name = Type.GetEnum() != nullptr ? Type.GetEnum()->GetNameStringByValue(Number) : FString();
    Name.IsEmpty() ? lua_pushinteger(L, Number) : PushText(L, Name.View());
}

void PushTable(lua_State* L, const FType& Type, const void* Value, int32 Depth)
{
    EnterTable(L, Depth);
    lua_newtable(L);
    if (Type.Kind == ETypeKind::Struct)
    {
        for (const FProperty& Member : Type.Struct->GetProperties())
        {
            ReadProperty(Member, Value,
                         [&](const void* Part) { PushValue(L, *Member.GetSpec().Type, Part, Depth + 1); });
            lua_setfield(L, -2, Member.GetSpec().Name.c_str());
        }
        return;
    }
    const FElements Elements(Type, const_cast<void*>(Value));
    for (int32 Index = 0; Index < Elements.Num(); ++Index)
    {
        Elements.HasKeys() ? PushValue(L, Elements.GetKeyType(), Elements.GetKey(Index), Depth + 1)
                           : lua_pushinteger(L, Index + 1);
        Elements.HasValues() ? PushValue(L, Elements.GetValueType(), Elements.GetValue(Index), Depth + 1)
                             : lua_pushboolean(L, 1);
        // A key that has been destroyed.
        lua_isnil(L, -2) ? lua_pop(L, 2) : lua_rawset(L, -3);
    }
}

void ReadInteger(lua_State* L, int Index, const FType& Type, void* OutValue)
{
    if (const UEnum* Enum = Type.GetEnum(); Enum != nullptr && lua_type(L, Index) == LUA_TSTRING)
    {
        const auto Found =
            std::ranges::find(Enum->GetEntries(), GetText(L, Index), &UEnum::FEntries::value_type::first);
        return Found != Enum->GetEntries().end()
                   ? StoreInteger(Type.Kind, OutValue, Found->second)
                   : throw FError(*(Enum->GetName() + " has no " + lua_tostring(L, Index)));
    }
    int bWhole = 0;
    const lua_Integer Number = lua_tointegerx(L, Index, &bWhole);
    if (lua_type(L, Index) != LUA_TNUMBER || bWhole == 0)
    {
        RefuseValue(L, Index, "a whole number");
    }
    if (!FitsInteger(Type.Kind, static_cast<uint64>(Number)))
    {
        throw FError(std::to_string(Number) + " does not fit " + GetKindName(Type.Kind));
    }
    StoreInteger(Type.Kind, OutValue, static_cast<uint64>(Number));
}

FString ReadString(lua_State* L, int Index)
{
    const std::string_view Text = GetText(L, Index);
    FMachine::Of(L).Charge(static_cast<int64>(Text.size() / FMachine::BytesPerStep));
    return IsValidUtf8(Text) ? FString(Text) : throw FError("the string is not UTF-8");
}

UObject* ReadObject(lua_State* L, int Index, const UClass& Base)
{
    UObject* Object = lua_isnil(L, Index) ? nullptr : &GetObject(L, Index, Base);
    if (Object != nullptr && Object->IsTemplate() && (Object->IsA<AActor>() || Object->IsA<UActorComponent>()))
    {
        throw FError(*(Object->GetName() + " is a default object, and in no world"));
    }
    return Object;
}

UClass* ReadClass(lua_State* L, int Index, const UClass& Base)
{
    UClass* Class = lua_isnil(L, Index) ? nullptr : &FMachine::Of(L).GetClass(GetText(L, Index));
    return Class == nullptr || Class->IsChildOf(&Base)
               ? Class
               : throw FError(*(Class->GetName() + " does not derive from " + Base.GetName()));
}

/// By name, or in order.
void ReadMembers(lua_State* L, int Table, const UScriptStruct& Struct, void* OutValue, int32 Depth)
{
    const std::span<const FProperty> Members = Struct.GetProperties();
    for (lua_pushnil(L); lua_next(L, Table) != 0; lua_pop(L, 1))
    {
        const lua_Integer Position = lua_isinteger(L, -2) != 0 ? lua_tointeger(L, -2) : 0;
        const FProperty& Member = Position >= 1 && Position <= std::ssize(Members) ? Members[Position - 1]
                                                                                   : GetMember(Struct, GetText(L, -2));
        const auto Read = [&](void* Part) { ReadValue(L, -1, *Member.GetSpec().Type, Part, Depth + 1); };
        Concerning(Member.GetSpec().Name, [&] { EditProperty(Member, OutValue, Read); });
    }
}

void ReadArray(lua_State* L, int Table, const FElements& Elements, int32 Depth)
{
    Elements.Resize(0);
    for (lua_Unsigned Position = 1, Count = lua_rawlen(L, Table); Position <= Count; ++Position)
    {
        lua_rawgeti(L, Table, static_cast<lua_Integer>(Position));
        ReadValue(L, -1, Elements.GetValueType(), Elements.GetValue(Elements.Add()), Depth + 1);
        lua_pop(L, 1);
    }
    if (lua_pushnil(L); Elements.Num() == 0 && lua_next(L, Table) != 0)
    {
        throw FError("expected a list, but got a table with other keys");
    }
    lua_pop(L, Elements.Num() == 0 ? 0 : 1);
}

/// A set is a list, or has its elements as the keys of `true`.
void ReadKeyed(lua_State* L, int Table, const FElements& Elements, int32 Depth)
{
    Elements.Resize(0);
    for (lua_pushnil(L); lua_next(L, Table) != 0; lua_pop(L, 1))
    {
        const int32 Index = Elements.Add();
        const bool bListed = !Elements.HasValues() && (!lua_isboolean(L, -1) || lua_toboolean(L, -1) == 0);
        ReadValue(L, bListed ? -1 : -2, Elements.GetKeyType(), Elements.GetKey(Index), Depth + 1);
        if (Elements.HasValues())
        {
            ReadValue(L, -1, Elements.GetValueType(), Elements.GetValue(Index), Depth + 1);
        }
    }
    Elements.Reindex();
}

void ReadTable(lua_State* L, int Index, const FType& Type, void* OutValue, int32 Depth)
{
    EnterTable(L, Depth);
    PushCopy(L, Index);
    const int Table = lua_gettop(L);
    if (!lua_istable(L, Table))
    {
        RefuseValue(L, Table, Type.Struct != nullptr ? *("an " + Type.Struct->GetName()) : "a table");
    }
    Type.Kind == ETypeKind::Struct  ? ReadMembers(L, Table, *Type.Struct, OutValue, Depth)
    : Type.Kind == ETypeKind::Array ? ReadArray(L, Table, {Type, OutValue}, Depth)
                                    : ReadKeyed(L, Table, {Type, OutValue}, Depth);
    lua_pop(L, 1);
}
}

bool IsTableLike(const FType& Type)
{
    return IsContainer(Type.Kind) || (Type.Kind == ETypeKind::Struct && &Type != &TypeOf<FText>() && !IsMathType(Type));
}

void PushValue(lua_State* L, const FType& Type, const void* Value, int32 Depth)
{
    FMachine::Of(L).Charge(StepsPerValue);
    switch (Type.Kind)
    {
    case ETypeKind::Bool: return lua_pushboolean(L, *static_cast<const bool*>(Value) ? 1 : 0);
    case ETypeKind::Float: return lua_pushnumber(L, *static_cast<const float*>(Value));
    case ETypeKind::Double: return lua_pushnumber(L, *static_cast<const double*>(Value));
    case ETypeKind::String: return PushText(L, static_cast<const FString*>(Value)->View());
    case ETypeKind::Name: return PushText(L, static_cast<const FName*>(Value)->ToString().View());
    case ETypeKind::Object: return PushObject(L, Type.GetObject(Value));
    case ETypeKind::Class:
    {
        const UClass* Class = *static_cast<UClass* const*>(Value);
        return Class != nullptr ? PushText(L, Class->GetSpec().Name) : lua_pushnil(L);
    }
    default:
        return IsInteger(Type.Kind) ? PushInteger(L, Type, Value)
               : IsTableLike(Type)  ? PushTable(L, Type, Value, Depth)
               : IsMathType(Type)   ? PushMathValue(L, Type, Value)
                                    : PushText(L, static_cast<const FText*>(Value)->ToString().View());
    }
}

void ReadValue(lua_State* L, int Index, const FType& Type, void* OutValue, int32 Depth)
{
    FMachine::Of(L).Charge(StepsPerValue);
    switch (Type.Kind)
    {
    case ETypeKind::Bool:
        lua_isboolean(L, Index) ? void() : RefuseValue(L, Index, "true or false");
        *static_cast<bool*>(OutValue) = lua_toboolean(L, Index) != 0;
        return;
    case ETypeKind::Float: *static_cast<float*>(OutValue) = static_cast<float>(GetNumber(L, Index)); return;
    case ETypeKind::Double: *static_cast<double*>(OutValue) = GetNumber(L, Index); return;
    case ETypeKind::String: *static_cast<FString*>(OutValue) = ReadString(L, Index); return;
    case ETypeKind::Name: *static_cast<FName*>(OutValue) = FName(ReadString(L, Index)); return;
    case ETypeKind::Object: return Type.SetObject(OutValue, ReadObject(L, Index, *Type.GetClass()));
    case ETypeKind::Class: *static_cast<UClass**>(OutValue) = ReadClass(L, Index, *Type.GetClass()); return;
    default: break;
    }
    if (IsInteger(Type.Kind))
    {
        return ReadInteger(L, Index, Type, OutValue);
    }
    if (&Type == &TypeOf<FText>() && !lua_istable(L, Index))
    {
        *static_cast<FText*>(OutValue) = FText::FromString(ReadString(L, Index));
        return;
    }
    const void* Math = FindMathValue(L, Index, Type);
    Math != nullptr ? Type.Assign(OutValue, Math) : ReadTable(L, Index, Type, OutValue, Depth);
}

void AssignValue(lua_State* L, int Index, const FType& Type, void* Value)
{
    if (Type.Kind != ETypeKind::Struct && !IsContainer(Type.Kind))
    {
        return ReadValue(L, Index, Type, Value);
    }
    const Internal::FTypedValue Draft(Type);
    ReadValue(L, Index, Type, Draft.Get());
    Type.Assign(Value, Draft.Get());
}

const FProperty& GetMember(const UScriptStruct& Struct, std::string_view Name)
{
    const auto Found = std::ranges::find(Struct.GetProperties(), Name, [](const FProperty& Member) -> std::string_view
                                         { return Member.GetSpec().Name; });
    return Found != Struct.GetProperties().end()
               ? *Found
               : throw FError(*(Struct.GetName() + " has no member named " + FString(Name)));
}
}
