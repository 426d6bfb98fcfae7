#include "Describer.h"

#include "Objects.h"

#include <Troupe/Internal/TypeOf.h>

#include <absl/strings/numbers.h>

namespace Troupe::Editor
{
namespace
{
using Internal::ETypeKind;
using Internal::FType;

constexpr size_t MaxShownParts = 10'000;

/// What properties and functions have alike.
FValue::FObject DescribeMember(const std::string& Name, const Internal::FMetadata& Metadata,
                               const std::string& Declarer)
{
    FValue::FObject Rest;
    for (const auto& [Key, Text] : Metadata)
    {
        if (const FName Known(Key);
            Known != "Category" && Known != "ToolTip" && Known != "ClampMin" && Known != "ClampMax")
        {
            Rest.emplace_back(Key, Text);
        }
    }
    const std::string Category = FindMetadata(Metadata, "Category");
    return {{"name", Name},
            {"category", Category.empty() ? Declarer : Category},
            {"tooltip", FindMetadata(Metadata, "ToolTip")},
            {"meta", FValue::Object(std::move(Rest))}};
}

/// The name of the highest class that still has the member.
std::string FindDeclarer(const UClass* Class, const std::function<bool(const UClass&)>& HasIt)
{
    while (Class->GetSuperClass() != nullptr && HasIt(*Class->GetSuperClass()))
    {
        Class = Class->GetSuperClass();
    }
    return Class->GetSpec().Name;
}

const char* GetScalarKind(ETypeKind Kind)
{
    return Kind == ETypeKind::Bool                                 ? "bool"
           : IsInteger(Kind)                                       ? "integer"
           : Kind == ETypeKind::Float || Kind == ETypeKind::Double ? "float"
                                                                   : "string";
}

FValue MakeType(const char* Kind, const std::string& Name, FValue::FObject Rest = {})
{
    Rest.insert(Rest.begin(), {{"kind", Kind}, {"name", Name}});
    return FValue::Object(std::move(Rest));
}
}

std::string FindMetadata(const Internal::FMetadata& Metadata, const FName& Key)
{
    const auto Found = std::ranges::find_if(Metadata, [&](const auto& Entry) { return FName(Entry.first) == Key; });
    return Found != Metadata.end() ? Found->second : "";
}

std::vector<const UFunction*> GetCallableFunctions(const UClass& Class)
{
    std::vector<const UFunction*> Callable;
    for (const UFunction* Function : Class.GetFunctions())
    {
        if (Function->HasAnyFunctionFlags(EFunctionFlags::BlueprintCallable | EFunctionFlags::BlueprintPure) &&
            Class.FindFunction(Function->GetName()) == Function && std::ranges::count(Callable, Function) == 0)
        {
            Callable.push_back(Function);
        }
    }
    return Callable;
}

FDescriber::FDescriber(EEditScope InScope)
    : Scope(InScope),
      Writer{std::bind_front(&FDescriber::Mention, this), EEditAccess::Visible, InScope, true, MaxShownParts}
{
}

std::string FDescriber::Mention(const UObject& Object)
{
    return Names.try_emplace(GetReference(Object), GetLabel(Object)).first->first;
}

FValue FDescriber::DescribeValue(const FType& Type, const void* Value) const
{
    return Writer.Write(Type, Value).value_or(FValue());
}

void FDescriber::AddDetails(const UObject& Object, FValue::FObject& Out)
{
    AddPart(Object, Out);
    FValue::FArray Components;
    for (const UObject* Subobject : GetSubobjects(Object))
    {
        FValue::FObject Component{{"name", Subobject->GetFName()}};
        AddPart(*Subobject, Component);
        Components.push_back(FValue::Object(std::move(Component)));
    }
    Out.emplace_back("components", FValue::Array(std::move(Components)));
    Out.emplace_back("structs", FValue::Object({Structs.begin(), Structs.end()}));
    Out.emplace_back("names", GetNames());
}

void FDescriber::AddPart(const UObject& Object, FValue::FObject& Out)
{
    const UClass& Class = *Object.GetClass();
    FValue::FArray Properties;
    for (const FProperty* Property : GetShownProperties(Object, Scope))
    {
        const auto HasIt = [&](const UClass& Base)
        { return Property - Class.GetProperties().data() < std::ssize(Base.GetProperties()); };
        std::optional<FValue> Value = Writer.Write(*Property, &Object);
        const bool bEditable = Value && GetEditAccess(*Property, false, Scope) == EEditAccess::Editable;
        FValue::FObject Described = DescribeDeclaration(*Property, FindDeclarer(&Class, HasIt), bEditable);
        Described.emplace_back("value", std::move(Value).value_or(FValue()));
        Properties.push_back(FValue::Object(std::move(Described)));
    }
    FValue::FArray Functions;
    for (const UFunction* Function : GetCallableFunctions(Class))
    {
        const auto HasIt = [&](const UClass& Base) { return std::ranges::count(Base.GetFunctions(), Function) > 0; };
        Functions.push_back(DescribeFunction(*Function, FindDeclarer(&Class, HasIt)));
    }
    Out.emplace_back("class", Class.GetSpec().Name);
    Out.emplace_back("tooltip", FindMetadata(Class.GetSpec().Metadata, "ToolTip"));
    Out.emplace_back("properties", FValue::Array(std::move(Properties)));
    Out.emplace_back("functions", FValue::Array(std::move(Functions)));
}

FValue::FObject FDescriber::DescribeDeclaration(const FProperty& Property, const std::string& Declarer, bool bEditable)
{
    const Internal::FPropertySpec& Spec = Property.GetSpec();
    FValue::FObject Out = DescribeMember(Spec.Name, Spec.Metadata, Declarer);
    Out.emplace_back("editable", bEditable);
    Out.emplace_back("replicated", Property.IsSent());
    Out.emplace_back("transient", !Property.IsSaved());
    Out.emplace_back("type", DescribeType(*Spec.Type));
    for (const auto& [Name, Key] : {std::pair("min", "ClampMin"), std::pair("max", "ClampMax")})
    {
        if (double Bound = 0; absl::SimpleAtod(FindMetadata(Spec.Metadata, Key), &Bound))
        {
            Out.emplace_back(Name, Bound);
        }
    }
    return Out;
}

FValue FDescriber::DescribeFunction(const UFunction& Function, const std::string& Declarer)
{
    const Internal::FFunctionSpec& Spec = Function.GetSpec();
    FValue::FArray Parameters;
    for (size_t Index = 0; Index < Spec.ParameterTypes.size(); ++Index)
    {
        Parameters.push_back(
            FValue::Object({{"name", Spec.Parameters[Index]}, {"type", DescribeType(*Spec.ParameterTypes[Index])}}));
    }
    FValue::FObject Out = DescribeMember(Spec.Name, Spec.Metadata, Declarer);
    Out.emplace_back("pure", Function.HasAnyFunctionFlags(EFunctionFlags::BlueprintPure));
    Out.emplace_back("parameters", FValue::Array(std::move(Parameters)));
    Out.emplace_back("result", Spec.ResultType != nullptr ? DescribeType(*Spec.ResultType) : FValue());
    return FValue::Object(std::move(Out));
}

FValue FDescriber::DescribeType(const FType& Type)
{
    const std::string KindName = GetKindName(Type.Kind);
    if (const UEnum* Enum = Type.GetEnum())
    {
        FValue::FArray Values;
        std::ranges::for_each(Enum->GetEntries(), [&](const auto& Entry) { Values.emplace_back(Entry.first); });
        return MakeType("enum", *Enum->GetName(), {{"values", FValue::Array(std::move(Values))}});
    }
    if (&Type == &Internal::TypeOf<FText>())
    {
        return MakeType("string", "FText");
    }
    switch (Type.Kind)
    {
    case ETypeKind::Struct: AddStruct(*Type.Struct); return MakeType("struct", *Type.Struct->GetName());
    case ETypeKind::Array:
    case ETypeKind::Set:
    {
        const FValue Element = DescribeType(Type.GetElement());
        return MakeType(Type.Kind == ETypeKind::Set ? "set" : "array",
                        KindName + '<' + Element["name"].AsString() + '>', {{"element", Element}});
    }
    case ETypeKind::Map:
    {
        const std::span<const FProperty> Pair = Type.GetElement().Struct->GetProperties();
        const FValue Key = DescribeType(*Pair[0].GetSpec().Type);
        const FValue Value = DescribeType(*Pair[1].GetSpec().Type);
        return MakeType("map", "TMap<" + Key["name"].AsString() + ", " + Value["name"].AsString() + '>',
                        {{"key", Key}, {"value", Value}});
    }
    case ETypeKind::Object:
    case ETypeKind::Class:
    {
        const std::string& Base = Type.GetClass()->GetSpec().Name;
        return Type.Kind == ETypeKind::Object ? MakeType("object", Base + '*', {{"class", Base}})
                                              : MakeType("class", "TSubclassOf<" + Base + '>', {{"class", Base}});
    }
    default: return MakeType(GetScalarKind(Type.Kind), KindName);
    }
}

void FDescriber::AddStruct(const UScriptStruct& Struct)
{
    // Listed before its members are, since one of those may mention it.
    const auto [Entry, bNew] = Structs.try_emplace(*Struct.GetName());
    if (!bNew)
    {
        return;
    }
    FValue::FArray Members;
    for (const FProperty& Member : Struct.GetProperties())
    {
        if (const EEditAccess Access = GetEditAccess(Member, true, Scope); Access != EEditAccess::Hidden)
        {
            Members.push_back(
                FValue::Object(DescribeDeclaration(Member, Entry->first, Access == EEditAccess::Editable)));
        }
    }
    Entry->second = FValue::Array(std::move(Members));
}
}
