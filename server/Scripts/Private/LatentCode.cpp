#include "LatentCode.h"

#include "Handles.h"

namespace Troupe::Scripts
{
namespace
{
/// What a coroutine has yielded for.
struct FYield
{
    double Seconds = 0;
    FSharedFunction Condition;
    std::optional<FLatent> Action;
};

/// Only between a yield and the return from its resume.
thread_local FYield LastYield;

int Yield(lua_State* L, FYield Reason)
{
    if (lua_isyieldable(L) == 0)
    {
        throw FError("only a state's Latent, or a function given to StartLatent, can wait");
    }
    LastYield = std::move(Reason);
    return lua_yield(L, 0);
}

int YieldForSeconds(lua_State* L)
{
    return Yield(L, {GetNumber(L, 1)});
}

int YieldForTick(lua_State* L)
{
    return Yield(L, {});
}

int YieldForCondition(lua_State* L)
{
    const double Timeout = lua_isnoneornil(L, 2) ? std::numeric_limits<double>::infinity() : GetNumber(L, 2);
    return Yield(L, {Timeout, std::make_shared<FScriptFunction>(L, 1, "WaitUntil")});
}

class FCoroutine
{
public:
    FCoroutine(FSharedFunction InFunction, const UObject& InSelf) : Function(std::move(InFunction)), Self(InSelf) {}

    /// Runs up to the next wait, and returns false if there is none. The last wait gives the script `bOutcome`.
    bool Resume(bool bOutcome)
    {
        bool bYielded = false;
        const auto Proceed = [&](lua_State* L)
        {
            Thread != nullptr ? lua_pushboolean(Thread, bOutcome ? 1 : 0) : Begin(L);
            bYielded = FMachine::Of(L).Resume(Thread, 1);
        };
        bFailed = bFailed || !Function->Run(Self, Proceed);
        Reason = std::exchange(LastYield, {});
        return bYielded && !bFailed;
    }

    /// A condition that fails ends the wait, and the action with it.
    bool IsConditionMet()
    {
        bool bMet = false;
        const auto Ask = [&](lua_State* L)
        {
            Reason.Condition->Push(L);
            lua_call(L, 0, 1);
            bMet = lua_toboolean(L, -1) != 0;
        };
        bFailed = !Reason.Condition->Run(Self, Ask);
        return bMet || bFailed;
    }

    FYield Reason;

private:
    void Begin(lua_State* L)
    {
        Thread = lua_newthread(L);
        Keeper.emplace(L, -1);
        Function->Push(L);
        PushObject(L, &Self);
        lua_xmove(L, Thread, 2);
    }

    FSharedFunction Function;
    const UObject& Self;
    lua_State* Thread = nullptr;
    std::optional<FLuaRef> Keeper;
    bool bFailed = false;
};
}

void OpenLatentCode(lua_State* L)
{
    lua_register(L, "Sleep", Guarded<YieldForSeconds>);
    lua_register(L, "NextTick", Guarded<YieldForTick>);
    lua_register(L, "WaitUntil", Guarded<YieldForCondition>);
}

FLatent RunLatent(FSharedFunction Function, const UObject* Self)
{
    FCoroutine Coroutine(std::move(Function), *Self);
    for (bool bOutcome = true; Coroutine.Resume(bOutcome);)
    {
        FYield& Reason = Coroutine.Reason;
        if (Reason.Action)
        {
            co_await std::move(*Reason.Action);
            continue;
        }
        Internal::FLatentWait Wait{Reason.Seconds};
        if (Reason.Condition != nullptr)
        {
            Wait.Condition = [&Coroutine] { return Coroutine.IsConditionMet(); };
        }
        bOutcome = co_await std::move(Wait);
    }
}

int Await(lua_State* L, FLatent Action)
{
    return Yield(L, {.Action = std::move(Action)});
}
}
