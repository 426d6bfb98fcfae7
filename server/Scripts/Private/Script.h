#pragma once

#include "ScriptFunction.h"

#include <Troupe/Internal/ClassScript.h>
#include <Troupe/Levels/Level.h>

#include <set>

namespace Troupe::Scripts
{
using FMethods = std::map<std::string, FSharedFunction, std::less<>>;

/// One step of what a Blueprint has in place of a constructor.
struct FSetup
{
    /// None for the object itself.
    FName Component;
    /// Null unless the step makes the component.
    const UClass* NewClass = nullptr;
    std::optional<bool> bReplicated;
    /// The class that the settings were checked against.
    const UClass* Holder = nullptr;
    std::vector<FLevel::FSetting> Settings;
};

/// What a Blueprint's class has, with all that it inherits from other Blueprints.
struct FScript : Internal::FClassScript
{
    /// Null for a C++ class.
    static const FScript* Of(const UClass& Class) { return static_cast<const FScript*>(Class.GetSpec().Script.get()); }

    static const FScriptFunction* FindMethod(const UClass& Class, std::string_view Name)
    {
        const FScript* Script = Of(Class);
        return Script != nullptr && Script->Methods.contains(Name) ? Script->Methods.find(Name)->second.get() : nullptr;
    }

    FMethods Methods;
    std::set<std::string, std::less<>> AddedComponents;
    /// Filled in once every Blueprint has its class, since a default may name any of them.
    mutable std::vector<FSetup> Setups;
};
}
