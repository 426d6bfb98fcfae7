#include "Exposure.h"

#include "ActorLibrary.h"
#include "ValueLibrary.h"

#include <Troupe/Internal/Registry.h>

#include <absl/strings/str_split.h>

namespace Troupe::Scripts
{
bool IsScriptable(const FProperty& Property)
{
    return Property.HasAnyPropertyFlags(EPropertyFlags::BlueprintReadOnly | EPropertyFlags::BlueprintReadWrite);
}

bool IsScriptable(const UFunction& Function)
{
    return Function.GetSpec().bScripted || IsEvent(Function) ||
           Function.HasAnyFunctionFlags(EFunctionFlags::BlueprintCallable | EFunctionFlags::BlueprintPure);
}

bool IsEvent(const UFunction& Function)
{
    return Function.HasAnyFunctionFlags(EFunctionFlags::BlueprintImplementableEvent |
                                        EFunctionFlags::BlueprintNativeEvent);
}

bool IsRemote(const UFunction& Function)
{
    return Function.HasAnyFunctionFlags(EFunctionFlags::Server | EFunctionFlags::Client | EFunctionFlags::NetMulticast);
}

const UFunction* FindScriptable(const UClass& Class, std::string_view Name)
{
    const UFunction* Found = nullptr;
    for (const UFunction* Function : Class.GetFunctions())
    {
        Found = Function->GetSpec().Name == Name && IsScriptable(*Function) ? Function : Found;
    }
    return Found;
}

std::optional<std::string> FindMetadata(const Internal::FMetadata& Metadata, const FName& Key)
{
    const auto Found = std::ranges::find_if(Metadata, [&](const auto& Entry) { return FName(Entry.first) == Key; });
    return Found != Metadata.end() ? std::optional(Found->second) : std::nullopt;
}

bool IsOptional(const Internal::FFunctionSpec& Function, size_t Parameter)
{
    const std::vector<std::string> Names = absl::StrSplit(FindMetadata(Function.Metadata, "Optional").value_or(""),
                                                          absl::ByAnyChar(", "), absl::SkipEmpty());
    return std::ranges::count(Names, Function.Parameters[Parameter]) > 0;
}

std::vector<const UClass*> GetLibraries()
{
    // Naming them is also what has the linker take them along.
    std::vector<const UClass*> Libraries{UTroupeActorLibrary::StaticClass(), UTroupeValueLibrary::StaticClass()};
    for (const UClass* Class : Internal::GetAllClasses())
    {
        if (Class->IsChildOf(UBlueprintFunctionLibrary::StaticClass()) && !Class->GetFunctions().empty() &&
            std::ranges::count(Libraries, Class) == 0)
        {
            Libraries.push_back(Class);
        }
    }
    return Libraries;
}

const std::vector<FScriptMethod>& GetScriptMethods()
{
    static const std::vector<FScriptMethod> Methods = []
    {
        std::vector<FScriptMethod> All;
        for (const UClass* Library : GetLibraries())
        {
            for (const UFunction* Function : Library->GetFunctions())
            {
                const Internal::FFunctionSpec& Spec = Function->GetSpec();
                const std::optional<std::string> Name = FindMetadata(Spec.Metadata, "ScriptMethod");
                if (Name && Spec.bStatic && !Spec.Parameters.empty() && IsScriptable(*Function))
                {
                    All.push_back({*Name == "true" ? Spec.Name : *Name, Function});
                }
            }
        }
        return All;
    }();
    return Methods;
}
}
