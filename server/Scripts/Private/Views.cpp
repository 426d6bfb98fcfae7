#include "Views.h"

#include "Elements.h"
#include "Handles.h"
#include "Members.h"

#include <Troupe/World/Actor.h>

namespace Troupe::Scripts
{
namespace
{
constexpr const char* ViewName = "a view";
/// Its two user values: the object or view that it is part of, and its index or key there.
constexpr int ParentValue = 1;
constexpr int KeyValue = 2;
/// Of a search or a reindexing.
constexpr int32 ElementsPerStep = 2;

struct FView
{
    const FType* Type = nullptr;
    /// Null for an element.
    const FProperty* Property = nullptr;
    /// Of the object's class, when `Property` was looked up in it.
    uint32 Revision = 0;
    int32 Depth = 0;
};

/// Where a view leads, for as long as no game code runs.
struct FPlace
{
    const FType* Type = nullptr;
    void* Value = nullptr;
    UObject* Object = nullptr;
    const FProperty* Property = nullptr;
    /// The first on the way that scripts cannot change, if any.
    const FProperty* ReadOnly = nullptr;
    int32 Depth = 0;

    static FPlace Of(UObject& Object, const FProperty& Property)
    {
        const bool bWritable = Property.HasAnyPropertyFlags(EPropertyFlags::BlueprintReadWrite);
        return {Property.GetSpec().Type, nullptr, &Object, &Property, bWritable ? nullptr : &Property};
    }

    FElements GetElements() const { return {*Type, Value}; }

    void NoteMember(const FProperty& Member)
    {
        ReadOnly =
            ReadOnly == nullptr && Member.HasAnyPropertyFlags(EPropertyFlags::BlueprintReadOnly) ? &Member : ReadOnly;
    }

