#include "Definition.h"

#include "Exposure.h"
#include "LatentCode.h"
#include "SuperCalls.h"

#include <Troupe/Internal/Objects.h>
#include <Troupe/Internal/TypeOf.h>
#include <Troupe/Levels/Editing.h>

namespace Troupe::Scripts
{
namespace
{
using Internal::EScriptHook;
using Internal::FAdditions;
using Internal::FClosure;
using Internal::FFunctionSpec;

constexpr std::string_view ValidateSuffix = "_Validate";

bool IsActorClass(const UClass& Class)
{
    return Class.IsChildOf(AActor::StaticClass());
}

bool IsComponentClass(const UClass& Class)
{
    return Class.IsChildOf(UActorComponent::StaticClass());
}

void Require(bool bHolds, const std::string& Fault)
{
    if (!bHolds)
    {
        throw FError(Fault);
    }
}

FClosure Bind(FSharedFunction Function, FFunctionSpec Signature)
{
    return [Function = std::move(Function), Signature = std::move(Signature)](UObject* Object, void* const* Arguments,
                                                                              void* Result)
    { Function->Call(*Object, Signature, Arguments, Result); };
}

FClosure BindHook(FSharedFunction Function, EScriptHook Hook)
{
    if (Hook == EScriptHook::BeginPlay)
    {
        return Bind(std::move(Function), {});
    }
    if (Hook != EScriptHook::EndPlay)
    {
        return Bind(Function, GetStateSignature(*AActor::StaticClass(), Function->GetName()));
    }
    return [Call = Bind(std::move(Function), {.ParameterTypes = {&Internal::TypeOf<FName>()}})](
               UObject* Object, void* const* Arguments, void* Result)
    {
        constexpr std::array Reasons{"Destroyed", "LevelTransition", "RemovedFromWorld", "Quit"};
        FName Reason = Reasons.at(*static_cast<const EEndPlayReason::Type*>(Arguments[0]));
        void* const Argument = &Reason;
        Call(Object, &Argument, Result);
    };
}

/// What outlives this definition, such as a timer, then still reaches the newest.
FClosure CallByName(std::string Name, bool bTrueWithout = false)
{
    return [Name = std::move(Name), bTrueWithout](UObject* Object, void* const* Arguments, void* Result)
    {
        const Internal::FInvoker SayTrue = [](UObject* /*Object*/, void* const* /*Arguments*/, void* Out)
        { *static_cast<bool*>(Out) = true; };
        Internal::InvokeEvent(*Object, Name, bTrueWithout ? SayTrue : nullptr, Arguments, Result);
    };
}

void Construct(UObject& Object)
{
    for (const FSetup& Setup : FScript::Of(*Object.GetClass())->Setups)
    {
        if (Setup.NewClass != nullptr)
        {
            NewObject<UActorComponent>(&Object, Setup.NewClass, Setup.Component)->RegisterComponent();
        }
        UObject* Holder = Setup.Component.IsNone() ? &Object : Internal::FObjects::FindInner(Object, Setup.Component);
        // A constructor need not make the same components each time.
        if (Holder == nullptr || !Holder->IsA(Setup.Holder))
        {
            continue;
        }
        Setup.bReplicated ? CastChecked<UActorComponent>(Holder)->SetIsReplicated(*Setup.bReplicated) : void();
        for (const FLevel::FSetting& Setting : Setup.Settings)
        {
            Internal::EditProperty(*Setting.Property, Holder, [&](void* Value) { Setting.Set(Value, {}); });
        }
    }
}

class FDefiner
{
public:
    explicit FDefiner(const FDraft& InDraft) : Draft(InDraft), Parent(GetParent(Draft))
    {
        const FScript* Inherited = FScript::Of(Parent);
        Script = Inherited != nullptr ? std::make_shared<FScript>(*Inherited) : std::make_shared<FScript>();
        Script->Construct = Construct;
        Script->Setups.clear();
        Result = {.Flags = Draft.Flags, .Metadata = Draft.Metadata, .Script = Script};

        std::ranges::for_each(Draft.Properties,
                              [&](const auto& Each) { At(Each.Place, [&] { AddProperty(Each.Spec); }); });
        std::ranges::for_each(Draft.Defaults, [&](const auto& Each) { At(Each.Place, [&] { AddComponent(Each); }); });
        std::ranges::for_each(Draft.Functions,
                              [&](const auto& Each) { At(Each.Place, [&] { AddFunction(Each.Spec); }); });
        std::ranges::for_each(Draft.Methods,
                              [&](const auto& Each) { At(Each.second->GetPlace(), [&] { AddMethod(Each.second); }); });
        std::ranges::for_each(Draft.States, [&](const auto& Each) { AddState(Each); });
    }

