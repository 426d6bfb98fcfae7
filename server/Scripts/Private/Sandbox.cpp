#include "Sandbox.h"

#include <Troupe/Internal/Log.h>

#include <lualib.h>

#include <bit>
#include <cmath>

namespace Troupe::Scripts
{
namespace
{
/// Comparisons that a pattern may take at worst, which is about a second.
constexpr double MaxPatternWork = 3e8;
constexpr int64 StepsPerPrint = 5000;
constexpr size_t MaxPrintedBytes = 2000;

using FCheck = void (*)(lua_State*);

/// Lua's own function, which is the upvalue, runs in this frame. So its errors name the right line.
template <FCheck Check>
int CheckAndCall(lua_State* L)
{
    Check(L);
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

/// Replaces functions of the table at the top of the stack.
template <FCheck Check>
void Precede(lua_State* L, std::initializer_list<const char*> Names)
{
    for (const char* Name : Names)
    {
        lua_getfield(L, -1, Name);
        lua_pushcclosure(L, Guarded<CheckAndCall<Check>>, 1);
        lua_setfield(L, -2, Name);
    }
}

void Remove(lua_State* L, std::initializer_list<const char*> Names)
{
    for (const char* Name : Names)
    {
        lua_pushnil(L);
        lua_setfield(L, -2, Name);
    }
}

/// A finalizer would run in the middle of anything, and outside the budget.
void CheckMetatable(lua_State* L)
{
    luaL_checkany(L, 2);
    lua_pushliteral(L, "__gc");
    if (lua_istable(L, 2) && lua_rawget(L, 2) != LUA_TNIL)
    {
        throw FError("a Blueprint cannot use __gc");
    }
    lua_pop(L, 1);
}

/// A length that a script makes up could be small when it is charged for, and huge when it is used.
int64 GetHonestLength(lua_State* L)
{
    if (lua_istable(L, 1) && luaL_getmetafield(L, 1, "__len") != LUA_TNIL)
    {
        throw FError("the table library takes no table with a __len");
    }
    return std::min<int64>(luaL_len(L, 1), INT32_MAX);
}

template <int ArgumentsWithPosition>
void ChargeForShift(lua_State* L)
{
    const int64 Length = GetHonestLength(L);
    FMachine::Of(L).Charge(lua_gettop(L) >= ArgumentsWithPosition ? Length : 0);
}

void ChargeForSort(lua_State* L)
{
    const int64 Length = GetHonestLength(L);
    FMachine::Of(L).Charge(Length * static_cast<int64>(std::bit_width(static_cast<uint64>(Length))));
}

void ChargeForCount(lua_State* L, double Count)
{
    FMachine::Of(L).Charge(static_cast<int64>(std::clamp<double>(Count, 0, INT32_MAX)));
}

template <int First>
void ChargeForRange(lua_State* L)
{
    const lua_Integer Last = lua_isnoneornil(L, First + 1) ? GetHonestLength(L) : luaL_checkinteger(L, First + 1);
    ChargeForCount(L, static_cast<double>(Last) - static_cast<double>(luaL_optinteger(L, First, 1)));
}

void ChargeForRepeats(lua_State* L)
{
    ChargeForCount(L, static_cast<double>(luaL_checkinteger(L, 2)) / FMachine::BytesPerStep);
}

/// Counts the ways to share the text among the pattern's repetitions, each of which backtracking may try.
double GetWorstCase(std::string_view Pattern, double Length)
{
    double Ways = 1;
    double Repetitions = 0;
    const auto AddRepetition = [&] { ++Repetitions, Ways *= (Length + Repetitions) / Repetitions; };
    Pattern.starts_with('^') ? void() : AddRepetition();
    for (size_t Index = 0; Index < Pattern.size(); ++Index)
    {
        const char Symbol = Pattern[Index];
        const char Escaped = Symbol == '%' && ++Index < Pattern.size() ? Pattern[Index] : '\0';
        Ways *= Symbol == '?' ? 2 : 1;
        if (Symbol == '*' || Symbol == '+' || Symbol == '-' || Escaped == 'b' || (Escaped >= '1' && Escaped <= '9'))
        {
            AddRepetition();
        }
    }
    return Ways * static_cast<double>(Pattern.size());
}

/// Matching cannot be interrupted, so it is judged beforehand.
template <bool bMayBePlain>
void CheckPattern(lua_State* L)
{
    size_t Length = 0;
    size_t PatternLength = 0;
    luaL_checklstring(L, 1, &Length);
    const char* Pattern = luaL_checklstring(L, 2, &PatternLength);
    FMachine::Of(L).Charge(
        static_cast<int64>(FMachine::StepsPerCall + (Length + PatternLength) / FMachine::BytesPerStep));
    const auto Size = static_cast<double>(Length);
    const bool bPlain = bMayBePlain && lua_toboolean(L, 4) != 0;
    if ((bPlain ? Size * static_cast<double>(PatternLength) : GetWorstCase({Pattern, PatternLength}, Size)) >
        MaxPatternWork)
    {
        throw FError("the pattern could take too long on a string of " + std::to_string(Length) + " bytes");
    }
}

int FinishProtectedCall(lua_State* L, int Status, lua_KContext /*Context*/)
{
    const bool bFailed = Status != LUA_OK && Status != LUA_YIELD;
    if (bFailed && FMachine::Of(L).IsOverBudget())
    {
        return lua_error(L);
    }
    luaL_checkstack(L, 1, nullptr);
    lua_pushboolean(L, bFailed ? 0 : 1);
    lua_insert(L, 1);
    return lua_gettop(L);
}

/// As pcall, but the end of the budget cannot be caught.
int ProtectedCall(lua_State* L)
{
    luaL_checkany(L, 1);
    return FinishProtectedCall(L, lua_pcallk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, 0, FinishProtectedCall), 0);
}

int Print(lua_State* L)
{
    FMachine::Of(L).Charge(StepsPerPrint);
    std::string Line = GetPlace(L);
    for (int Index = 1, Count = lua_gettop(L); Index <= Count && Line.size() < MaxPrintedBytes; ++Index)
    {
        luaL_tolstring(L, Index, nullptr);
        Line.append(Index > 1 ? " " : "").append(GetText(L, -1).substr(0, MaxPrintedBytes));
        lua_pop(L, 1);
    }
    Log(ELogLevel::Info, Line);
    return 0;
}
}

void OpenSandbox(lua_State* L)
{
    luaL_requiref(L, LUA_GNAME, luaopen_base, 1);
    Remove(L, {"collectgarbage", "dofile", "load", "loadfile", "warn", "xpcall", LUA_GNAME});
    Precede<CheckMetatable>(L, {"setmetatable"});
    SetFunctions(L, {{"pcall", ProtectedCall}, {"print", Guarded<Print>}});

    luaL_requiref(L, LUA_STRLIBNAME, luaopen_string, 1);
    Remove(L, {"dump"});
    Precede<CheckPattern<true>>(L, {"find"});
    Precede<CheckPattern<false>>(L, {"gmatch", "gsub", "match"});
    Precede<ChargeForRepeats>(L, {"rep"});

    luaL_requiref(L, LUA_TABLIBNAME, luaopen_table, 1);
    Precede<ChargeForRange<3>>(L, {"concat"});
    Precede<ChargeForRange<2>>(L, {"move", "unpack"});
    Precede<ChargeForShift<3>>(L, {"insert"});
    Precede<ChargeForShift<2>>(L, {"remove"});
    Precede<ChargeForSort>(L, {"sort"});

    luaL_requiref(L, LUA_MATHLIBNAME, luaopen_math, 1);
    luaL_requiref(L, LUA_UTF8LIBNAME, luaopen_utf8, 1);
    lua_settop(L, 0);
}
}