    void BeginChange() const
    {
        if (ReadOnly != nullptr || Object->IsTemplate())
        {
            throw FError(*((ReadOnly != nullptr ? ReadOnly->GetName() : Object->GetName()) + " is read-only"));
        }
        AActor* Actor = Object->IsA<AActor>() ? static_cast<AActor*>(Object) : Object->GetTypedOuter<AActor>();
        if (Actor != nullptr && Actor->NetDormancy >= DORM_DormantAll && Property->IsSent())
        {
            Actor->FlushNetDormancy();
        }
    }
};

/// INDEX_NONE if the container has nothing at that index or key.
int32 FindEntry(lua_State* L, const FElements& Elements, int Key)
{
    if (!Elements.HasKeys())
    {
        const double Position = GetNumber(L, Key);
        const bool bThere = Position >= 1 && Position <= Elements.Num() && std::floor(Position) == Position;
        return bThere ? static_cast<int32>(Position) - 1 : INDEX_NONE;
    }
    FMachine::Of(L).Charge(Elements.Num() / ElementsPerStep);
    const Internal::FTypedValue Wanted(Elements.GetKeyType());
    ReadValue(L, Key, Elements.GetKeyType(), Wanted.Get());
    return Elements.FindKey(Wanted.Get());
}

FPlace ResolveProperty(UObject& Object, FView& View)
{
    if (const UClass& Class = *Object.GetClass(); View.Revision != Class.GetSpec().Revision)
    {
        const FProperty* Property = Class.FindPropertyByName(View.Property->GetFName());
        if (Property == nullptr || Property->GetSpec().Type != View.Type)
        {
            throw FError(*(View.Property->GetName() + " has gone with a reload"));
        }
        View = {View.Type, Property, Class.GetSpec().Revision};
    }
    FPlace Place = FPlace::Of(Object, *View.Property);
    Place.Value = View.Property->ContainerPtrToValuePtr(&Object);
    return Place;
}

FPlace Resolve(lua_State* L, int Index)
{
    auto& View = *static_cast<FView*>(lua_touserdata(L, Index));
    const int Top = lua_gettop(L);
    luaL_checkstack(L, 8, nullptr);
    Index = lua_absindex(L, Index);
    lua_getiuservalue(L, Index, ParentValue);
    FPlace Place = View.Depth == 0 ? ResolveProperty(GetObject(L, -1), View) : Resolve(L, -1);
    if (View.Depth > 0 && View.Property != nullptr)
    {
        Place.NoteMember(*View.Property);
        Place.Value = View.Property->ContainerPtrToValuePtr(Place.Value);
    }
    else if (View.Depth > 0)
    {
        lua_getiuservalue(L, Index, KeyValue);
        const int32 Entry = FindEntry(L, Place.GetElements(), -1);
        Place.Value =
            Entry != INDEX_NONE ? Place.GetElements().GetValue(Entry) : throw FError("the element has been removed");
    }
    lua_settop(L, Top);
    Place.Type = View.Type;
    Place.Depth = View.Depth;
    return Place;
}

/// `Key` is 0 unless it is an element.
void PushPart(lua_State* L, const FView& View, const void* Value, int Parent, int Key = 0)
{
    if (!IsTableLike(*View.Type) || View.Depth >= MaxValueDepth)
    {
        return PushValue(L, *View.Type, Value, IsTableLike(*View.Type) ? View.Depth : 0);
    }
    new (lua_newuserdatauv(L, sizeof View, 2)) FView(View);
    luaL_setmetatable(L, ViewName);
    lua_pushvalue(L, Parent);
    lua_setiuservalue(L, -2, ParentValue);
    Key != 0 ? lua_pushvalue(L, Key) : lua_pushnil(L);
    lua_setiuservalue(L, -2, KeyValue);
}

/// `View` and `Key` are absolute indices.
void PushEntry(lua_State* L, const FPlace& Place, int32 Entry, int View, int Key)
{
    const FElements Elements = Place.GetElements();
    Elements.HasValues()
        ? PushPart(L, {&Elements.GetValueType(), nullptr, 0, Place.Depth + 1}, Elements.GetValue(Entry), View, Key)
        : lua_pushboolean(L, 1);
}

int IndexView(lua_State* L)
{
    const FPlace Place = Resolve(L, 1);
    if (Place.Type->Kind != ETypeKind::Struct)
    {
        const int32 Entry = FindEntry(L, Place.GetElements(), 2);
        Entry != INDEX_NONE ? PushEntry(L, Place, Entry, 1, 2) : lua_pushnil(L);
    }
    else if (!PushStructMethod(L, *Place.Type, 2))
    {
        const FProperty& Member = GetMember(*Place.Type->Struct, GetText(L, 2));
        const FView View{Member.GetSpec().Type, &Member, 0, Place.Depth + 1};
        Internal::ReadProperty(Member, Place.Value, [&](const void* Value) { PushPart(L, View, Value, 1); });
    }
    return 1;
}

/// An array grows and shrinks at its end, which is all that Lua's table library needs.
void AssignToArray(lua_State* L, const FElements& Elements)
{
    const int32 Entry = FindEntry(L, Elements, 2);
    const bool bAtEnd = GetNumber(L, 2) == Elements.Num() + 1;
    if (lua_isnil(L, 3) && (Entry == Elements.Num() - 1 || bAtEnd))
    {
        return Elements.Resize(bAtEnd ? Elements.Num() : std::max(Entry, 0));
    }
    if (Entry == INDEX_NONE && !bAtEnd)
    {
        throw FError("the index has to be from 1 to " + std::to_string(Elements.Num() + 1));
    }
    const Internal::FTypedValue Draft(Elements.GetValueType());
    ReadValue(L, 3, Elements.GetValueType(), Draft.Get());
    Elements.GetValueType().Assign(Elements.GetValue(bAtEnd ? Elements.Add() : Entry), Draft.Get());
}

void AssignToKeyed(lua_State* L, const FElements& Elements)
{
    const int32 Entry = FindEntry(L, Elements, 2);
    const bool bRemove = Elements.HasValues() ? lua_isnil(L, 3) : lua_toboolean(L, 3) == 0;
    if (Entry != INDEX_NONE && !bRemove)
    {
        return Elements.HasValues() ? AssignValue(L, 3, Elements.GetValueType(), Elements.GetValue(Entry)) : void();
    }
    if (Entry != INDEX_NONE)
    {
        Elements.RemoveAt(Entry);
    }
    else if (!bRemove)
    {
        const Internal::FTypedValue Key(Elements.GetKeyType());
        const Internal::FTypedValue Value(Elements.GetValueType());
        ReadValue(L, 2, Elements.GetKeyType(), Key.Get());
        ReadValue(L, Elements.HasValues() ? 3 : 2, Elements.GetValueType(), Value.Get());
        const int32 Added = Elements.Add();
        Elements.GetKeyType().Assign(Elements.GetKey(Added), Key.Get());
        Elements.GetValueType().Assign(Elements.GetValue(Added), Value.Get());
    }
    Elements.Reindex();
}

int AssignToView(lua_State* L)
{
    FPlace Place = Resolve(L, 1);
    const FProperty* Member = Place.Type->Struct != nullptr ? &GetMember(*Place.Type->Struct, GetText(L, 2)) : nullptr;
    Member != nullptr ? Place.NoteMember(*Member) : void();
    Place.BeginChange();
    const auto AssignMember = [&](void* Value) { AssignValue(L, 3, *Member->GetSpec().Type, Value); };
    Concerning(Place.Property->GetSpec().Name,
               [&]
               {
                   Member != nullptr               ? Internal::EditProperty(*Member, Place.Value, AssignMember)
                   : Place.GetElements().HasKeys() ? AssignToKeyed(L, Place.GetElements())
                                                   : AssignToArray(L, Place.GetElements());
               });
    return 0;
}

int MeasureView(lua_State* L)
{
    const FPlace Place = Resolve(L, 1);
    lua_pushinteger(L, IsContainer(Place.Type->Kind) ? Place.GetElements().Num() : 0);
    return 1;
}

/// The upvalues are the view, the keys that it had when the loop began, and how many of those are done. So the loop may
/// add and remove entries.
int VisitNextEntry(lua_State* L)
{
    lua_settop(L, 0);
    lua_pushvalue(L, lua_upvalueindex(1));
    for (lua_Integer Done = lua_tointeger(L, lua_upvalueindex(3));
         lua_rawgeti(L, lua_upvalueindex(2), ++Done) != LUA_TNIL; lua_settop(L, 1))
    {
        lua_pushinteger(L, Done);
        lua_replace(L, lua_upvalueindex(3));
        if ((!IsHandle(L, 2) || FindObjectAt(L, 2) != nullptr) && (IndexView(L), !lua_isnil(L, -1)))
        {
            lua_replace(L, 1);
            lua_settop(L, 2);
            lua_insert(L, 1);
            return 2;
        }
    }
    return 1;
}

int VisitView(lua_State* L)
{
    lua_settop(L, 1);
    const FPlace Place = Resolve(L, 1);
    lua_newtable(L);
    const bool bStruct = Place.Type->Kind == ETypeKind::Struct;
    const FElements Elements = Place.GetElements();
    const int32 Count = bStruct ? static_cast<int32>(Place.Type->Struct->GetProperties().size()) : Elements.Num();
    FMachine::Of(L).Charge(Count);
    for (int32 Index = 0, Kept = 0; Index < Count; ++Index)
    {
        bStruct              ? PushText(L, Place.Type->Struct->GetProperties()[Index].GetSpec().Name)
        : Elements.HasKeys() ? PushValue(L, Elements.GetKeyType(), Elements.GetKey(Index))
                             : lua_pushinteger(L, Index + 1);
        lua_isnil(L, -1) ? lua_pop(L, 1) : lua_rawseti(L, 2, ++Kept);
    }
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, Guarded<VisitNextEntry>, 3);
    return 1;
}

int CopyView(lua_State* L)
{
    PushCopy(L, 1);
    return 1;
}
}

