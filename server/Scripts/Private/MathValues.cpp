#include "MathValues.h"

#include "Members.h"
#include "Values.h"

#include <Troupe/Internal/TypeOf.h>

namespace Troupe::Scripts
{
namespace
{
using Internal::TypeOf;

template <class T>
struct TMathValue
{
    static constexpr const char* Name = std::is_same_v<T, FVector> ? "FVector" : "FRotator";

    static int Push(lua_State* L, const T& Value)
    {
        new (lua_newuserdatauv(L, sizeof(T), 0)) T(Value);
        luaL_setmetatable(L, Name);
        return 1;
    }

    static const T* Find(lua_State* L, int Index) { return static_cast<const T*>(luaL_testudata(L, Index, Name)); }

    static const T& Get(lua_State* L, int Index)
    {
        const T* Value = Find(L, Index);
        Value != nullptr ? void() : RefuseValue(L, Index, std::string("an ") + Name);
        return *Value;
    }

    static int Make(lua_State* L)
    {
        return Push(L, lua_gettop(L) == 0 ? T() : T(GetNumber(L, 1), GetNumber(L, 2), GetNumber(L, 3)));
    }

    static int Index(lua_State* L)
    {
        if (!PushStructMethod(L, TypeOf<T>(), 2))
        {
            const FProperty& Member = GetMember(*TypeOf<T>().Struct, GetText(L, 2));
            lua_pushnumber(L, *Member.ContainerPtrToValuePtr<double>(const_cast<T*>(&Get(L, 1))));
        }
        return 1;
    }

    static int RefuseChange(lua_State* /*L*/)
    {
        throw FError(std::string("an ") + Name + " cannot be changed: assign a new one");
    }

    static int Multiply(lua_State* L)
    {
        return Push(L, Find(L, 1) != nullptr ? Get(L, 1) * GetNumber(L, 2) : Get(L, 2) * GetNumber(L, 1));
    }

    static int Divide(lua_State* L) { return Push(L, Get(L, 1) * (1 / GetNumber(L, 2))); }
    static int Add(lua_State* L) { return Push(L, Get(L, 1) + Get(L, 2)); }
    static int Subtract(lua_State* L) { return Push(L, Get(L, 1) - Get(L, 2)); }
    static int Negate(lua_State* L) { return Push(L, T() - Get(L, 1)); }

    static int Compare(lua_State* L)
    {
        lua_pushboolean(L, Find(L, 1) != nullptr && Find(L, 2) != nullptr && Get(L, 1) == Get(L, 2) ? 1 : 0);
        return 1;
    }

    static int Describe(lua_State* L)
    {
        PushText(L, Get(L, 1).ToString().View());
        return 1;
    }

    static void Open(lua_State* L)
    {
        DefineUserdata(L, Name,
                       {{"__index", Guarded<Index>},
                        {"__newindex", Guarded<RefuseChange>},
                        {"__add", Guarded<Add>},
                        {"__sub", Guarded<Subtract>},
                        {"__mul", Guarded<Multiply>},
                        {"__div", Guarded<Divide>},
                        {"__unm", Guarded<Negate>},
                        {"__eq", Guarded<Compare>},
                        {"__tostring", Guarded<Describe>}});
        lua_register(L, Name, Guarded<Make>);
    }
};
}

void OpenMathValues(lua_State* L)
{
    TMathValue<FVector>::Open(L);
    TMathValue<FRotator>::Open(L);
}

bool IsMathType(const FType& Type)
{
    return &Type == &TypeOf<FVector>() || &Type == &TypeOf<FRotator>();
}

void PushMathValue(lua_State* L, const FType& Type, const void* Value)
{
    &Type == &TypeOf<FVector>() ? TMathValue<FVector>::Push(L, *static_cast<const FVector*>(Value))
                                : TMathValue<FRotator>::Push(L, *static_cast<const FRotator*>(Value));
}

const void* FindMathValue(lua_State* L, int Index, const FType& Type)
{
    if (&Type == &TypeOf<FVector>())
    {
        return TMathValue<FVector>::Find(L, Index);
    }
    return &Type == &TypeOf<FRotator>() ? TMathValue<FRotator>::Find(L, Index) : nullptr;
}
}
