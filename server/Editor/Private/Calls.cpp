#include <Troupe/Editor/Edits.h>

#include "Describer.h"
#include "Objects.h"

#include <Troupe/Internal/TypedValues.h>

namespace Troupe::Editor
{
namespace
{
const UFunction& GetCallable(const UClass& Class, const std::string& Name)
{
    const UFunction* Function = Class.FindFunction(Name);
    if (std::ranges::count(GetCallableFunctions(Class), Function) == 0)
    {
        throw FError(Class.GetSpec().Name + " has no BlueprintCallable or BlueprintPure function named " + Name);
    }
    return *Function;
}

void ReadCallArguments(const UWorld& World, const Internal::FFunctionSpec& Spec, const FValue::FObject& Given,
                       Internal::FTypedValues& Out)
{
    std::ranges::for_each(Spec.ParameterTypes, [&](const Internal::FType* Type) { Out.Add(*Type); });
    const FEditReader Reader{EEditScope::Instance, std::bind_front(FindReferenced, std::cref(World))};
    for (const auto& [Name, Value] : Given)
    {
        const size_t Index = std::ranges::find(Spec.Parameters, Name) - Spec.Parameters.begin();
        if (Index == Spec.Parameters.size())
        {
            throw FError(Spec.Name + " has no parameter named " + Name);
        }
        Reader.Read(*Spec.ParameterTypes[Index], Value, "arguments." + Name)(Out.GetPointers()[Index], {});
    }
}

void InvokeOrRoute(UObject& Target, const UFunction& Function, void* const* Arguments, void* Result)
{
    using enum EFunctionFlags;
    if (!Function.HasAnyFunctionFlags(Server | Client | NetMulticast))
    {
        return Function.GetSpec().Invoke(&Target, Arguments, Result);
    }
    Target.IsA<AActor>() ? Internal::RouteCall(*Cast<AActor>(&Target), Function, Arguments)
                         : Internal::RouteCall(*CastChecked<UActorComponent>(&Target), Function, Arguments);
}
}

FValue CallFunction(AActor& Actor, const FValue& Body)
{
    const FMembers Members(Body, {"function", "component", "arguments"});
    UObject& Target = Members.Find("component") != nullptr ? GetSubobject(Actor, Members.GetText("component")) : Actor;
    const UFunction& Function = GetCallable(*Target.GetClass(), Members.GetText("function"));
    const Internal::FFunctionSpec& Spec = Function.GetSpec();
    Internal::FTypedValues Values;
    ReadCallArguments(*Actor.GetWorld(), Spec, Members.GetObject("arguments"), Values);
    void* Result = Spec.ResultType != nullptr ? Values.Add(*Spec.ResultType) : nullptr;

    const auto Fault =
        TryGameCode(Target, Spec.Name, [&] { InvokeOrRoute(Target, Function, Values.GetPointers(), Result); });
    if (IsValid(&Actor))
    {
        Actor.ForceNetUpdate();
    }
    if (Fault)
    {
        throw FGameFault(Spec.Name + " threw: " + *Fault);
    }

    FDescriber Describer(EEditScope::Instance);
    FValue::FObject Arguments;
    for (size_t Index = 0; Index < Spec.Parameters.size(); ++Index)
    {
        Arguments.emplace_back(Spec.Parameters[Index],
                               Describer.DescribeValue(*Spec.ParameterTypes[Index], Values.GetPointers()[Index]));
    }
    return FValue::Object({{"result", Result != nullptr ? Describer.DescribeValue(*Spec.ResultType, Result) : FValue()},
                           {"arguments", FValue::Object(std::move(Arguments))},
                           {"names", Describer.GetNames()}});
}
}
