#include "Conversions.h"

#include <algorithm>
#include <cmath>

namespace Troupe
{
namespace
{
using FEnumEntry = UEnum::FEntries::value_type;

[[noreturn]] void ThrowMisfit(const FValue& Number, ETypeKind Kind)
{
    throw FError(Number.ToJson() + " does not fit " + Internal::GetKindName(Kind));
}

/// A value goes by its name, so that an enum may be reordered. One without a name, such as a sum of flags, stays.
FValue ConvertEnumerator(const FValue& Number, const FSavedType& Saved, const UEnum& Enum, const FRedirects& Redirects)
{
    const auto FindNow = [&](const std::string& Name)
    {
        return std::ranges::find(Enum.GetEntries(), FString(Name),
                                 [](const FEnumEntry& Each) { return FString(Each.first); });
    };
    std::optional<std::string> Lost;
    for (const auto& [Name, SavedValue] : Saved.Enumerators)
    {
        if (Number != SavedValue)
        {
            continue;
        }
        auto Now = FindNow(Name);
        Now = Now != Enum.GetEntries().end() ? Now : FindNow(Redirects.Follow(*Enum.GetName(), Name).value_or(Name));
        if (Now != Enum.GetEntries().end())
        {
            return Now->second;
        }
        Lost = Name;
    }
    if (Lost)
    {
        throw FError(*(Enum.GetName() + " no longer has " + *Lost));
    }
    return Number;
}

template <class T>
void StoreReal(const FValue& Number, ETypeKind Kind, void* Value)
{
    const auto Real = static_cast<T>(Number.AsDouble());
    const bool bWhole = Number.GetKind() == FValue::EKind::Integer;
    if (bWhole ? Number != Real : std::isinf(Real) != std::isinf(Number.AsDouble()))
    {
        ThrowMisfit(Number, Kind);
    }
    *static_cast<T*>(Value) = Real;
}
}

void ConvertNumber(FPackReader& Reader, const FSavedType& Saved, const Internal::FType& Type, void* Value,
                   const FRedirects& Redirects)
{
    if (Saved.Kind == Type.Kind && Saved.Kind != ETypeKind::Bool && Saved.Enumerators.empty())
    {
        std::memcpy(Value, Reader.Take(Type.Size).data(), Type.Size);
        return;
    }
    FValue Number = Reader.ReadNumber(Saved.Kind);
    Number = Saved.Kind == ETypeKind::Bool ? FValue(Number.AsBool() ? 1 : 0) : Number;
    if (const UEnum* Enum = Type.GetEnum())
    {
        Number = ConvertEnumerator(Number, Saved, *Enum, Redirects);
    }
    switch (Type.Kind)
    {
    case ETypeKind::Float: return StoreReal<float>(Number, Type.Kind, Value);
    case ETypeKind::Double: return StoreReal<double>(Number, Type.Kind, Value);
    case ETypeKind::Bool:
        if (Number != 0 && Number != 1)
        {
            ThrowMisfit(Number, Type.Kind);
        }
        *static_cast<bool*>(Value) = Number == 1;
        return;
    default:
        const uint64 Bits = Internal::IsSigned(Type.Kind) ? static_cast<uint64>(Number.AsInt64()) : Number.AsUInt64();
        if (!Internal::FitsInteger(Type.Kind, Bits))
        {
            ThrowMisfit(Number, Type.Kind);
        }
        Internal::StoreInteger(Type.Kind, Value, Bits);
    }
}
}