    FAdditions Result;

private:
    /// Scripts reach properties, components and functions after the same dot.
    void TakeName(const std::string& Name)
    {
        const FName Key(Name);
        const auto IsSame = [&](std::string_view Other) { return FName(Other) == Key; };
        const bool bTaken = Parent.FindPropertyByName(Key) != nullptr || Parent.FindFunction(Key) != nullptr ||
                            Taken.Contains(Key) || std::ranges::any_of(Script->AddedComponents, IsSame) ||
                            std::ranges::any_of(Internal::ScriptHookNames, IsSame);
        Require(!bTaken, Draft.GetClassName() + " already has something named " + Name);
        Taken.Add(Key);
    }

    void AddProperty(const Internal::FPropertySpec& Spec)
    {
        TakeName(Spec.Name);
        Result.Properties.push_back(Spec);
    }

    void AddComponent(const FDraft::FDefaults& Defaults)
    {
        if (!Defaults.NewClass.empty())
        {
            Require(IsActorClass(Parent), "only an actor has components");
            TakeName(Defaults.Component);
            Script->AddedComponents.insert(Defaults.Component);
        }
    }

    void AddFunction(FFunctionSpec Spec)
    {
        TakeName(Spec.Name);
        Spec.bScripted = true;
        Spec.Invoke = CallByName(Spec.Name);
        if (IsRemote(UFunction(Spec)))
        {
            Require(IsActorClass(Parent) || IsComponentClass(Parent), "only actors and components have RPCs");
            Spec.Validate = CallByName(Spec.Name + std::string(ValidateSuffix), true);
        }
        if (EnumHasAnyFlags(Spec.Flags, EFunctionFlags::Stateful))
        {
            Require(IsActorClass(Parent), "only an actor has states");
            Spec.InvokeWithoutState = Spec.Invoke;
            Spec.Invoke = [Name = FName(Spec.Name)](UObject* Object, void* const* Arguments, void* Out)
            {
                Internal::InvokeInState(*static_cast<AActor*>(Object), *Object->GetClass()->FindFunction(Name),
                                        Arguments, Out);
            };
        }
        Result.Functions.push_back(std::move(Spec));
    }

    /// Among what this Blueprint declares, and what it inherits.
    const FFunctionSpec* FindSignature(const std::string& Name) const
    {
        const auto Own = std::ranges::find(Result.Functions, Name, &FFunctionSpec::Name);
        const UFunction* Inherited = Parent.FindFunction(Name);
        return Own != Result.Functions.end()                               ? &*Own
               : Inherited != nullptr && Inherited->GetSpec().Name == Name ? &Inherited->GetSpec()
                                                                           : nullptr;
    }

    void AddMethod(const FSharedFunction& Method)
    {
        const std::string& Name = Method->GetName();
        const bool bOverride = Script->Methods.contains(Name);
        Script->Methods[Name] = Method;
        if (const auto* Hook = std::ranges::find(Internal::ScriptHookNames, Name);
            Hook != Internal::ScriptHookNames.end())
        {
            const auto Index = static_cast<size_t>(Hook - Internal::ScriptHookNames.begin());
            Require(IsActorClass(Parent) ||
                        (IsComponentClass(Parent) && static_cast<EScriptHook>(Index) <= EScriptHook::EndPlay),
                    Parent.GetSpec().Name + " has no " + Name);
            Script->Hooks.at(Index) = BindHook(Method, static_cast<EScriptHook>(Index));
            return;
        }
        if (Name.ends_with(ValidateSuffix))
        {
            const FFunctionSpec* Call = FindSignature(Name.substr(0, Name.size() - ValidateSuffix.size()));
            Require(Call != nullptr && Call->bScripted && EnumHasAnyFlags(Call->Flags, EFunctionFlags::Server),
                    Name + " belongs to no Server RPC of a Blueprint");
            Script->Functions[Name] =
                Bind(Method, {.ParameterTypes = Call->ParameterTypes, .ResultType = &Internal::TypeOf<bool>()});
            return;
        }
        if (FindSignature(Name) == nullptr && !bOverride)
        {
            // Reflection lets a timer call it by name, and so be saved.
            Method->TakesOnlySelf() ? AddFunction({.Name = Name}) : TakeName(Name);
        }
        if (const FFunctionSpec* Signature = FindSignature(Name))
        {
            Require(
                Signature->bScripted || IsEvent(UFunction(*Signature)),
                Name + " cannot be overridden: it is neither a BlueprintNativeEvent nor a BlueprintImplementableEvent");
            Script->Functions[Name] = Bind(Method, *Signature);
        }
    }

