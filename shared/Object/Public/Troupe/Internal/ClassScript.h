#pragma once

#include <Troupe/Object/Class.h>

#include <array>
#include <map>

namespace Troupe::Internal
{
/// What a script hears of after the C++ class has.
enum class EScriptHook : uint8
{
    BeginPlay,
    Tick,
    EndPlay,
    BeginState,
    EndState,
};
inline constexpr std::array<std::string_view, 5> ScriptHookNames{"BeginPlay", "Tick", "EndPlay", "BeginState",
                                                                 "EndState"};

/// What a Blueprint gives its class, with all that it inherits from other Blueprints.
struct FClassScript
{
    /// Goes on from the C++ constructor.
    std::function<void(UObject& Object)> Construct;
    std::array<FClosure, ScriptHookNames.size()> Hooks;
    /// By the name of an event, or of a function that a Blueprint has added.
    std::map<std::string, FClosure, std::less<>> Functions;
};

/// Null unless the object's class has a script with that hook.
inline const FClosure* FindScriptHook(const UObject& Object, EScriptHook Hook)
{
    const FClassScript* Script = Object.GetClass()->GetSpec().Script.get();
    const FClosure* Found = Script != nullptr ? &Script->Hooks[static_cast<size_t>(Hook)] : nullptr;
    return Found != nullptr && *Found ? Found : nullptr;
}

inline void RunScriptHook(UObject& Object, EScriptHook Hook, void* Argument = nullptr)
{
    if (const FClosure* Found = FindScriptHook(Object, Hook))
    {
        (*Found)(&Object, &Argument, nullptr);
    }
}
}
