#pragma once

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Time.h>
#include <Troupe/Scripts/Blueprints.h>

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>
#include <lauxlib.h>
#include <lua.h>

#include <optional>

// Lua is built as C++, so its errors are exceptions, which run destructors. They are no std::exception, and only
// lua_pcall may catch them. Our own code throws FError, which `Guarded` turns into a Lua error.

namespace Troupe::Scripts
{
struct FFault
{
    /// Starts with the file and line, if they are known.
    std::string Text;
    /// This very call used up the budget, and not one that it made or was made by.
    bool bOverBudget = false;
};

/// The Lua state that all Blueprints share, and the budget that each call into it has.
class FMachine : public std::enable_shared_from_this<FMachine>
{
public:
    /// What a call to C++ counts as, in Lua instructions.
    static constexpr int64 StepsPerCall = 50;
    static constexpr size_t BytesPerStep = 16;

    FMachine();
    ~FMachine();
    FMachine(const FMachine&) = delete;
    FMachine& operator=(const FMachine&) = delete;

    static FMachine& Of(lua_State* L) { return **static_cast<FMachine**>(lua_getextraspace(L)); }

    /// The only way into Lua. `Code` gets an empty stack. Calls that nest share the budget of the outermost.
    std::optional<FFault> Run(absl::FunctionRef<void(lua_State*)> Code);
    /// As lua_resume, from within Run. Returns whether the thread has yielded, and throws FError if it has failed.
    bool Resume(lua_State* Thread, int NumArguments);

    /// For work that Lua does not count. Throws FError once the budget is used up.
    void Charge(int64 Steps);
    bool IsOverBudget() const { return StepsLeft < 0; }

    /// Lua's string buffers fail at the limit without first asking for this.
    void CollectGarbage();

    /// Throws FError if scripts already have as many actors as their memory stands for.
    void RequireRoomToSpawn();
    void NoteSpawned(UObject& Actor) { Spawned.emplace_back(&Actor); }

    /// Counts it, and logs it unless its line has been logged lately.
    void Report(const std::string& Fault, const std::string& Context);

    /// Throws FError if there is none.
    UClass& GetClass(std::string_view Name);
    /// Forgets what it has looked up in classes, and what it has logged.
    void ForgetClasses();
    /// Pushes a table in which to keep lookups until then.
    static void PushCache(lua_State* L, const void* Key);

    FScriptLimits Limits;
    /// By the clock of the servers' ticks.
    double Seconds = 0;
    uint64 Errors = 0;

private:
    friend class FLuaRef;

    static void* Allocate(void* Self, void* Block, size_t OldSize, size_t NewSize);
    static void CountSteps(lua_State* L, lua_Debug* Event);
    std::string Explain(std::string Message) const;

    size_t Bytes = 0;
    int32 Depth = 0;
    int64 StepsLeft = INT64_MAX;
    int64 StepsAtClockCheck = 0;
    std::optional<FTime> Deadline;
    bool bOutOfTime = false;
    bool bOutOfBytes = false;
    bool bBlamed = false;
    absl::flat_hash_map<std::string, double> LoggedAt;
    absl::flat_hash_map<std::string, UClass*> Classes;
    std::vector<TWeakObjectPtr<UObject>> Spawned;

    lua_State* Main = nullptr;
    /// The main thread, or the coroutine that has called C++.
    lua_State* Current = nullptr;
    /// Runs nothing, so its stack always has room to drop a reference.
    lua_State* Spare = nullptr;
};

/// Keeps a Lua value, and its machine, alive.
class FLuaRef
{
public:
    FLuaRef(lua_State* L, int Index);
    ~FLuaRef() { luaL_unref(Machine->Spare, LUA_REGISTRYINDEX, Id); }
    FLuaRef(const FLuaRef&) = delete;
    FLuaRef& operator=(const FLuaRef&) = delete;

    void Push(lua_State* L) const { lua_rawgeti(L, LUA_REGISTRYINDEX, Id); }
    FMachine& GetMachine() const { return *Machine; }

private:
    std::shared_ptr<FMachine> Machine;
    int Id;
};

/// `Spider.lua:12: ` for the innermost Lua function on the stack, or nothing.
std::string GetPlace(lua_State* L);
bool HasPlace(std::string_view Message);

/// These two throw FError for a value of another type.
std::string_view GetText(lua_State* L, int Index);
double GetNumber(lua_State* L, int Index);
void PushText(lua_State* L, std::string_view Text);
[[noreturn]] void RefuseValue(lua_State* L, int Index, const std::string& Wanted);

/// Runs `Work`, and says what it was about if it throws FError.
template <class F>
auto Concerning(std::string_view Subject, F&& Work)
{
    try
    {
        return Work();
    }
    catch (const FError& Error)
    {
        throw FError(std::string(Subject) + ": " + Error.what());
    }
}

/// Every C function that Lua can call is one of these.
template <lua_CFunction Function>
int Guarded(lua_State* L)
{
    try
    {
        return Function(L);
    }
    catch (const std::exception& Error)
    {
        lua_settop(L, 0);
        lua_pushstring(L, Error.what());
    }
    return lua_error(L);
}

/// Makes the metatable of a kind of userdata, which scripts cannot get at.
void DefineUserdata(lua_State* L, const char* Name, std::initializer_list<luaL_Reg> Metamethods);
/// Sets them in the table at the top of the stack.
void SetFunctions(lua_State* L, std::initializer_list<luaL_Reg> Functions);
}
