#include <Troupe/Object/Class.h>

#include "Defaults.h"

using namespace Troupe::Internal;

namespace
{
bool IsNamed(const std::string& Name, std::string_view Wanted)
{
    return FName(Name) == FName(Wanted);
}
}

FProperty::FProperty(FPropertySpec InSpec, bool bInStructMember)
    : Spec(std::move(InSpec)), bStructMember(bInStructMember)
{
}

FString FProperty::GetMetaData(std::string_view Key) const
{
    for (const auto& [Name, Value] : Spec.Metadata)
    {
        if (IsNamed(Name, Key))
        {
            return Value;
        }
    }
    return {};
}

bool FProperty::IsSent() const
{
    return HasAnyPropertyFlags(EPropertyFlags::Replicated) ||
           (bStructMember && !HasAnyPropertyFlags(EPropertyFlags::NotReplicated | EPropertyFlags::Transient));
}

FString UEnum::GetNameStringByValue(int64 Value) const
{
    for (const auto& Entry : Entries)
    {
        if (Entry.second == Value)
        {
            return Entry.first;
        }
    }
    return {};
}

const FProperty* UStruct::FindPropertyByName(const FName& PropertyName) const
{
    for (const FProperty& Property : Properties)
    {
        if (IsNamed(Property.GetSpec().Name, PropertyName.View()))
        {
            return &Property;
        }
    }
    return nullptr;
}

UScriptStruct::UScriptStruct(std::string InName, std::vector<FPropertySpec> Members) : UStruct(std::move(InName))
{
    for (FPropertySpec& Member : Members)
    {
        Properties.emplace_back(std::move(Member), true);
    }
}

UClass::UClass(FClassSpec InSpec) : UStruct(InSpec.Name), Spec(std::move(InSpec))
{
    if (Spec.Super != nullptr)
    {
        Properties = Spec.Super->Properties;
        Functions = Spec.Super->Functions;
    }
    for (FPropertySpec& Property : std::exchange(Spec.Properties, {}))
    {
        Properties.emplace_back(std::move(Property), false);
    }
    for (FFunctionSpec& Function : std::exchange(Spec.Functions, {}))
    {
        OwnFunctions.emplace_back(std::move(Function));
    }
    for (const UFunction& Function : OwnFunctions)
    {
        Functions.push_back(&Function);
    }
}

bool UClass::IsChildOf(const UClass* Base) const
{
    const UClass* Class = this;
    while (Class != nullptr && Class != Base)
    {
        Class = Class->GetSuperClass();
    }
    return Class != nullptr;
}

const UFunction* UClass::FindFunction(const FName& FunctionName) const
{
    // The last one, so that a subclass's function hides its parent's.
    const UFunction* Found = nullptr;
    for (const UFunction* Function : Functions)
    {
        Found = IsNamed(Function->GetSpec().Name, FunctionName.View()) ? Function : Found;
    }
    return Found;
}

const UObject* UClass::FindOrMakeDefaultObject() const
{
    return Troupe::Internal::GetDefaultObject(*this);
}
