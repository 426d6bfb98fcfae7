#include <Troupe/Object/Class.h>

#include "Defaults.h"

#include <algorithm>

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
    // The last one, so that a subclass's property hides its parent's.
    const auto Found = std::find_if(Properties.rbegin(), Properties.rend(), [&](const FProperty& Property)
                                    { return IsNamed(Property.GetSpec().Name, PropertyName.View()); });
    return Found != Properties.rend() ? &*Found : nullptr;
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
    Define();
}

void UClass::Define()
{
    if (Spec.Super != nullptr)
    {
        Properties = Spec.Super->Properties;
        Functions = Spec.Super->Functions;
        Spec.NumStatefulFunctions = Spec.Super->Spec.NumStatefulFunctions;
    }
    for (FPropertySpec& Property : std::exchange(Spec.Properties, {}))
    {
        Properties.emplace_back(std::move(Property), false);
    }
    AddFunctions();
    States = FStateTable(*this);
}

void UClass::AddFunctions()
{
    for (const UClass* Interface : Spec.Interfaces)
    {
        std::ranges::copy(Interface->Functions, std::back_inserter(Functions));
    }
    for (FFunctionSpec& Function : std::exchange(Spec.Functions, {}))
    {
        if (EnumHasAnyFlags(Function.Flags, EFunctionFlags::Stateful))
        {
            // One that is declared again keeps the overrides that it had.
            const UFunction* Hidden = FindFunction(Function.Name);
            Function.StateSlot =
                Hidden != nullptr && Hidden->HasAnyFunctionFlags(EFunctionFlags::Stateful)
                    ? Hidden->GetSpec().StateSlot
                    : EStateSlot{static_cast<uint32>(EStateSlot::FirstFunction) + Spec.NumStatefulFunctions++};
        }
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

bool UClass::ImplementsInterface(const UClass* Interface) const
{
    const auto IsWanted = [&](const UClass* Own)
    { return Own->IsChildOf(Interface) && Interface != UObject::StaticClass(); };
    return std::ranges::any_of(Spec.Interfaces, IsWanted) ||
           (Spec.Super != nullptr && Spec.Super->ImplementsInterface(Interface));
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
