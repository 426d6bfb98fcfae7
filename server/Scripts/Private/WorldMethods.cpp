#include "WorldMethods.h"

#include "Exposure.h"
#include "Handles.h"
#include "LatentCode.h"
#include "NativeCalls.h"

#include <Troupe/Internal/TypeOf.h>
#include <Troupe/Levels/Editing.h>

namespace Troupe::Scripts
{
namespace
{
constexpr const char* TimerName = "a timer";
/// What lasts beyond the call costs more, which bounds how much of it one call can make.
constexpr int64 StepsPerSpawn = 1000;
constexpr int64 StepsPerJob = 200;

UObject& GetSelfInWorld(lua_State* L, std::string_view Method)
{
    UObject& Self = GetSelf(L, *UObject::StaticClass(), Method);
    return Self.GetWorld() != nullptr ? Self : throw FError(*(Self.GetName() + " is in no world"));
}

template <class T>
T ReadOptional(lua_State* L, int Index, std::string_view Name)
{
    T Value{};
    if (!lua_isnoneornil(L, Index))
    {
        Concerning(Name, [&] { ReadValue(L, Index, Internal::TypeOf<T>(), static_cast<void*>(&Value)); });
    }
    return Value;
}

void SetFirstValues(lua_State* L, int Table, AActor& Actor)
{
    PushObject(L, &Actor);
    const int Handle = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, Table) != 0; lua_pop(L, 1))
    {
        if (GetText(L, -2) == "Owner")
        {
            Actor.SetOwner(ReadOptional<AActor*>(L, lua_gettop(L), "Owner"));
            continue;
        }
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_settable(L, Handle);
    }
}

int SpawnActor(lua_State* L)
{
    UWorld& World = *GetSelfInWorld(L, "SpawnActor").GetWorld();
    FMachine::Of(L).Charge(StepsPerSpawn);
    lua_settop(L, 5);
    UClass& Class = FMachine::Of(L).GetClass(GetText(L, 2));
    if (IsMadeByServer(Class))
    {
        throw FError("only the server makes " + Class.GetSpec().Name);
    }
    const FTransform Place(ReadOptional<FRotator>(L, 4, "Rotation"), ReadOptional<FVector>(L, 3, "Location"));
    lua_isnil(L, 5) || lua_istable(L, 5) ? void() : RefuseValue(L, 5, "a table of properties");
    FMachine::Of(L).RequireRoomToSpawn();
    auto* Actor = World.SpawnActorDeferred<AActor>(&Class, Place);
    if (Actor != nullptr)
    {
        FMachine::Of(L).NoteSpawned(*Actor);
        // Lua's own errors pass through here too, and must not be caught.
        std::unique_ptr<AActor, decltype([](AActor* Each) { Each->Destroy(); })> Unfinished(Actor);
        lua_istable(L, 5) ? SetFirstValues(L, 5, *Actor) : void();
        Unfinished.release()->FinishSpawning(Place);
    }
    PushObject(L, Actor);
    return 1;
}

AActor& GetTimerOwner(lua_State* L, UObject& Self)
{
    if (!Self.IsA<AActor>())
    {
        throw FError("only an actor has timers by name");
    }
    const UFunction* Function = FindScriptable(*Self.GetClass(), GetText(L, 2));
    if (Function == nullptr || !Function->GetSpec().Parameters.empty())
    {
        throw FError(Self.GetClass()->GetSpec().Name + " has no function " + lua_tostring(L, 2) +
                     " without parameters");
    }
    return static_cast<AActor&>(Self);
}

int SetTimer(lua_State* L)
{
    UObject& Self = GetSelfInWorld(L, "SetTimer");
    FMachine::Of(L).Charge(StepsPerJob);
    FTimerManager& Timers = Self.GetWorld()->GetTimerManager();
    const double Seconds = GetNumber(L, 3);
    const bool bLoop = ReadOptional<bool>(L, 4, "bLoop");
    FTimerHandle Handle;
    if (lua_type(L, 2) == LUA_TSTRING)
    {
        Handle = Timers.SetTimerByFunctionName(&GetTimerOwner(L, Self), GetText(L, 2), Seconds, bLoop);
    }
    else
    {
        const auto Call = [&Self, Function = std::make_shared<FScriptFunction>(L, 2, "a timer")]
        { Function->Call(Self, {}, nullptr, nullptr); };
        Timers.SetTimer(Handle, &Self, Call, Seconds, bLoop);
    }
    new (lua_newuserdatauv(L, sizeof Handle, 0)) FTimerHandle(Handle);
    luaL_setmetatable(L, TimerName);
    return 1;
}

FTimerHandle FindTimer(lua_State* L, UObject& Self)
{
    if (lua_type(L, 2) == LUA_TSTRING)
    {
        return Self.GetWorld()->GetTimerManager().FindTimerByFunctionName(&GetTimerOwner(L, Self), GetText(L, 2));
    }
    const auto* Handle = static_cast<const FTimerHandle*>(luaL_testudata(L, 2, TimerName));
    Handle != nullptr ? void() : RefuseValue(L, 2, "a timer, or the name of its function");
    return *Handle;
}

int ClearTimer(lua_State* L)
{
    UObject& Self = GetSelfInWorld(L, "ClearTimer");
    Self.GetWorld()->GetTimerManager().ClearTimer(FindTimer(L, Self));
    return 0;
}

int GetTimerRemaining(lua_State* L)
{
    UObject& Self = GetSelfInWorld(L, "GetTimerRemaining");
    const float Seconds = Self.GetWorld()->GetTimerManager().GetTimerRemaining(FindTimer(L, Self));
    Seconds >= 0 ? lua_pushnumber(L, Seconds) : lua_pushnil(L);
    return 1;
}

int StartLatent(lua_State* L)
{
    UObject& Self = GetSelfInWorld(L, "StartLatent");
    FMachine::Of(L).Charge(StepsPerJob);
    FLatent Action = RunLatent(std::make_shared<FScriptFunction>(L, 2, "a latent action"), &Self);
    Self.IsA<AActor>() ? static_cast<AActor&>(Self).StartLatent(std::move(Action))
                       : CastChecked<UActorComponent>(&Self)->StartLatent(std::move(Action));
    return 0;
}

constexpr luaL_Reg WorldMethods[] = {
    {"SpawnActor", Guarded<SpawnActor>},   {"SetTimer", Guarded<SetTimer>},
    {"ClearTimer", Guarded<ClearTimer>},   {"GetTimerRemaining", Guarded<GetTimerRemaining>},
    {"StartLatent", Guarded<StartLatent>},
};
}

void OpenWorldMethods(lua_State* L)
{
    DefineUserdata(L, TimerName, {});
}

bool PushWorldMethod(lua_State* L, std::string_view Name)
{
    const auto* Found = std::ranges::find(WorldMethods, Name, &luaL_Reg::name);
    Found != std::end(WorldMethods) ? lua_pushcfunction(L, Found->func) : void();
    return Found != std::end(WorldMethods);
}
}
