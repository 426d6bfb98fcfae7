#include <Troupe/Protocol/DynamicValue.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/ShortenFloat.h>
#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe
{
namespace
{
using EKind = FValue::EKind;
using FEnumerator = UEnum::FEntries::value_type;

bool IsText(const FNetType& Type)
{
    return Type.Name == "FText" && Type.Fields.size() == 3 && Type.Fields[2]->Kind == ETypeKind::String;
}

FValue ReadInLanguage(FNetValues Text, const FTranslations& Translations)
{
    const auto Part = [&](size_t Index) { return FString(Text[Index].GetText()); };
    return Translations.Translate(FText::AsLocalizable(Part(0), Part(1), Part(2))).ToString().View();
}

/// Does a map with such elements appear as an object?
bool HasPlainKey(const FNetType& Pair)
{
    const ETypeKind Kind = Pair.Members[0].Type->Kind;
    return Kind == ETypeKind::String || Kind == ETypeKind::Name || Internal::IsInteger(Kind);
}

FValue IntegerToValue(const FNetType& Type, uint64 Bits)
{
    const auto Named = std::ranges::find(Type.Enumerators, static_cast<int64>(Bits), &FEnumerator::second);
    if (Named != Type.Enumerators.end())
    {
        return Named->first;
    }
    return Internal::IsSigned(Type.Kind) ? FValue(static_cast<int64>(Bits)) : FValue(Bits);
}

uint64 IntegerFromValue(const FNetType& Type, const FValue& Value)
{
    if (Value.GetKind() == EKind::String && !Type.Enumerators.empty())
    {
        const auto Named = std::ranges::find(Type.Enumerators, Value.AsString(), &FEnumerator::first);
        if (Named == Type.Enumerators.end())
        {
            throw FError(Value.ToJson() + " is no value of " + Type.Name);
        }
        return static_cast<uint64>(Named->second);
    }
    const uint64 Bits = Internal::IsSigned(Type.Kind) ? static_cast<uint64>(Value.AsInt64()) : Value.AsUInt64();
    if (!Internal::FitsInteger(Type.Kind, Bits))
    {
        throw FError(Value.ToJson() + " does not fit " + Internal::GetKindName(Type.Kind));
    }
    return Bits;
}

FActorId ActorFromValue(const FValue& Value)
{
    return FActorId{Value.GetKind() == EKind::String ? FValue::FromJson(Value.AsString()).AsUInt64()
                                                     : Value.AsUInt64()};
}
}

FValue ToValue(FActorId Id)
{
    return std::to_string(static_cast<uint64>(Id));
}

FValue FDynamicValues::ToValue(const FNetType& Type, FNetValues Fields) const
{
    if (Type.Kind == ETypeKind::Struct && !IsText(Type))
    {
        FValue::FObject Members;
        for (const FNetMember& Member : Type.Members)
        {
            Members.emplace_back(Member.Name, ToValue(*Member.Type, Fields.subspan(Member.FirstField)));
        }
        return FValue::Object(std::move(Members));
    }
    const uint64 Bits = Fields[0].GetBits();
    switch (Type.Kind)
    {
    case ETypeKind::Bool: return Bits != 0;
    case ETypeKind::Float: return Type.Step != 0 ? FromRealBits(Type, Bits) : ShortenFloat(FromRealBits(Type, Bits));
    case ETypeKind::Double: return FromRealBits(Type, Bits);
    case ETypeKind::String: return Fields[0].GetText();
    case ETypeKind::Name: return FName(Fields[0].GetText());
    case ETypeKind::Struct: return ReadInLanguage(Fields, Translations);
    case ETypeKind::Array:
    case ETypeKind::Set:
    case ETypeKind::Map: return ContainerToValue(Type, Fields[0].GetItems());
    case ETypeKind::Object: return ReferenceToValue(Type, Fields);
    case ETypeKind::Class:
        return Manifest.GetClassByValue(Bits) != nullptr ? FValue(Manifest.GetClassByValue(Bits)->Name) : FValue();
    default: return IntegerToValue(Type, Bits);
    }
}

FValue FDynamicValues::ContainerToValue(const FNetType& Type, FNetValues Items) const
{
    const FNetType& Element = *Type.Element;
    const bool bAsObject = Type.Kind == ETypeKind::Map && HasPlainKey(Element);
    FValue::FArray Elements;
    FValue::FObject Members;
    for (; !Items.empty(); Items = Items.subspan(Element.Fields.size()))
    {
        if (bAsObject)
        {
            const FValue Key = ToValue(*Element.Members[0].Type, Items);
            Members.emplace_back(Key.GetKind() == EKind::String ? Key.AsString() : Key.ToJson(),
                                 ToValue(*Element.Members[1].Type, Items.subspan(1)));
        }
        else
        {
            Elements.push_back(ToValue(Element, Items));
        }
    }
    return bAsObject ? FValue::Object(std::move(Members)) : FValue::Array(std::move(Elements));
}

FValue FDynamicValues::ReferenceToValue(const FNetType& Type, FNetValues Fields) const
{
    const FActorId Actor{Fields[0].GetBits()};
    if (!Type.bComponent)
    {
        return Directory.HasActor(Actor) ? Troupe::ToValue(Actor) : FValue();
    }
    const std::optional<std::string> Name =
        Directory.FindComponentName(Actor, static_cast<uint32>(Fields[1].GetBits()));
    return Name ? FValue::Object({{"actor", Troupe::ToValue(Actor)}, {"component", *Name}}) : FValue();
}

void FDynamicValues::FromValue(const FNetType& Type, const FValue& Value, std::vector<FNetValue>& OutFields) const
{
    switch (Type.Kind)
    {
    case ETypeKind::Bool: OutFields.emplace_back(Value.AsBool() ? 1 : 0); break;
    case ETypeKind::Float:
    case ETypeKind::Double: OutFields.emplace_back(ToRealBits(Type, Value.AsDouble())); break;
    case ETypeKind::String: OutFields.push_back(FNetValue::FromText(Value.AsString())); break;
    case ETypeKind::Name: OutFields.push_back(FNetValue::FromText(std::string(FName(Value.AsString()).View()))); break;
    case ETypeKind::Struct: StructFromValue(Type, Value, OutFields); break;
    case ETypeKind::Array:
    case ETypeKind::Set:
    case ETypeKind::Map: OutFields.push_back(ContainerFromValue(Type, Value)); break;
    case ETypeKind::Object: ReferenceFromValue(Type, Value, OutFields); break;
    case ETypeKind::Class: OutFields.push_back(ClassFromValue(Value)); break;
    default: OutFields.emplace_back(IntegerFromValue(Type, Value)); break;
    }
}

void FDynamicValues::StructFromValue(const FNetType& Type, const FValue& Value, std::vector<FNetValue>& OutFields) const
{
    if (IsText(Type) && Value.GetKind() == EKind::String)
    {
        OutFields.insert(OutFields.end(), {FNetValue(), FNetValue(), FNetValue::FromText(Value.AsString())});
        return;
    }
    for (const auto& Given : Value.AsObject())
    {
        if (Type.FindMember(Given.first) == nullptr)
        {
            throw FError(Type.Name + " has no member " + Given.first);
        }
    }
    for (const FNetMember& Member : Type.Members)
    {
        if (const FValue* Given = Value.Find(Member.Name))
        {
            FromValue(*Member.Type, *Given, OutFields);
        }
        else
        {
            OutFields.resize(OutFields.size() + Member.Type->Fields.size());
        }
    }
}

FNetValue FDynamicValues::ContainerFromValue(const FNetType& Type, const FValue& Value) const
{
    const FNetType& Element = *Type.Element;
    std::vector<FNetValue> Items;
    if (Type.Kind == ETypeKind::Map && HasPlainKey(Element) && Value.GetKind() == EKind::Object)
    {
        const FNetType& KeyType = *Element.Members[0].Type;
        for (const auto& [Key, Entry] : Value.AsObject())
        {
            const bool bNumber = Internal::IsInteger(KeyType.Kind) && Key.find_first_of("-0123456789") == 0;
            FromValue(KeyType, bNumber ? FValue::FromJson(Key) : FValue(Key), Items);
            FromValue(*Element.Members[1].Type, Entry, Items);
        }
        return FNetValue::FromItems(std::move(Items));
    }
    for (const FValue& Entry : Value.AsArray())
    {
        FromValue(Element, Entry, Items);
    }
    return FNetValue::FromItems(std::move(Items));
}

void FDynamicValues::ReferenceFromValue(const FNetType& Type, const FValue& Value,
                                        std::vector<FNetValue>& OutFields) const
{
    if (Value.IsNull())
    {
        OutFields.resize(OutFields.size() + Type.Fields.size());
        return;
    }
    const FActorId Actor = ActorFromValue(Type.bComponent ? Value["actor"] : Value);
    OutFields.emplace_back(static_cast<uint64>(Actor));
    if (Type.bComponent)
    {
        OutFields.emplace_back(Directory.FindComponentId(Actor, Value["component"].AsString()));
    }
}

FNetValue FDynamicValues::ClassFromValue(const FValue& Value) const
{
    if (Value.IsNull())
    {
        return {};
    }
    const auto Found = std::ranges::find(Manifest.GetClasses(), Value.AsString(), &FNetClass::Name);
    if (Found == Manifest.GetClasses().end())
    {
        throw FError("the server has no class named " + Value.AsString());
    }
    return FNetValue(Found->Index + 1);
}

void FindReferences(const FNetType& Type, FNetValues Fields, std::vector<FActorId>& OutActors)
{
    for (size_t Index = 0; Type.bHasReferences && Index < Type.Fields.size(); ++Index)
    {
        const FNetType& Field = *Type.Fields[Index];
        if (Field.Kind == ETypeKind::Object && !Fields[Index].IsZero())
        {
            OutActors.push_back(FActorId{Fields[Index].GetBits()});
        }
        for (FNetValues Items = Field.bHasReferences ? Fields[Index].GetItems() : FNetValues(); !Items.empty();
             Items = Items.subspan(Field.Element->Fields.size()))
        {
            FindReferences(*Field.Element, Items, OutActors);
        }
    }
}
}