void OpenViews(lua_State* L)
{
    DefineUserdata(L, ViewName,
                   {{"__index", Guarded<IndexView>},
                    {"__newindex", Guarded<AssignToView>},
                    {"__len", Guarded<MeasureView>},
                    {"__pairs", Guarded<VisitView>}});
    lua_register(L, "Copy", Guarded<CopyView>);
}

void PushProperty(lua_State* L, int Handle, UObject& Object, const FProperty& Property)
{
    const FView View{Property.GetSpec().Type, &Property, Object.GetClass()->GetSpec().Revision};
    Internal::ReadProperty(Property, &Object, [&](const void* Value) { PushPart(L, View, Value, Handle); });
}

void AssignProperty(lua_State* L, int Value, UObject& Object, const FProperty& Property)
{
    FPlace::Of(Object, Property).BeginChange();
    const auto Assign = [&](void* To) { AssignValue(L, Value, *Property.GetSpec().Type, To); };
    Concerning(Property.GetSpec().Name, [&] { Internal::EditProperty(Property, &Object, Assign); });
}

void PushCopy(lua_State* L, int Index)
{
    if (luaL_testudata(L, Index, ViewName) == nullptr)
    {
        return lua_isnone(L, Index) ? lua_pushnil(L) : lua_pushvalue(L, Index);
    }
    const FPlace Place = Resolve(L, Index);
    PushValue(L, *Place.Type, Place.Value);
}

bool EditThroughView(lua_State* L, int Index, const FType& Type, absl::FunctionRef<void(void*)> Edit)
{
    const auto* View = static_cast<const FView*>(luaL_testudata(L, Index, ViewName));
    if (View == nullptr || View->Type != &Type)
    {
        return false;
    }
    const FPlace Place = Resolve(L, Index);
    Place.BeginChange();
    Edit(Place.Value);
    return true;
}
}
