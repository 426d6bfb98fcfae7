#include "Statements.h"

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

std::string CheckOtherBases(const FType& Type)
{
    std::string Code;
    for (std::size_t Index = 1; Index < Type.Bases.size(); ++Index)
    {
        const std::string& Base = Type.Bases[Index];
        Code += Deny("HasGeneratedBody", Base, {Base, " is reflected, and only the first base may be"});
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
    const std::string Member = Concat({Type.Name, "::", Function.Name});
    const std::string Pointer = Concat({"&", Member, Specifiers.bRemote ? "_Implementation" : ""});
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
    return Concat({Code, "TroupeBuilder.Function<", Pointer, ">(",
                   Spec(Function, "EFunctionFlags", Field("Parameters", Braced(Parameters))), ")",
                   Chain("Validate", Type, Specifiers.bWithValidation ? Function.Name + "_Validate" : ""), ";"});
}

std::string DefineRemoteCall(const FType& Type, const FFunction& Function)
{
    // The user's names for the parameters could shadow members.
    std::string Parameters;
    std::string Arguments;
    for (std::size_t Index = 0; Index < Function.Parameters.size(); ++Index)
    {
        const std::string Name = "TroupeArg" + std::to_string(Index);
        AppendItem(Parameters, ", ", Concat({Function.Parameters[Index].Type, " ", Name}));
        Arguments += ", " + Name;
    }
    return Concat({"void ", Type.Name, "::", Function.Name, "(", Parameters, ")", Function.Qualifiers,
                   " { static const ::UFunction* const TroupeFunction = StaticClass()->FindFunction(",
                   Quote(Function.Name), "); ", Internal, "CallRemote(*this, *TroupeFunction", Arguments, "); }"});
}
}