    FClosure BindInState(const FSharedFunction& Method) const
    {
        if (Method->GetName() == "Latent")
        {
            return [Method](UObject* Object, void* const* /*Arguments*/, void* Out)
            { *static_cast<FLatent*>(Out) = RunLatent(Method, Object); };
        }
        const auto Own = std::ranges::find(Result.Functions, Method->GetName(), &FFunctionSpec::Name);
        const bool bOwn = Own != Result.Functions.end() && EnumHasAnyFlags(Own->Flags, EFunctionFlags::Stateful);
        const FFunctionSpec& Signature = bOwn ? *Own : GetStateSignature(Parent, Method->GetName());
        Require(Signature.Name == Method->GetName(), "write " + Signature.Name);
        return Bind(Method, Signature);
    }

    void AddState(const FDraft::FState& State)
    {
        At(State.Place, [&] { Require(IsActorClass(Parent), "only an actor has states"); });
        Internal::FStateSpec& Spec = Result.States.emplace_back(State.Spec);
        for (const auto& Entry : State.Methods)
        {
            Spec.Overrides.emplace_back(Entry.first,
                                        At(Entry.second->GetPlace(), [&] { return BindInState(Entry.second); }));
        }
    }

    const FDraft& Draft;
    const UClass& Parent;
    std::shared_ptr<FScript> Script;
    TSet<FName> Taken;
};

/// Null if the class has no component of that name so far.
const UClass* FindComponentClass(const UClass& Class, const std::vector<FSetup>& Setups, const FName& Name)
{
    if (const auto Made = std::ranges::find(Setups, Name, &FSetup::Component); Made != Setups.end())
    {
        return Made->Holder;
    }
    const UClass* Native = &Class;
    while (IsBlueprint(*Native))
    {
        Native = Native->GetSuperClass();
    }
    const UObject* Component = Internal::FObjects::FindInner(*Native->GetDefaultObject(), Name);
    return Component != nullptr ? Component->GetClass() : nullptr;
}

FSetup ReadSetup(const FDraft::FDefaults& Defaults, const UClass& Class, const std::vector<FSetup>& Earlier)
{
    FSetup Setup{Defaults.Component, nullptr, Defaults.bReplicated};
    Setup.Holder = Defaults.Component.empty() ? &Class : FindComponentClass(Class, Earlier, Setup.Component);
    if (!Defaults.NewClass.empty())
    {
        Require(Setup.Holder == nullptr, Class.GetSpec().Name + " already has a component named " + Defaults.Component);
        Setup.Holder = Setup.NewClass = FindClass(Defaults.NewClass);
        Require(Setup.Holder != nullptr && IsComponentClass(*Setup.Holder),
                "there is no class of component named " + Defaults.NewClass);
    }
    Require(Setup.Holder != nullptr,
            Class.GetSpec().Name + " has no component named " + Defaults.Component + ": give a class to add one");

    const FEditReader Reader{EEditScope::Defaults, [](std::string_view /*Text*/) -> UObject* { return nullptr; },
                             false};
    if (Defaults.bInDeclaration)
    {
        const auto& [Name, Value] = Defaults.Values.front();
        const FProperty* Property = Class.FindPropertyByName(Name);
        Setup.Settings = {{Property, Reader.Read(*Property->GetSpec().Type, Value, Name)}};
        return Setup;
    }
    Setup.Settings = Reader.ReadProperties(*Setup.Holder, FValue::Object(Defaults.Values),
                                           Defaults.Component.empty() ? "Defaults" : Defaults.Component);
    return Setup;
}
}

const UClass& GetParent(const FDraft& Draft)
{
    const UClass* Parent = FindClass(Draft.Parent);
    At(Draft.Place,
       [&]
       {
           Require(Parent != nullptr, "there is no class named " + Draft.Parent);
           Require(Parent->GetSpec().Name == Draft.Parent, "write the parent as " + Parent->GetSpec().Name);
           Require(IsBlueprintable(*Parent), Draft.Parent + " is not Blueprintable, or has pure virtual functions");
       });
    return *Parent;
}

FAdditions MakeAdditions(const FDraft& Draft)
{
    return FDefiner(Draft).Result;
}

void DefineDefaults(const FDraft& Draft, const UClass& Class)
{
    const FScript* Inherited = FScript::Of(*Class.GetSuperClass());
    std::vector<FSetup> Setups = Inherited != nullptr ? Inherited->Setups : std::vector<FSetup>();
    for (const FDraft::FDefaults& Defaults : Draft.Defaults)
    {
        Setups.push_back(At(Defaults.Place, [&] { return ReadSetup(Defaults, Class, Setups); }));
    }
    FScript::Of(Class)->Setups = std::move(Setups);
}
}
