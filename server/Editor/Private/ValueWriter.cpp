#include "ValueWriter.h"

#include "Objects.h"

#include <Troupe/Internal/ShortenFloat.h>
#include <Troupe/Internal/TypeOf.h>

namespace Troupe::Editor
{
namespace
{
using Internal::ETypeKind;
using Internal::FType;

/// One value's way through its parts.
class FValueWalk
{
public:
    explicit FValueWalk(const FValueWriter& InWriter) : Writer(InWriter) {}

    FValue Write(const FType& Type, const void* Value, size_t Depth)
    {
        // A response wraps the value in a few levels of its own.
        bOverLimit |= ++Parts > Writer.MaxParts || Depth > FValue::MaxJsonDepth / 2;
        if (bOverLimit)
        {
            return {};
        }
        switch (Type.Kind)
        {
        case ETypeKind::Bool: return *static_cast<const bool*>(Value);
        case ETypeKind::Float: return ShortenFloat(*static_cast<const float*>(Value));
        case ETypeKind::Double: return *static_cast<const double*>(Value);
        case ETypeKind::String: return *static_cast<const FString*>(Value);
        case ETypeKind::Name: return *static_cast<const FName*>(Value);
        case ETypeKind::Struct: return WriteStruct(Type, Value, Depth);
        case ETypeKind::Array:
        case ETypeKind::Set:
        case ETypeKind::Map: return WriteElements(Type, Value, Depth);
        case ETypeKind::Object:
        {
            const UObject* Object = Type.GetObject(Value);
            return IsValid(Object) ? Writer.NameObject(*Object) : "None";
        }
        case ETypeKind::Class:
        {
            const UClass* Class = *static_cast<UClass* const*>(Value);
            return Class != nullptr ? Class->GetSpec().Name : "None";
        }
        default: return WriteInteger(Type, Value);
        }
    }

    bool bOverLimit = false;

private:
    FValue WriteInteger(const FType& Type, const void* Value) const
    {
        const uint64 Bits = LoadInteger(Type.Kind, Value);
        FValue Number = IsSigned(Type.Kind) ? FValue(static_cast<int64>(Bits)) : FValue(Bits);
        if (const UEnum* Enum = Type.GetEnum())
        {
            const FString Name = Enum->GetNameStringByValue(static_cast<int64>(Bits));
            return Name.IsEmpty() ? Number : FValue(Name);
        }
        // TOML's integers end at 2^63.
        const bool bQuoted =
            Writer.bQuoteLongIntegers ? Type.Size == sizeof(int64) : Type.Kind == ETypeKind::UInt64 && Bits > INT64_MAX;
        return bQuoted ? FValue(Number.ToJson()) : Number;
    }

    FValue WriteStruct(const FType& Type, const void* Value, size_t Depth)
    {
        FValue::FObject Members;
        for (const FProperty& Member : Type.Struct->GetProperties())
        {
            if (GetEditAccess(Member, true, Writer.Scope) >= Writer.MinAccess)
            {
                const Internal::FPropertySpec& Spec = Member.GetSpec();
                Internal::ReadProperty(Member, Value, [&](const void* Inner)
                                       { Members.emplace_back(Spec.Name, Write(*Spec.Type, Inner, Depth + 1)); });
            }
        }
        FValue Struct = FValue::Object(std::move(Members));
        const bool bPlainText = &Type == &Internal::TypeOf<FText>() && Struct["Namespace"] == "" && Struct["Key"] == "";
        return bPlainText ? Struct["Source"] : Struct;
    }

    FValue WriteElements(const FType& Type, const void* Container, size_t Depth)
    {
        const FType& Element = Type.GetElement();
        const auto* Data = static_cast<const char*>(Type.GetData(const_cast<void*>(Container)));
        FValue::FArray Elements;
        for (int32 Index = 0; Index < Type.Num(Container) && !bOverLimit; ++Index)
        {
            Elements.push_back(Write(Element, Data + Index * Element.Size, Depth + 1));
        }
        return FValue::Array(std::move(Elements));
    }

    const FValueWriter& Writer;
    size_t Parts = 0;
};
}

std::optional<FValue> FValueWriter::Write(const FType& Type, const void* Value) const
{
    FValueWalk Walk(*this);
    FValue Written = Walk.Write(Type, Value, 0);
    return Walk.bOverLimit ? std::nullopt : std::optional(std::move(Written));
}

std::optional<FValue> FValueWriter::Write(const FProperty& Property, const void* Owner) const
{
    std::optional<FValue> Written;
    Internal::ReadProperty(Property, Owner,
                           [&](const void* Value) { Written = Write(*Property.GetSpec().Type, Value); });
    return Written;
}

FValue GetFingerprint(const FProperty& Property, const UObject& Object, EEditAccess MinAccess)
{
    const auto NameObject = [&](const UObject& Target)
    {
        const UObject* Top = FindTop(Object);
        return FindTop(Target) == Top ? GetPathBelow(Top, Target) : GetReference(Target);
    };
    // What is too deep to compare equals nothing.
    return FValueWriter{NameObject, MinAccess}.Write(Property, &Object).value_or(NAN);
}
}
