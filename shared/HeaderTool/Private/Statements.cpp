#include "Statements.h"

#include "GeneratedNames.h"
#include "Text.h"

namespace Troupe::HeaderTool
{
namespace
{
constexpr std::string_view Internal = "::Troupe::Internal::";

std::string Assert(std::string_view Trait, std::string_view Type, std::initializer_list<std::string_view> Message)
{
    return Concat({"static_assert(", Internal, Trait, "<", Type, ">, ", Quote(Concat(Message)), "); "});
}

std::string Deny(std::string_view Trait, std::string_view Type, std::initializer_list<std::string_view> Message)
{
    return Concat({"static_assert(!", Internal, Trait, "<", Type, ">, ", Quote(Concat(Message)), "); "});
}

/// A designated initialiser, or nothing for a default.
std::string Field(std::string_view Name, std::string_view Value)
{
    return Value.empty() ? "" : Concat({", .", Name, " = ", Value});
}

std::string Braced(std::string_view List)
{
    return List.empty() ? "" : Concat({"{", List, "}"});
}

/// The argument that describes a class or a member. `Middle` holds the fields between the flags and the metadata.
std::string Spec(const FMarked& Marked, std::string_view FlagType, std::string_view Middle = "")
{
    std::string Flags;
    for (const std::string& Flag : Marked.Specifiers.Flags)
    {
        AppendItem(Flags, " | ", Concat({"::", FlagType, "::", Flag}));
    }
    std::string Metadata;
    for (const auto& [Key, Value] : Marked.Specifiers.Metadata)
    {
        AppendItem(Metadata, ", ", Concat({"{", Quote(Key), ", ", Quote(Value), "}"}));
    }
    return Concat(
        {"{.Name = ", Quote(Marked.Name), Field("Flags", Flags), Middle, Field("Metadata", Braced(Metadata)), "}"});
}

/// `.Notify<&AChest::OnRep_Gold>()`, or nothing if no function is named.
std::string Chain(std::string_view Method, const FType& Type, std::string_view Function)
{
    return Function.empty() ? "" : Concat({".", Method, "<&", Type.Name, "::", Function, ">()"});
}

/// Asserts that a class has a state of that name, or that it has none.
std::string AssertState(std::string_view Class, std::string_view State, bool bExpected,
                        std::initializer_list<std::string_view> Message)
{
    return Concat({"static_assert(", bExpected ? "" : "!",
                   "[]<typename TroupeClass>(TroupeClass*) { return requires { ", "TroupeClass::States::", State,
                   "; }; }(static_cast<", Class, "*>(nullptr)), ", Quote(Concat(Message)), "); "});
}

/// A member function whose body is `OpenCall`, closed with its own arguments.
std::string DefineForwarder(const FType& Type, std::string_view Name, const FSignature& Signature,
                            std::string_view Qualifiers, std::string_view OpenCall)
{
    // The user's names for the parameters could shadow members.
    std::string Parameters;
    std::string Arguments;
    for (std::size_t Index = 0; Index < Signature.Parameters.size(); ++Index)
    {
        const std::string Argument = "TroupeArg" + std::to_string(Index);
        AppendItem(Parameters, ", ", Concat({Signature.Parameters[Index].Type, " ", Argument}));
        Arguments += ", " + Argument;
    }
    return Concat({"auto ", Type.Name, "::", Name, "(", Parameters, ")", Qualifiers, " -> ", Signature.Result, " { ",
                   OpenCall, Arguments, "); }"});
}
}

std::string DefineAccessor(const FType& Type)
{
    const std::string& Name = Type.Name;
    if (Type.Kind == ETypeKind::Struct)
    {
        return Concat({"::UScriptStruct* ", Name, "::StaticStruct() { return ", Internal, "DefineStruct<", Name, ">(",
                       Quote(Name), ", &TroupeDescribe); }"});
    }
    return Concat(
        {Name[0] == 'A'
             ? Assert("IsActorClass", Name, {Name, " does not derive from AActor, so its name must start with U"})
             : Deny("IsActorClass", Name, {Name, " derives from AActor, so its name must start with A"}),
         "::UClass* ", Name, "::StaticClass() { static ::UClass* const TroupeClass = ", Internal, "DefineClass<", Name,
         ">(", Spec(Type, "EClassFlags"), ", &TroupeDescribe); return TroupeClass; } ", "static const ", Internal,
         "FClassRegistration TroupeRegister", Name, "(&", Name, "::StaticClass);"});
}

std::string DescribeOtherBases(const FType& Type)
{
    std::string Code;
    if (Type.Interface)
    {
        Code += Assert("IsInterfacePair", Concat({Type.Name, ", ", Type.Interface->Name}),
                       {Type.Name, " must derive from UInterface, or from another UINTERFACE whose I class ",
                        Type.Interface->Name, " derives from"});
    }
    for (std::size_t Index = 1; Index < Type.Bases.size(); ++Index)
    {
        const std::string& Base = Type.Bases[Index];
        Code += Deny("HasGeneratedBody", Base, {Base, " is reflected, and only the first base may be"});
        Code += Type.Kind == ETypeKind::Class ? Concat({"TroupeBuilder.OtherBase<", Base, ">(); "}) : "";
    }
    return Code;
}

std::string DescribeProperty(const FType& Type, const FProperty& Property)
{
    const FSpecifiers& Specifiers = Property.Specifiers;
    const std::string Member = Concat({Type.Name, "::", Property.Name});
    const std::string MemberType = Concat({"decltype(", Member, ")"});
    const std::string Condition = IsOneOf(Specifiers.Condition, {"", "COND_None"}) ? "" : "::" + Specifiers.Condition;
    const std::string Argument =
        Spec(Property, "EPropertyFlags", Field("Condition", Condition) + Field("Quantize", Specifiers.Quantize));

    std::string Code =
        Assert("IsPropertyType", MemberType, {"UPROPERTY ", Member, " has a type that Troupe cannot reflect"});
    if (Specifiers.bReplicated && Type.Kind == ETypeKind::Class)
    {
        Code += Assert("IsReplicableType", MemberType,
                       {"UPROPERTY ", Member, " cannot replicate: only actors and components can be pointed to"});
        Code += Assert("IsReplicableClass", Type.Name,
                       {"UPROPERTY ", Member, " cannot replicate: its class is neither an actor nor a component"});
    }
    if (Property.bBitfield)
    {
        Code += Concat({"TroupeBuilder.Bit(", Argument, ", [](const ", Type.Name,
                        "& TroupeSelf) -> bool { return TroupeSelf.", Property.Name, "; }, [](", Type.Name,
                        "& TroupeSelf, bool bTroupeValue) { TroupeSelf.", Property.Name, " = bTroupeValue; })"});
    }
    else
    {
        Code += Concat({"TroupeBuilder.Property<&", Member, ">(", Argument, ")"});
    }
    return Code + Chain("Notify", Type, Specifiers.ReplicatedUsing) + Chain("Rule", Type, Specifiers.ReplicatedIf) +
           ";";
}

std::string DescribeFunction(const FType& Type, const FFunction& Function)
{
    const FSpecifiers& Specifiers = Function.Specifiers;
    const std::string& Declarer = Type.Interface ? Type.Interface->Name : Type.Name;
    const std::string Member = Concat({Declarer, "::", Function.Name});
    const std::string Pointer = Concat({"&", Member, Specifiers.NeedsImplementation() ? "_Implementation" : ""});
    const std::string PointerType = Concat({"decltype(", Pointer, ")"});
    std::string Parameters;
    for (const FParameter& Parameter : Function.Parameters)
    {
        AppendItem(Parameters, ", ", Quote(Parameter.Name));
    }

    std::string Code;
    if (Specifiers.bRemote)
    {
        Code += Assert("IsRemoteFunction", PointerType, {"RPC ", Member, " has a parameter that Troupe cannot send"});
        Code += Assert("IsReplicableClass", Type.Name,
                       {"RPC ", Member, " cannot be sent: its class is neither an actor nor a component"});
    }
    else
    {
        Code += Assert("IsReflectableFunction", PointerType,
                       {"UFUNCTION ", Member, " takes or returns a type that Troupe cannot reflect"});
    }
    if (Specifiers.bStateful)
    {
        Code += Assert("IsActorClass", Type.Name, {Member, " cannot be Stateful: only actors have states"});
    }
    const std::string Argument = Spec(Function, "EFunctionFlags", Field("Parameters", Braced(Parameters)));
    if (Specifiers.IsEvent())
    {
        return Concat({Code, "TroupeBuilder.Event<&", Member, Specifiers.NeedsImplementation() ? ", " + Pointer : "",
                       ">(", Argument, ");"});
    }
    return Concat({Code, "TroupeBuilder.Function<", Pointer, Type.Interface ? ", " + Declarer : "", ">(", Argument, ")",
                   Chain("Validate", Type, Specifiers.bWithValidation ? Function.Name + "_Validate" : ""),
                   Specifiers.bStateful ? Concat({".Stateful([] { return ", Quote(Function.Name), "; })"}) : "", ";"});
}

std::string DefineFunction(const FType& Type, const FFunction& Function)
{
    const std::string Call =
        Function.Specifiers.bRemote
            ? "CallRemote"
            : Concat({Function.Specifiers.IsEvent() ? "CallEvent<" : "CallStateful<", Function.Result, ">"});
    return DefineForwarder(Type, Function.Name, Function, Function.Qualifiers,
                           Concat({"static const ::UFunction* const TroupeFunction = StaticClass()->FindFunction(",
                                   Quote(Function.Name), "); return ", Internal, Call, "(*this, *TroupeFunction"}));
}

std::string DescribeState(const FType& Type, const FState& State)
{
    const FSpecifiers& Specifiers = State.Specifiers;
    std::string Checks;
    std::string Fields;
    if (!Specifiers.Parent.empty())
    {
        Checks += AssertState("ThisClass", Specifiers.Parent, true,
                              {Type.Name, " has no state ", Specifiers.Parent, " to be the parent of ", State.Name});
        Fields += Field("Parent", Quote(Specifiers.Parent));
    }
    if (Specifiers.Has("Auto"))
    {
        Fields += Field("bAuto", "true");
    }
    if (Specifiers.Has("Replace"))
    {
        Checks += AssertState("Super", State.Name, true, {Type.Name, " inherits no state ", State.Name, " to replace"});
        Fields += Field("bReplace", "true");
    }
    return Concat({Checks, "[[maybe_unused]] auto TroupeState = TroupeBuilder.State({.Name = ", Quote(State.Name),
                   Fields, "});"});
}

std::string DescribeOverride(const FType& Type, const FOverride& Override)
{
    const std::string& Function = Override.Function;
    const std::string Member = Concat({Type.Name, "::", Override.Name});
    const std::string PointerType = Concat({"decltype(&", Member, ")"});
    std::string Code;
    if (Override.IsTransition())
    {
        Code = Assert("IsTransitionEvent", PointerType, {Member, " must return void, and take an FName or nothing"});
    }
    else if (Function == "Tick")
    {
        Code = Assert("IsEvent", PointerType + ", void(float)", {Member, " must return void and take a float"});
    }
    else if (Function == "Latent")
    {
        Code = Assert("IsEvent", PointerType + ", ::FLatent()", {Member, " must return FLatent and take nothing"});
    }
    else
    {
        const std::string Witness = FGeneratedNames::StatefulWitness(Function);
        Code = Concat({"static_assert(::std::is_same_v<decltype(", Witness, "()), bool>, ",
                       Quote(Concat({Member, " overrides nothing: ", Function,
                                     " is not BeginState, EndState, Tick, Latent or a UFUNCTION(Stateful)"})),
                       "); "}) +
               Assert("HasSameSignature", Concat({PointerType, ", decltype(&", Type.Name, "::", Function, ")"}),
                      {Member, " must take and return the same as ", Function});
    }
    return Concat({Code, "TroupeState.Override<&", Member, ">(", Quote(Function), ");"});
}

std::string DefineSuper(const FType& Type, const FState& State, const FOverride& Override)
{
    return DefineForwarder(Type, Override.Name + "_Super", Override, Override.bConst ? " const" : "",
                           Concat({"static const auto TroupeSlot = ", Internal, "FindStateSlot(*StaticClass(), ",
                                   Quote(Override.Function), "); return ", Internal, "CallOverridden<", Override.Result,
                                   ">(*this, States::", State.Name, ", TroupeSlot"}));
}

std::string CheckStray(const FDeclaration& Member, std::string_view State)
{
    return AssertState("Super", State, false,
                       {Member.Name, " would never be called: add USTATE(", State, ") to extend the inherited state"});
}
}
