#include "Packing.h"

#include <Troupe/Internal/ShortenFloat.h>

#include <algorithm>
#include <array>

namespace Troupe
{
void RequireSound(bool bSound)
{
    if (!bSound)
    {
        throw FError("it is damaged");
    }
}

size_t GetNumberSize(ETypeKind Kind)
{
    static constexpr std::array<size_t, 11> Sizes = {1, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8};
    return Kind <= ETypeKind::Double ? Sizes.at(static_cast<size_t>(Kind)) : 0;
}

void FPackWriter::Reserve(size_t Bytes)
{
    const size_t Size = GetSize();
    Memory.resize(std::max(Memory.size(), Bytes));
    Next = Memory.data() + Size;
    End = Memory.data() + Memory.size();
}

FBytesView FPackReader::Take(size_t Bytes)
{
    RequireSound(Bytes <= Rest.size());
    return std::exchange(Rest, Rest.subspan(Bytes)).first(Bytes);
}

uint32 FPackReader::ReadCount()
{
    const auto Count = Read<uint32>();
    RequireSound(Count <= Rest.size());
    return Count;
}

std::string_view FPackReader::ReadText()
{
    const FBytesView Text = Take(ReadCount());
    return {reinterpret_cast<const char*>(Text.data()), Text.size()};
}

FValue FPackReader::ReadNumber(ETypeKind Kind)
{
    switch (Kind)
    {
    case ETypeKind::Bool: return Read<uint8>() != 0;
    case ETypeKind::Float: return Read<float>();
    case ETypeKind::Double: return Read<double>();
    default:
        const uint64 Bits = Internal::LoadInteger(Kind, Take(GetNumberSize(Kind)).data());
        return Internal::IsSigned(Kind) ? FValue(static_cast<int64>(Bits)) : FValue(Bits);
    }
}

FReference FPackReader::ReadReference()
{
    FReference Reference{Read<ETarget>()};
    switch (Reference.Target)
    {
    case ETarget::Null: return Reference;
    case ETarget::Id: Reference.Id = Read<uint64>(); break;
    case ETarget::Default: Reference.Class = ReadText(); break;
    default: RequireSound(false);
    }
    Reference.Path.resize(ReadCount());
    std::ranges::generate(Reference.Path, [this] { return std::string(ReadText()); });
    return Reference;
}

FValue FPackReader::ReadValue(const FLayout& Layout, const FSavedType& Type, size_t Depth)
{
    RequireSound(Depth < MaxDepth);
    switch (Type.Kind)
    {
    case ETypeKind::Float: return ShortenFloat(Read<float>());
    case ETypeKind::String: return ReadText();
    case ETypeKind::Name: return FName(ReadText());
    case ETypeKind::Object: return ToValue(ReadReference());
    case ETypeKind::Class:
    {
        const std::string_view Name = ReadText();
        return Name.empty() ? FValue() : FValue(Name);
    }
    case ETypeKind::Struct:
    {
        Take(Type.Members.empty() ? 1 : 0);
        FValue::FObject Members;
        for (const FSavedMember& Member : Type.Members)
        {
            Members.emplace_back(Member.Name, ReadValue(Layout, Layout.Types[Member.Type], Depth + 1));
        }
        return FValue::Object(std::move(Members));
    }
    case ETypeKind::Array:
    case ETypeKind::Set:
    case ETypeKind::Map:
    {
        FValue::FArray Elements(ReadCount());
        std::ranges::generate(Elements, [&] { return ReadValue(Layout, Layout.Types[Type.Element], Depth + 1); });
        return FValue::Array(std::move(Elements));
    }
    default:
        FValue Number = ReadNumber(Type.Kind);
        const auto Named =
            std::ranges::find_if(Type.Enumerators, [&](const auto& Entry) { return Number == Entry.second; });
        return Named != Type.Enumerators.end() ? FValue(Named->first) : Number;
    }
}

FValue ToValue(const FNamePath& Path)
{
    return FValue::Array({Path.begin(), Path.end()});
}

FValue ToValue(const FReference& Reference)
{
    if (Reference.Target == ETarget::Null)
    {
        return {};
    }
    if (Reference.Target == ETarget::Default)
    {
        return FValue::Object({{"default_of", Reference.Class}, {"path", ToValue(Reference.Path)}});
    }
    const FValue Id = std::to_string(Reference.Id);
    return Reference.Path.empty() ? Id : FValue::Object({{"id", Id}, {"path", ToValue(Reference.Path)}});
}
}
