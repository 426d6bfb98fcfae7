#pragma once

#include <Troupe/Internal/Construct.h>
#include <Troupe/Internal/StateBuilder.h>
#include <Troupe/Object/Interface.h>

// What the header tool's generated sources are written in.

namespace Troupe::Internal
{
/// A reference on the wire is to an actor or to a component, and an interface does not say which.
template <class I>
    requires CReflectedClass<typename I::UClassType>
struct TTypeTraits<TScriptInterface<I>> : TTypeTraits<UObject*>
{
    static void Describe(FType& Type)
    {
        TTypeTraits<UObject*>::Describe(Type);
        Type.GetObject = [](const void* Value) { return static_cast<const TScriptInterface<I>*>(Value)->GetObject(); };
        Type.SetObject = [](void* Value, UObject* Object) { *static_cast<TScriptInterface<I>*>(Value) = Object; };
    }
};

template <class Owner, class Value>
class TPropertyBuilder
{
public:
    explicit TPropertyBuilder(FPropertySpec& InSpec) : Spec(InSpec) {}

    template <auto Function>
    TPropertyBuilder& Notify()
    {
        using FSignature = TSignature<decltype(Function)>;
        static_assert(FSignature::Arity == 0 || FSignature::template bTakes<Value>,
                      "A ReplicatedUsing function takes nothing, or the property's old value");
        Spec.Notify = &FSignature::template Invoke<Owner, Function>;
        Spec.bNotifyTakesOldValue = FSignature::Arity == 1;
        return *this;
    }

    template <auto Function>
    TPropertyBuilder& Rule()
    {
        static_assert(std::is_invocable_r_v<bool, decltype(Function), const Owner&, const APlayerController*>,
                      "A ReplicatedIf function is `bool Name(const APlayerController* Viewer) const`");
        Spec.Rule = [](const UObject& Object, const APlayerController* Viewer) -> bool
        { return (static_cast<const Owner&>(Object).*Function)(Viewer); };
        return *this;
    }

private:
    FPropertySpec& Spec;
};

template <class Owner>
class TFunctionBuilder
{
public:
    explicit TFunctionBuilder(FFunctionSpec& InSpec) : Spec(InSpec) {}

    template <auto Function>
    TFunctionBuilder& Validate()
    {
        using FSignature = TSignature<decltype(Function)>;
        static_assert(std::is_same_v<typename FSignature::FResult, bool>, "A _Validate function returns bool");
        Spec.Validate = &FSignature::template Invoke<Owner, Function>;
        return *this;
    }

    /// The name comes as the type of a lambda, because an FInvoker can hold nothing.
    template <class GetName>
    TFunctionBuilder& Stateful(GetName /*Name*/)
    {
        Spec.InvokeWithoutState = Spec.Invoke;
        Spec.Invoke = +[](UObject* Object, void* const* Arguments, void* Result)
        {
            static const UFunction* const Function = Owner::StaticClass()->FindFunction(GetName()());
            InvokeInState(static_cast<Owner&>(*Object), *Function, Arguments, Result);
        };
        return *this;
    }

private:
    FFunctionSpec& Spec;
};

template <class Owner>
class TStructBuilder
{
public:
    template <auto Member>
    auto Property(FPropertySpec Spec)
    {
        using FValueType = std::remove_reference_t<decltype(std::declval<Owner&>().*Member)>;
        return TPropertyBuilder<Owner, FValueType>(
            Properties.emplace_back(DescribeMember<Owner, Member>(std::move(Spec))));
    }

    template <class Getter, class Setter>
    auto Bit(FPropertySpec Spec, Getter /*Get*/, Setter /*Set*/)
    {
        Spec.Type = &TypeOf<bool>();
        Spec.Accessor.GetBit = [](const void* Pointer) -> bool { return Getter()(*CastOwner<Owner>(Pointer)); };
        Spec.Accessor.SetBit = [](void* Pointer, bool bValue) { Setter()(*CastOwner<Owner>(Pointer), bValue); };
        return TPropertyBuilder<Owner, bool>(Properties.emplace_back(std::move(Spec)));
    }

    std::vector<FPropertySpec> Properties;
};

template <class Owner>
class TClassBuilder : public TStructBuilder<Owner>
{
public:
    /// An interface's U class describes the functions of its I class.
    template <auto Pointer, class Declarer = Owner>
    auto Function(FFunctionSpec Spec)
    {
        using FSignature = TSignature<decltype(Pointer)>;
        if constexpr (FSignature::bReflectable) // Or else a static_assert has said so, once.
        {
            FSignature::Describe(Spec);
            Spec.bStatic = !std::is_member_function_pointer_v<decltype(Pointer)>;
            Spec.Invoke = &FSignature::template Invoke<Declarer, Pointer>;
        }
        return TFunctionBuilder<Owner>(Functions.emplace_back(std::move(Spec)));
    }

