#include "Options.h"

#include "MathValues.h"
#include "Values.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Nearest.h>
#include <Troupe/Internal/TypeOf.h>

namespace Troupe::Scripts
{
namespace
{
FValue TableToValue(lua_State* L, int Table, int32 Depth)
{
    if (Depth >= MaxValueDepth)
    {
        throw FError("a value is nested more than " + std::to_string(MaxValueDepth) + " deep");
    }
    luaL_checkstack(L, 8, nullptr);
    std::map<lua_Integer, FValue> Numbered;
    std::map<std::string, FValue> Named;
    for (lua_pushnil(L); lua_next(L, Table) != 0; lua_pop(L, 1))
    {
        FValue& Entry = lua_isinteger(L, -2) != 0 ? Numbered[lua_tointeger(L, -2)] : Named[std::string(GetText(L, -2))];
        Entry = ToValue(L, -1, Depth + 1);
    }
    const bool bList =
        Named.empty() &&
        (Numbered.empty() || (Numbered.begin()->first == 1 && Numbered.rbegin()->first == std::ssize(Numbered)));
    FValue::FArray Elements;
    for (auto& [Key, Value] : Numbered)
    {
        (bList ? Elements.emplace_back() : Named[std::to_string(Key)]) = std::move(Value);
    }
    return bList ? FValue::Array(std::move(Elements)) : FValue::Object({Named.begin(), Named.end()});
}
}

FValue ToValue(lua_State* L, int Index, int32 Depth)
{
    FMachine::Of(L).Charge(static_cast<int64>(sizeof(FValue) + lua_rawlen(L, Index)) / FMachine::BytesPerStep);
    if (const void* Vector = FindMathValue(L, Index, Internal::TypeOf<FVector>()))
    {
        return *static_cast<const FVector*>(Vector);
    }
    if (const void* Rotator = FindMathValue(L, Index, Internal::TypeOf<FRotator>()))
    {
        return *static_cast<const FRotator*>(Rotator);
    }
    switch (lua_type(L, Index))
    {
    case LUA_TBOOLEAN: return lua_toboolean(L, Index) != 0;
    case LUA_TSTRING: return IsValidUtf8(GetText(L, Index)) ? GetText(L, Index) : throw FError("a string is not UTF-8");
    case LUA_TTABLE: return TableToValue(L, lua_absindex(L, Index), Depth);
    case LUA_TNUMBER:
    {
        int bWhole = 0;
        const lua_Integer Whole = lua_tointegerx(L, Index, &bWhole);
        return bWhole != 0 ? FValue(Whole) : FValue(lua_tonumber(L, Index));
    }
    default: RefuseValue(L, Index, "a plain value");
    }
}

FOptions::FOptions(lua_State* L, int Index)
{
    if (lua_isnoneornil(L, Index))
    {
        return;
    }
    lua_istable(L, Index) ? void() : RefuseValue(L, Index, "a table");
    for (lua_pushnil(L); lua_next(L, Index) != 0; lua_pop(L, 1))
    {
        const bool bFlag = lua_isinteger(L, -2) != 0;
        const std::string Name(GetText(L, bFlag ? -1 : -2));
        Entries[Name] = bFlag ? FValue(true) : Concerning(Name, [&] { return ToValue(L, -1); });
    }
}

bool FOptions::TakeFlag(const std::string& Name)
{
    return Concerning(Name, [&] { return Take(Name).value_or(false).AsBool(); });
}

std::optional<FValue> FOptions::Take(const std::string& Name)
{
    Known.push_back(Name);
    auto Entry = Entries.extract(Name);
    return Entry ? std::optional(std::move(Entry.mapped())) : std::nullopt;
}

Internal::FMetadata FOptions::TakeMetadata(std::initializer_list<const char*> Keys)
{
    Internal::FMetadata Metadata;
    for (const char* Key : Keys)
    {
        if (const std::optional<FValue> Value = Take(Key))
        {
            Metadata.emplace_back(Key, Value->GetKind() == FValue::EKind::String ? Value->AsString() : Value->ToJson());
        }
    }
    return Metadata;
}

FValue::FObject FOptions::TakeRest()
{
    FValue::FObject Rest(Entries.begin(), Entries.end());
    Entries.clear();
    return Rest;
}

void FOptions::Finish() const
{
    if (!Entries.empty())
    {
        const std::string& Name = Entries.begin()->first;
        throw FError("unknown option " + Name + "; the nearest is " + FindNearest(Name, Known));
    }
}
}
