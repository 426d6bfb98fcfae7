#include "Machine.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Object/Class.h>

#include <cstdlib>

namespace Troupe::Scripts
{
namespace
{
constexpr int StepsPerHook = 1000;
/// Steps do not tell how long a C++ function takes. This is far beyond what a tick can afford, so that a busy host
/// changes nothing that a script does.
constexpr FDuration MaxCallTime = std::chrono::seconds(2);
/// A smaller block is granted though the steps have run out, since the error needs some memory too.
constexpr size_t MinRefusedBytes = size_t{64} * 1024;
constexpr double LogRepeatSeconds = 10;
constexpr size_t MaxMessageBytes = 1000;
constexpr std::string_view PlaceMark = ".lua:";
constexpr char CachesKey = 0;

std::string DescribeError(lua_State* L)
{
    const std::string Message(lua_type(L, -1) == LUA_TSTRING ? GetText(L, -1).substr(0, MaxMessageBytes)
                                                             : "an error that is no string");
    return HasPlace(Message) ? Message : GetPlace(L) + Message;
}

int AddPlace(lua_State* L)
{
    PushText(L, DescribeError(L));
    return 1;
}

int RunCode(lua_State* L)
{
    const auto& Code = *static_cast<absl::FunctionRef<void(lua_State*)>*>(lua_touserdata(L, 1));
    lua_settop(L, 0);
    Code(L);
    return 0;
}
}

FMachine::FMachine() : Main(lua_newstate(Allocate, this)), Current(Main)
{
    *static_cast<FMachine**>(lua_getextraspace(Main)) = this;
    lua_sethook(Main, CountSteps, LUA_MASKCOUNT, StepsPerHook);
    Spare = lua_newthread(Main);
    ForgetClasses();
}

FMachine::~FMachine()
{
    lua_close(Main);
}

void* FMachine::Allocate(void* Self, void* Block, size_t OldSize, size_t NewSize)
{
    FMachine& Machine = *static_cast<FMachine*>(Self);
    OldSize = Block != nullptr ? OldSize : 0;
    if (NewSize > OldSize && Machine.Depth > 0)
    {
        const size_t Growth = NewSize - OldSize;
        if (Machine.Bytes + Growth > static_cast<size_t>(Machine.Limits.MaxBytes))
        {
            // Lua answers with a full collection, which a script must not have over and over.
            Machine.StepsLeft -= Machine.Limits.MaxSteps / 8;
            Machine.bOutOfBytes = true;
            return nullptr;
        }
        Machine.StepsLeft -= static_cast<int64>(Growth / BytesPerStep);
        if (Machine.IsOverBudget() && Growth >= MinRefusedBytes)
        {
            return nullptr;
        }
    }
    void* Moved = NewSize > 0 ? std::realloc(Block, NewSize) : (std::free(Block), nullptr);
    Machine.Bytes += Moved != nullptr || NewSize == 0 ? NewSize - OldSize : 0;
    return Moved;
}

void FMachine::CountSteps(lua_State* L, lua_Debug* /*Event*/)
{
    try
    {
        return Of(L).Charge(StepsPerHook);
    }
    catch (const FError& Error)
    {
        lua_pushstring(L, Error.what());
    }
    lua_error(L);
}

void FMachine::Charge(int64 Steps)
{
    StepsLeft -= std::min<int64>(Steps, INT32_MAX);
    if (StepsAtClockCheck - StepsLeft >= StepsPerHook)
    {
        StepsAtClockCheck = StepsLeft;
        const FTime Now = std::chrono::steady_clock::now();
        Deadline = Deadline.value_or(Now + MaxCallTime);
        bOutOfTime = Now > *Deadline;
        StepsLeft = bOutOfTime ? -1 : StepsLeft;
    }
    if (IsOverBudget())
    {
        throw FError(bOutOfTime ? "stopped after 2 seconds in one call"
                                : "stopped after " + std::to_string(Limits.MaxSteps) + " steps (MaxScriptSteps)");
    }
}

std::optional<FFault> FMachine::Run(absl::FunctionRef<void(lua_State*)> Code)
{
    if (Depth == 0)
    {
        StepsLeft = StepsAtClockCheck = Limits.MaxSteps;
        Deadline.reset();
        bOutOfTime = bOutOfBytes = bBlamed = false;
    }
    lua_State* L = Current;
    if (lua_checkstack(L, 3) == 0)
    {
        return FFault{"stack overflow"};
    }
    const int Top = lua_gettop(L);
    const int64 StepsBefore = std::exchange(StepsLeft, StepsLeft - StepsPerCall);
    lua_pushcfunction(L, AddPlace);
    lua_pushcfunction(L, Guarded<RunCode>);
    lua_pushlightuserdata(L, &Code);
    ++Depth;
    const int Status = lua_pcall(L, 1, 0, Top + 1);
    --Depth;

    std::optional<FFault> Fault;
    if (Status != LUA_OK)
    {
        const bool bGreedy = bOutOfBytes || (IsOverBudget() && (Depth == 0 || StepsBefore > Limits.MaxSteps / 2));
        // Lua gives an exception that it does not know a negative status.
        Fault = {Status > 0 ? Explain(lua_tostring(L, -1)) : "C++ threw something that is no std::exception",
                 bGreedy && !std::exchange(bBlamed, true)};
    }
    lua_settop(L, Top);
    if (Depth == 0 && bOutOfBytes)
    {
        CollectGarbage();
    }
    return Fault;
}

void FMachine::CollectGarbage()
{
    lua_gc(Main, LUA_GCCOLLECT);
}

std::string FMachine::Explain(std::string Message) const
{
    if (Message.ends_with("not enough memory"))
    {
        Message += bOutOfBytes ? ": scripts hold " + std::to_string(Limits.MaxBytes) + " bytes at most (MaxScriptBytes)"
                               : " for one call (MaxScriptSteps)";
    }
    return Message;
}

bool FMachine::Resume(lua_State* Thread, int NumArguments)
{
    lua_State* Caller = std::exchange(Current, Thread);
    int NumResults = 0;
    const int Status = lua_resume(Thread, Caller, NumArguments, &NumResults);
    Current = Caller;
    if (Status != LUA_OK && Status != LUA_YIELD)
    {
        throw FError(DescribeError(Thread));
    }
    lua_pop(Thread, NumResults);
    return Status == LUA_YIELD;
}

void FMachine::RequireRoomToSpawn()
{
    constexpr int64 BytesPerActor = 4096;
    const int64 MaxActors = Limits.MaxBytes / BytesPerActor;
    if (std::ssize(Spawned) < MaxActors)
    {
        return;
    }
    std::erase_if(Spawned, [](const TWeakObjectPtr<UObject>& Actor) { return !Actor.IsValid(); });
    if (std::ssize(Spawned) >= MaxActors)
    {
        StepsLeft = -1;
        throw FError("scripts have spawned " + std::to_string(MaxActors) + " actors that still live (MaxScriptBytes)");
    }
}

void FMachine::Report(const std::string& Fault, const std::string& Context)
{
    ++Errors;
    const auto [Entry, bNew] = LoggedAt.try_emplace(Fault.substr(0, Fault.find(": ")), Seconds);
    if (bNew || Seconds >= Entry->second + LogRepeatSeconds)
    {
        Entry->second = Seconds;
        Log(ELogLevel::Error, Fault + " (" + Context + ")");
    }
}

UClass& FMachine::GetClass(std::string_view Name)
{
    const auto Found = Classes.find(absl::string_view(Name.data(), Name.size()));
    UClass* Class = Found != Classes.end() ? Found->second : FindClass(Name);
    if (Class == nullptr)
    {
        throw FError("there is no class named " + std::string(Name));
    }
    return Found != Classes.end() ? *Class : *(Classes[std::string(Name)] = Class);
}

void FMachine::ForgetClasses()
{
    Classes.clear();
    LoggedAt.clear();
    lua_newtable(Spare);
    lua_rawsetp(Spare, LUA_REGISTRYINDEX, &CachesKey);
}

void FMachine::PushCache(lua_State* L, const void* Key)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &CachesKey);
    if (lua_rawgetp(L, -1, Key) == LUA_TNIL)
    {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, Key);
    }
    lua_remove(L, -2);
}