    /// `Pointer` is the event, whose generated body goes to a Blueprint or else to `Native`.
    template <auto Pointer, auto Native = nullptr>
    void Event(FFunctionSpec Spec)
    {
        if constexpr (!std::is_null_pointer_v<decltype(Native)> && IsReflectableFunction<decltype(Pointer)>)
        {
            Spec.InvokeWithoutScript = &TSignature<decltype(Pointer)>::template Invoke<Owner, Native>;
        }
        Function<Pointer>(std::move(Spec));
    }

    auto State(FStateSpec Spec) { return TStateBuilder<Owner>(States.emplace_back(std::move(Spec))); }

    template <class Base>
    void OtherBase()
    {
        if constexpr (requires { typename Base::UClassType; })
        {
            static_assert(std::is_convertible_v<Owner*, Base*>, "An interface must be a public base, and only once");
            Interfaces.push_back(Base::UClassType::StaticClass());
        }
    }

    std::vector<FFunctionSpec> Functions;
    std::vector<FStateSpec> States;
    std::vector<const UClass*> Interfaces;
};

template <class Reflected, class Interface>
inline constexpr bool IsInterfacePair = std::is_same_v<typename Reflected::Super, UInterface> || requires {
    requires std::derived_from<Interface, typename Reflected::Super::IClassType>;
};

/// An override changes the type of the pointer, or hides it if it is private.
template <class T>
concept CInheritsRelevancy = requires {
    { &T::IsNetRelevantFor } -> std::same_as<bool (AActor::*)(const AActor*, const AActor*, const FVector&) const>;
};

template <class T>
UClass* DefineClass(FClassSpec Spec, void (*Describe)(TClassBuilder<T>&))
{
    static_assert(CReflectedClass<typename T::Super>, "The first base of a UCLASS must be a UCLASS");
    TClassBuilder<T> Builder;
    Describe(Builder);
    Spec.Super = T::Super::StaticClass();
    Spec.Size = sizeof(T);
    Spec.Alignment = alignof(T);
    DescribeConstruction<T>(Spec);
    Spec.bOverridesRelevancy = IsActorClass<T> && !CInheritsRelevancy<T>;
    Spec.Properties = std::move(Builder.Properties);
    Spec.Functions = std::move(Builder.Functions);
    Spec.States = std::move(Builder.States);
    Spec.Interfaces = std::move(Builder.Interfaces);
    return KeepClass(std::move(Spec));
}

template <class T>
UScriptStruct* DefineStruct(const char* Name, void (*Describe)(TStructBuilder<T>&))
{
    static UScriptStruct* const Struct = [&]
    {
        TStructBuilder<T> Builder;
        if constexpr (requires { typename T::Super; })
        {
            const T Sample{};
            const typename T::Super& Base = Sample;
            for (const FProperty& Inherited : TypeOf<typename T::Super>().Struct->GetProperties())
            {
                Builder.Properties.emplace_back(Inherited.GetSpec()).Accessor.Offset +=
                    reinterpret_cast<const char*>(&Base) - reinterpret_cast<const char*>(&Sample);
            }
        }
        Describe(Builder);
        return KeepStruct(Name, std::move(Builder.Properties));
    }();
    return Struct;
}

/// The body of a BlueprintImplementableEvent or BlueprintNativeEvent.
template <class Result, class... Arguments>
Result CallEvent(const UObject& Object, const UFunction& Function, const Arguments&... Values)
{
    const FFunctionSpec& Spec = Function.GetSpec();
    return CallPacked<Result>(
        [&](void* const* Pointers, void* OutResult)
        { InvokeEvent(const_cast<UObject&>(Object), Spec.Name, Spec.InvokeWithoutScript, Pointers, OutResult); },
        Values...);
}

/// The body of an RPC. `Owner` is an actor or a component, which knows where the call should go.
template <class Owner, class... Arguments>
void CallRemote(const Owner& Object, const UFunction& Function, const Arguments&... Values)
{
    void* const Pointers[] = {const_cast<void*>(static_cast<const void*>(&Values))..., nullptr};
    RouteCall(const_cast<Owner&>(Object), Function, Pointers);
}
}
