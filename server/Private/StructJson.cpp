#include "StructJson.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Object/Class.h>

#include <cstdlib>

namespace Troupe
{
namespace
{
using Internal::ETypeKind;
using Internal::FType;

void* GetElementAt(const FType& Type, const void* Container, int32 Index)
{
    return static_cast<char*>(Type.GetData(const_cast<void*>(Container))) + Index * Type.GetElement().Size;
}

FValue IntegerToJson(const FType& Type, const void* Value)
{
    const uint64 Bits = LoadInteger(Type.Kind, Value);
    const FString Name = Type.GetEnum() ? Type.GetEnum()->GetNameStringByValue(static_cast<int64>(Bits)) : FString();
    return !Name.IsEmpty() ? FValue(Name) : IsSigned(Type.Kind) ? FValue(static_cast<int64>(Bits)) : FValue(Bits);
}

uint64 IntegerFromJson(const FValue& Json, const FType& Type)
{
    if (const UEnum* Enum = Type.GetEnum(); Enum != nullptr && Json.GetKind() == FValue::EKind::String)
    {
        const auto Found = std::ranges::find(Enum->GetEntries(), Json.AsString(), &UEnum::FEntries::value_type::first);
        return Found != Enum->GetEntries().end() ? Found->second : throw FError("there is no " + Json.ToJson());
    }
    const uint64 Bits = IsSigned(Type.Kind) ? static_cast<uint64>(Json.AsInt64()) : Json.AsUInt64();
    return FitsInteger(Type.Kind, Bits) ? Bits : throw FError(Json.ToJson() + " is out of range");
}

double RealFromJson(const FValue& Json)
{
    const bool bWord = Json == "NaN" || Json == "Infinity" || Json == "-Infinity";
    return bWord ? std::strtod(Json.AsString().c_str(), nullptr) : Json.AsDouble();
}

UClass* ClassFromJson(const FValue& Json, const FType& Type)
{
    UClass* Class = Json.IsNull() ? nullptr : FindClass(Json.AsString());
    return Class != nullptr && Class->IsChildOf(Type.GetClass()) ? Class : nullptr;
}

FValue MembersToJson(const UScriptStruct& Struct, const void* Value, int32 Depth)
{
    FValue::FObject Members;
    for (const FProperty& Member : Struct.GetProperties())
    {
        const auto Add = [&](const void* Part)
        { Members.emplace_back(Member.GetSpec().Name, ToMessageJson(*Member.GetSpec().Type, Part, Depth + 1)); };
        Member.IsSaved() ? Internal::ReadProperty(Member, Value, Add) : void();
    }
    return FValue::Object(std::move(Members));
}

void MembersFromJson(const FValue& Json, const UScriptStruct& Struct, void* OutValue)
{
    for (const auto& Entry : Json.AsObject())
    {
        if (const FProperty* Member = Struct.FindPropertyByName(Entry.first); Member != nullptr && Member->IsSaved())
        {
            Internal::EditProperty(*Member, OutValue,
                                   [&](void* Part) { FromMessageJson(Entry.second, *Member->GetSpec().Type, Part); });
        }
    }
}
}

FValue ToMessageJson(const FType& Type, const void* Value, int32 Depth)
{
    if (Depth >= static_cast<int32>(FValue::MaxJsonDepth))
    {
        throw FError("a message is nested more than " + std::to_string(FValue::MaxJsonDepth) + " deep");
    }
    if (IsContainer(Type.Kind))
    {
        FValue::FArray Elements;
        for (int32 Index = 0; Index < Type.Num(Value); ++Index)
        {
            Elements.push_back(ToMessageJson(Type.GetElement(), GetElementAt(Type, Value, Index), Depth + 1));
        }
        return FValue::Array(std::move(Elements));
    }
    switch (Type.Kind)
    {
    case ETypeKind::Bool: return *static_cast<const bool*>(Value);
    case ETypeKind::Float: return *static_cast<const float*>(Value);
    case ETypeKind::Double: return *static_cast<const double*>(Value);
    case ETypeKind::String: return *static_cast<const FString*>(Value);
    case ETypeKind::Name: return *static_cast<const FName*>(Value);
    case ETypeKind::Struct: return MembersToJson(*Type.Struct, Value, Depth);
    case ETypeKind::Object: return nullptr;
    case ETypeKind::Class:
    {
        const UClass* Class = *static_cast<UClass* const*>(Value);
        return Class != nullptr ? FValue(Class->GetName()) : FValue();
    }
    default: return IntegerToJson(Type, Value);
    }
}

void FromMessageJson(const FValue& Json, const FType& Type, void* OutValue)
{
    if (IsContainer(Type.Kind))
    {
        Type.Resize(OutValue, 0);
        Type.Resize(OutValue, static_cast<int32>(Json.AsArray().size()));
        for (int32 Index = 0; const FValue& Element : Json.AsArray())
        {
            FromMessageJson(Element, Type.GetElement(), GetElementAt(Type, OutValue, Index++));
        }
        return Type.Kind != ETypeKind::Array ? Type.Reindex(OutValue) : void();
    }
    switch (Type.Kind)
    {
    case ETypeKind::Bool: *static_cast<bool*>(OutValue) = Json.AsBool(); break;
    case ETypeKind::Float: *static_cast<float*>(OutValue) = static_cast<float>(RealFromJson(Json)); break;
    case ETypeKind::Double: *static_cast<double*>(OutValue) = RealFromJson(Json); break;
    case ETypeKind::String: *static_cast<FString*>(OutValue) = Json.AsString(); break;
    case ETypeKind::Name: *static_cast<FName*>(OutValue) = FName(Json.AsString()); break;
    case ETypeKind::Struct: MembersFromJson(Json, *Type.Struct, OutValue); break;
    case ETypeKind::Object: break;
    case ETypeKind::Class: *static_cast<UClass**>(OutValue) = ClassFromJson(Json, Type); break;
    default: StoreInteger(Type.Kind, OutValue, IntegerFromJson(Json, Type));
    }
}
}
