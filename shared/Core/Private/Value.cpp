#include <Troupe/Core/Value.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Core/Name.h>
#include <Troupe/Core/Rotator.h>
#include <Troupe/Core/Vector.h>
#include <Troupe/Internal/ContainerChecks.h>

#include "Utf8.h"

#include <algorithm>
#include <optional>

namespace Troupe
{
namespace
{
std::string Describe(const FValue& Value)
{
    switch (Value.GetKind())
    {
    case FValue::EKind::String: return "the string " + FValue(Abbreviate(Value.AsString(), 40)).ToJson();
    case FValue::EKind::Array: return "an array";
    case FValue::EKind::Object: return "an object";
    default: return Value.ToJson();
    }
}

[[noreturn]] void Refuse(const FValue& Value, const std::string& Expected)
{
    throw FError("expected " + Expected + ", found " + Describe(Value));
}

template <typename T>
const T& Require(const T* Held, const FValue& Value, const char* Expected)
{
    if (!Held)
    {
        Refuse(Value, Expected);
    }
    return *Held;
}

/// Nothing unless `Data` holds a whole number in the range of `T`.
template <typename T, typename TData>
std::optional<T> ToInteger(const TData& Data)
{
    if (const auto* Signed = std::get_if<int64>(&Data); Signed && std::in_range<T>(*Signed))
    {
        return static_cast<T>(*Signed);
    }
    if (const auto* Unsigned = std::get_if<uint64>(&Data); Unsigned && std::in_range<T>(*Unsigned))
    {
        return static_cast<T>(*Unsigned);
    }
    // The largest T rounds up to a power of two, which is itself out of range.
    constexpr auto Low = static_cast<double>(std::numeric_limits<T>::min());
    constexpr auto High = static_cast<double>(std::numeric_limits<T>::max());
    if (const auto* Real = std::get_if<double>(&Data);
        Real && *Real >= Low && *Real < High && *Real == std::trunc(*Real))
    {
        return static_cast<T>(*Real);
    }
    return std::nullopt;
}
}

FValue::FValue() = default;
FValue::FValue(const FValue& Other) = default;
FValue::FValue(FValue&& Other) noexcept = default;
FValue::~FValue() = default;

FValue& FValue::operator=(FValue Other) noexcept
{
    Data = std::move(Other.Data);
    return *this;
}

FValue::FValue(const char* Text) : FValue(std::string(Text ? Text : "")) {}

FValue::FValue(std::string Text) : Data(std::move(Text)) {}

FValue::FValue(std::string_view Text) : FValue(std::string(Text)) {}

FValue::FValue(const FString& Text) : FValue(Text.View()) {}

FValue::FValue(const FName& Name) : FValue(Name.ToString()) {}

FValue::FValue(const FVector& Vector) : Data(FObject{{"X", Vector.X}, {"Y", Vector.Y}, {"Z", Vector.Z}}) {}

FValue::FValue(const FRotator& Rotator)
    : Data(FObject{{"Pitch", Rotator.Pitch}, {"Yaw", Rotator.Yaw}, {"Roll", Rotator.Roll}})
{
}

FValue FValue::Array(FArray Elements)
{
    FValue Value;
    Value.Data = std::move(Elements);
    return Value;
}

FValue FValue::Object(FObject Members)
{
    FValue Value;
    Value.Data = std::move(Members);
    return Value;
}

FValue::EKind FValue::GetKind() const
{
    static constexpr EKind KindOfAlternative[] = {EKind::Null,  EKind::Bool,   EKind::Integer, EKind::Integer,
                                                  EKind::Float, EKind::String, EKind::Array,   EKind::Object};
    return KindOfAlternative[Data.index()];
}

bool FValue::AsBool() const
{
    return Require(std::get_if<bool>(&Data), *this, "a boolean");
}

int64 FValue::AsInt64() const
{
    if (const std::optional Number = ToInteger<int64>(Data))
    {
        return *Number;
    }
    Refuse(*this, "a signed 64-bit integer");
}

uint64 FValue::AsUInt64() const
{
    if (const std::optional Number = ToInteger<uint64>(Data))
    {
        return *Number;
    }
    Refuse(*this, "an unsigned 64-bit integer");
}

double FValue::AsDouble() const
{
    if (const auto* Signed = std::get_if<int64>(&Data))
    {
        return static_cast<double>(*Signed);
    }
    if (const auto* Unsigned = std::get_if<uint64>(&Data))
    {
        return static_cast<double>(*Unsigned);
    }
    return Require(std::get_if<double>(&Data), *this, "a number");
}

const std::string& FValue::AsString() const
{
    return Require(std::get_if<std::string>(&Data), *this, "a string");
}

const FValue::FArray& FValue::AsArray() const
{
    return Require(std::get_if<FArray>(&Data), *this, "an array");
}

const FValue::FObject& FValue::AsObject() const
{
    return Require(std::get_if<FObject>(&Data), *this, "an object");
}

const FValue* FValue::Find(std::string_view Name) const
{
    const FObject& Members = AsObject();
    const auto Found = std::ranges::find(Members, Name, &FObject::value_type::first);
    return Found == Members.end() ? nullptr : &Found->second;
}

const FValue& FValue::operator[](std::string_view Name) const
{
    if (const FValue* Member = Find(Name))
    {
        return *Member;
    }
    throw FError("the object has no member " + FValue(Name).ToJson());
}

const FValue& FValue::operator[](size_t Index) const
{
    const FArray& Elements = AsArray();
    if (Index >= Elements.size())
    {
        Internal::ThrowBadIndex(static_cast<int64>(Index), std::ssize(Elements));
    }
    return Elements[Index];
}

bool FValue::operator==(const FValue& Other) const
{
    if (GetKind() == Other.GetKind())
    {
        return Data == Other.Data;
    }
    const auto HoldSame = [&]<typename T>(const std::optional<T>& Ours)
    { return Ours && Ours == ToInteger<T>(Other.Data); };
    return HoldSame(ToInteger<int64>(Data)) || HoldSame(ToInteger<uint64>(Data));
}
}
