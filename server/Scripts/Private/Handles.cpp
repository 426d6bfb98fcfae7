#include "Handles.h"

#include "Members.h"
#include "Views.h"

#include <Troupe/Internal/Objects.h>

namespace Troupe::Scripts
{
namespace
{
using Internal::FWeakObjectPtr;

constexpr const char* HandleName = "an object";
/// A handle holds its object's anchor, so no other object can have an anchor at that address.
constexpr char HandlesByAnchorKey = 0;

/// For a metamethod's own operand, which needs no check.
UObject& GetOperand(lua_State* L)
{
    UObject* Object = static_cast<const FWeakObjectPtr*>(lua_touserdata(L, 1))->Get();
    return Object != nullptr
               ? *Object
               : throw FError("cannot use " + std::string(GetText(L, 2)) + " of an object that has been destroyed");
}

int IndexHandle(lua_State* L)
{
    UObject& Object = GetOperand(L);
    switch (PushMember(L, *Object.GetClass(), 2))
    {
    case LUA_TLIGHTUSERDATA: PushProperty(L, 1, Object, *static_cast<const FProperty*>(lua_touserdata(L, -1))); break;
    case LUA_TSTRING: PushObject(L, Internal::FObjects::FindInner(Object, GetText(L, -1))); break;
    default: break;
    }
    return 1;
}

int AssignToHandle(lua_State* L)
{
    UObject& Object = GetOperand(L);
    if (PushMember(L, *Object.GetClass(), 2) != LUA_TLIGHTUSERDATA)
    {
        throw FError(std::string(GetText(L, 2)) + " is no property, so it cannot be set");
    }
    AssignProperty(L, 3, Object, *static_cast<const FProperty*>(lua_touserdata(L, -1)));
    return 0;
}

int DescribeHandle(lua_State* L)
{
    const UObject* Object = FindObjectAt(L, 1);
    PushText(L, Object != nullptr ? Object->GetName().View() : "(destroyed)");
    return 1;
}

int ReleaseHandle(lua_State* L)
{
    *static_cast<FWeakObjectPtr*>(lua_touserdata(L, 1)) = {};
    return 0;
}

int IsHandleValid(lua_State* L)
{
    lua_pushboolean(L, FindObjectAt(L, 1) != nullptr ? 1 : 0);
    return 1;
}

int GetDefaultHandle(lua_State* L)
{
    PushObject(L, FMachine::Of(L).GetClass(GetText(L, 1)).GetDefaultObject());
    return 1;
}
}

void OpenHandles(lua_State* L)
{
    DefineUserdata(L, HandleName,
                   {{"__index", Guarded<IndexHandle>},
                    {"__newindex", Guarded<AssignToHandle>},
                    {"__tostring", Guarded<DescribeHandle>},
                    {"__gc", ReleaseHandle}});
    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &HandlesByAnchorKey);
    lua_register(L, "IsValid", Guarded<IsHandleValid>);
    lua_register(L, "GetDefault", Guarded<GetDefaultHandle>);
}

void PushObject(lua_State* L, const UObject* Object)
{
    if (!IsValid(Object))
    {
        return lua_pushnil(L);
    }
    lua_rawgetp(L, LUA_REGISTRYINDEX, &HandlesByAnchorKey);
    if (lua_rawgetp(L, -1, Internal::FObjects::GetAnchor(*Object)) == LUA_TNIL)
    {
        lua_pop(L, 1);
        auto* Handle = new (lua_newuserdatauv(L, sizeof(FWeakObjectPtr), 0)) FWeakObjectPtr;
        luaL_setmetatable(L, HandleName);
        *Handle = FWeakObjectPtr(Object);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, Handle->GetAnchor());
    }
    lua_remove(L, -2);
}

bool IsHandle(lua_State* L, int Index)
{
    return luaL_testudata(L, Index, HandleName) != nullptr;
}

const UObject* FindObjectAt(lua_State* L, int Index)
{
    const auto* Handle = static_cast<const FWeakObjectPtr*>(luaL_testudata(L, Index, HandleName));
    return Handle != nullptr ? Handle->Get() : nullptr;
}

UObject& GetObject(lua_State* L, int Index, const UClass& Base)
{
    const UObject* Object = FindObjectAt(L, Index);
    if (Object == nullptr)
    {
        IsHandle(L, Index) ? throw FError("the object has been destroyed") : RefuseValue(L, Index, Base.GetSpec().Name);
    }
    if (!Object->IsA(&Base))
    {
        throw FError(*("expected " + Base.GetName() + ", but got " + Object->GetClass()->GetName()));
    }
    return const_cast<UObject&>(*Object);
}
}