FLuaRef::FLuaRef(lua_State* L, int Index) : Machine(FMachine::Of(L).shared_from_this())
{
    lua_pushvalue(L, Index);
    Id = luaL_ref(L, LUA_REGISTRYINDEX);
}

std::string GetPlace(lua_State* L)
{
    // Finding a level takes as long as it is deep, and a Lua function is never far.
    constexpr int MaxLevels = 10;
    lua_Debug Frame{};
    for (int Level = 0; Level < MaxLevels && lua_getstack(L, Level, &Frame) != 0; ++Level)
    {
        lua_getinfo(L, "Sl", &Frame);
        if (Frame.currentline > 0)
        {
            return std::string(Frame.short_src) + ':' + std::to_string(Frame.currentline) + ": ";
        }
    }
    return {};
}

bool HasPlace(std::string_view Message)
{
    return Message.substr(0, Message.find(' ')).find(PlaceMark) != std::string_view::npos;
}

std::string_view GetText(lua_State* L, int Index)
{
    if (lua_type(L, Index) != LUA_TSTRING)
    {
        RefuseValue(L, Index, "a string");
    }
    size_t Size = 0;
    const char* Text = lua_tolstring(L, Index, &Size);
    return {Text, Size};
}

double GetNumber(lua_State* L, int Index)
{
    if (lua_type(L, Index) != LUA_TNUMBER)
    {
        RefuseValue(L, Index, "a number");
    }
    return lua_tonumber(L, Index);
}

void PushText(lua_State* L, std::string_view Text)
{
    lua_pushlstring(L, Text.data(), Text.size());
}

void RefuseValue(lua_State* L, int Index, const std::string& Wanted)
{
    const bool bNamed = lua_type(L, Index) == LUA_TUSERDATA && luaL_getmetafield(L, Index, "__name") == LUA_TSTRING;
    throw FError("expected " + Wanted + ", but got " + (bNamed ? lua_tostring(L, -1) : luaL_typename(L, Index)));
}

void SetFunctions(lua_State* L, std::initializer_list<luaL_Reg> Functions)
{
    for (const luaL_Reg& Function : Functions)
    {
        lua_pushcfunction(L, Function.func);
        lua_setfield(L, -2, Function.name);
    }
}

void DefineUserdata(lua_State* L, const char* Name, std::initializer_list<luaL_Reg> Metamethods)
{
    luaL_newmetatable(L, Name);
    SetFunctions(L, Metamethods);
    lua_pushstring(L, Name);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 1);
}
}
