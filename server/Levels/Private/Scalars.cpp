#include "Scalars.h"

#include <absl/strings/numbers.h>

#include <cmath>
#include <limits>

namespace Troupe
{
namespace
{
using Internal::ETypeKind;
using Internal::FType;

[[noreturn]] void ComplainOfRange(const FType& Type, const toml::node& Node, const std::string& What)
{
    Complain(Node, What + " does not fit its type, " + GetKindName(Type.Kind));
}

FLevel::FSetter SetInteger(const FType& Type, uint64 Bits)
{
    return [Kind = Type.Kind, Bits](void* Value, FLevel::FActors /*Actors*/) { StoreInteger(Kind, Value, Bits); };
}

FLevel::FSetter ReadEnumerator(const FType& Type, std::string_view Name, const toml::node& Place,
                               const std::string& What)
{
    std::vector<std::string> Names;
    for (const auto& [Known, Number] : Type.GetEnum()->GetEntries())
    {
        if (FString(Known) == FString(Name))
        {
            return SetInteger(Type, static_cast<uint64>(Number));
        }
        Names.push_back(Known);
    }
    Complain(Place, What + ": " + DescribeUnknown(*Type.GetEnum()->GetName(), Name, Names));
}

FLevel::FSetter ReadWholeNumber(const FType& Type, int64 Number, const toml::node& Place, const std::string& What)
{
    if ((Number < 0 && !IsSigned(Type.Kind)) || !FitsInteger(Type.Kind, static_cast<uint64>(Number)))
    {
        ComplainOfRange(Type, Place, What);
    }
    return SetInteger(Type, static_cast<uint64>(Number));
}

FLevel::FSetter ReadDigits(const FType& Type, std::string_view Text, const toml::node& Place, const std::string& What)
{
    if (uint64 Bits = 0; Type.Kind == ETypeKind::UInt64 && absl::SimpleAtoi(std::string(Text), &Bits))
    {
        return SetInteger(Type, Bits);
    }
    int64 Number = 0;
    if (!absl::SimpleAtoi(std::string(Text), &Number))
    {
        Complain(Place, What + " has to be a whole number");
    }
    return ReadWholeNumber(Type, Number, Place, What);
}

FLevel::FSetter ReadInteger(const FType& Type, const toml::node& Node, const std::string& What)
{
    if (Type.GetEnum() != nullptr)
    {
        return ReadEnumerator(Type, GetText(Node, What), Node, What);
    }
    // TOML's integers end at 2^63.
    if (Type.Kind == ETypeKind::UInt64 && Node.is_string())
    {
        return ReadDigits(Type, Node.as_string()->get(), Node, What);
    }
    if (!Node.is_integer())
    {
        Complain(Node, What + " has to be a whole number");
    }
    return ReadWholeNumber(Type, Node.as_integer()->get(), Node, What);
}

/// NaN if it is no number.
double ToReal(const toml::node& Node)
{
    return Node.is_integer() ? static_cast<double>(Node.as_integer()->get())
                             : Node.value_exact<double>().value_or(std::numeric_limits<double>::quiet_NaN());
}

FLevel::FSetter ReadReal(const FType& Type, const toml::node& Node, const std::string& What)
{
    const double Number = ToReal(Node);
    if (std::isnan(Number))
    {
        Complain(Node, What + " has to be a number");
    }
    if (Type.Kind == ETypeKind::Double)
    {
        return SetTo(Number);
    }
    if (std::isfinite(Number) && std::abs(Number) > std::numeric_limits<float>::max())
    {
        ComplainOfRange(Type, Node, What);
    }
    return SetTo(static_cast<float>(Number));
}
}

FLevel::FSetter ReadScalar(const FType& Type, const toml::node& Node, const std::string& What)
{
    if (Type.Kind == ETypeKind::Bool && !Node.is_boolean())
    {
        Complain(Node, What + " has to be true or false");
    }
    switch (Type.Kind)
    {
    case ETypeKind::Bool: return SetTo(Node.as_boolean()->get());
    case ETypeKind::Float:
    case ETypeKind::Double: return ReadReal(Type, Node, What);
    case ETypeKind::String: return SetTo(FString(GetText(Node, What)));
    case ETypeKind::Name: return SetTo(FName(GetText(Node, What)));
    default: return ReadInteger(Type, Node, What);
    }
}

FLevel::FSetter ReadScalarKey(const FType& Type, std::string_view Key, const toml::node& Place, const std::string& What)
{
    if (IsInteger(Type.Kind))
    {
        return Type.GetEnum() != nullptr ? ReadEnumerator(Type, Key, Place, What) : ReadDigits(Type, Key, Place, What);
    }
    return Type.Kind == ETypeKind::Name ? SetTo(FName(Key)) : SetTo(FString(Key));
}

FLevel::FSetter ReadJsonScalar(const FType& Type, const toml::node& Node, const std::string& What)
{
    const std::string_view Text = Node.value_exact<std::string_view>().value_or("");
    if (Type.Kind == ETypeKind::Int64 && Node.is_string())
    {
        return ReadScalarKey(Type, Text, Node, What);
    }
    if ((Type.Kind == ETypeKind::Float || Type.Kind == ETypeKind::Double) &&
        (Text == "Infinity" || Text == "-Infinity"))
    {
        return ReadReal(Type, toml::value(Text == "Infinity" ? HUGE_VAL : -HUGE_VAL), What);
    }
    return ReadScalar(Type, Node, What);
}

bool HasClamps(const FProperty& Property)
{
    return !Property.GetMetaData("ClampMin").IsEmpty() || !Property.GetMetaData("ClampMax").IsEmpty();
}

void CheckClamps(const FProperty& Property, const toml::node& Node, const std::string& What)
{
    double Number = 0;
    Number = Node.is_string() && absl::SimpleAtod(Node.as_string()->get(), &Number) ? Number : ToReal(Node);
    const FString Min = Property.GetMetaData("ClampMin");
    const FString Max = Property.GetMetaData("ClampMax");
    double Bound = 0;
    if (absl::SimpleAtod(*Min, &Bound) && Number < Bound)
    {
        Complain(Node, What + " has to be at least " + *Min);
    }
    if (absl::SimpleAtod(*Max, &Bound) && Number > Bound)
    {
        Complain(Node, What + " has to be at most " + *Max);
    }
}
}
