#include "Elements.h"

#include <Troupe/Core/Error.h>

#include <bit>
#include <cstring>
#include <ranges>

namespace Troupe::Scripts
{
using Internal::ETypeKind;
using Internal::FType;
using Internal::ReadProperty;

namespace
{
/// Roughly, in bytes.
size_t MeasureValue(const FType& Type, const void* Value)
{
    size_t Bytes = Type.Size;
    if (Type.Kind == ETypeKind::String || Type.Kind == ETypeKind::Name)
    {
        Bytes += (Type.Kind == ETypeKind::String ? static_cast<const FString*>(Value)->View()
                                                 : static_cast<const FName*>(Value)->View())
                     .size();
    }
    for (const FProperty& Member : Type.Struct != nullptr ? Type.Struct->GetProperties() : std::span<const FProperty>())
    {
        ReadProperty(Member, Value, [&](const void* Part) { Bytes += MeasureValue(*Member.GetSpec().Type, Part); });
    }
    for (int32 Index = 0; IsContainer(Type.Kind) && Index < Type.Num(Value); ++Index)
    {
        Bytes += MeasureValue(Type.GetElement(), FElements(Type, const_cast<void*>(Value)).GetElement(Index));
    }
    return Bytes;
}
}

void* FElements::GetElement(int32 Index) const
{
    return static_cast<char*>(Type.GetData(Container)) + Index * Type.GetElement().Size;
}

const FType& FElements::GetPartType(size_t Part) const
{
    const FType& Element = Type.GetElement();
    return Type.Kind == ETypeKind::Map ? *Element.Struct->GetProperties()[Part].GetSpec().Type : Element;
}

void* FElements::GetPart(int32 Index, size_t Part) const
{
    void* Element = GetElement(Index);
    return Type.Kind == ETypeKind::Map ? Type.GetElement().Struct->GetProperties()[Part].ContainerPtrToValuePtr(Element)
                                       : Element;
}

int32 FElements::FindKey(const void* Key) const
{
    for (int32 Index = 0, Count = Num(); Index < Count; ++Index)
    {
        if (AreEqual(GetKeyType(), GetKey(Index), Key, true))
        {
            return Index;
        }
    }
    return INDEX_NONE;
}

int32 FElements::Add() const
{
    const int32 Count = Num();
    // At each doubling, so that filling it stays linear.
    if (std::has_single_bit(static_cast<uint32>(Count)) && MeasureValue(Type, Container) > MaxBytes)
    {
        throw FError("a script cannot add to a container of more than " + std::to_string(MaxBytes) + " bytes");
    }
    Resize(Count + 1);
    return Count;
}

void FElements::RemoveAt(int32 Index) const
{
    const int32 Last = Num() - 1;
    for (; Index < Last; ++Index)
    {
        Type.GetElement().Assign(GetElement(Index), GetElement(Index + 1));
    }
    Resize(Last);
}

bool AreEqual(const FType& Type, const void* Left, const void* Right, bool bAsKeys)
{
    if (Type.Kind == ETypeKind::Struct)
    {
        bool bEqual = true;
        for (const FProperty& Member : Type.Struct->GetProperties())
        {
            const auto Compare = [&](const void* One)
            {
                ReadProperty(Member, Right, [&](const void* Other)
                             { bEqual &= AreEqual(*Member.GetSpec().Type, One, Other, bAsKeys); });
            };
            ReadProperty(Member, Left, Compare);
        }
        return bEqual;
    }
    if (IsContainer(Type.Kind))
    {
        const FElements One(Type, const_cast<void*>(Left));
        const FElements Other(Type, const_cast<void*>(Right));
        const auto IsSame = [&](int32 Index)
        { return AreEqual(Type.GetElement(), One.GetElement(Index), Other.GetElement(Index), bAsKeys); };
        return One.Num() == Other.Num() && std::ranges::all_of(std::views::iota(0, One.Num()), IsSame);
    }
    switch (Type.Kind)
    {
    case ETypeKind::Object: return Type.GetObject(Left) == Type.GetObject(Right);
    case ETypeKind::Name: return *static_cast<const FName*>(Left) == *static_cast<const FName*>(Right);
    case ETypeKind::String:
    {
        const auto& One = *static_cast<const FString*>(Left);
        const auto& Other = *static_cast<const FString*>(Right);
        return bAsKeys ? One == Other : One.Equals(Other);
    }
    default: return std::memcmp(Left, Right, Type.Size) == 0;
    }
}

bool PointsAtSubobject(const FType& Type, const void* Value)
{
    bool bFound = false;
    if (Type.Kind == ETypeKind::Struct)
    {
        for (const FProperty& Member : Type.Struct->GetProperties())
        {
            ReadProperty(Member, Value,
                         [&](const void* Part) { bFound |= PointsAtSubobject(*Member.GetSpec().Type, Part); });
        }
    }
    else if (IsContainer(Type.Kind))
    {
        const FElements Elements(Type, const_cast<void*>(Value));
        for (int32 Index = 0; Index < Elements.Num(); ++Index)
        {
            bFound |= PointsAtSubobject(Type.GetElement(), Elements.GetElement(Index));
        }
    }
    else if (Type.Kind == ETypeKind::Object)
    {
        bFound = Type.GetObject(Value) != nullptr && Type.GetObject(Value)->GetOuter() != nullptr;
    }
    return bFound;
}
}
