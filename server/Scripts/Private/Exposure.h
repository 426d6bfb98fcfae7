#pragma once

#include <Troupe/Object/Class.h>

#include <optional>

// What reflection lets scripts see.

namespace Troupe::Scripts
{
bool IsScriptable(const FProperty& Property);
bool IsScriptable(const UFunction& Function);
bool IsEvent(const UFunction& Function);
bool IsRemote(const UFunction& Function);
/// The newest of that very name that scripts may call. It may be an interface's, which the class's own hides from C++.
const UFunction* FindScriptable(const UClass& Class, std::string_view Name);

std::optional<std::string> FindMetadata(const Internal::FMetadata& Metadata, const FName& Key);
/// Does the function's `meta = (Optional = "A, B")` name that parameter?
bool IsOptional(const Internal::FFunctionSpec& Function, size_t Parameter);

/// A library's function that scripts call as a method of its first parameter.
struct FScriptMethod
{
    std::string Name;
    const UFunction* Function = nullptr;

    const Internal::FType& GetSelfType() const { return *Function->GetSpec().ParameterTypes[0]; }
};

/// Troupe's own and the game's.
std::vector<const UClass*> GetLibraries();
const std::vector<FScriptMethod>& GetScriptMethods();
}
