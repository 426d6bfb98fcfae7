#include "ValueStore.h"

namespace Troupe::C
{
namespace
{
/// What a node of a set or a list takes, besides its contents.
constexpr size_t NodeBytes = 80;
}

TroupeValue FValueStore::AddValue(const FDynamicValues& Values, const FNetType& Type, FNetValues Fields)
{
    if (Type.Kind == ETypeKind::Struct && Type.Name != "FText")
    {
        return AddStruct(Values, Type, Fields);
    }
    if (Internal::IsContainer(Type.Kind))
    {
        return AddContainer(Values, Type, Fields[0].GetItems());
    }
    if (Type.Kind == ETypeKind::Object)
    {
        return AddReference(Values, Type, Fields);
    }
    return AddScalar(Values.ToValue(Type, Fields), Type, Fields.empty() ? 0 : Fields[0].GetBits());
}

TroupeValue FValueStore::AddStruct(const FDynamicValues& Values, const FNetType& Type, FNetValues Fields)
{
    std::vector<TroupeValue> Members;
    Members.reserve(Type.Members.size());
    for (const FNetMember& Member : Type.Members)
    {
        Members.push_back(AddName(AddValue(Values, *Member.Type, Fields.subspan(Member.FirstField)), Member.Name));
    }
    return AddItems(TROUPE_VALUE_STRUCT, std::move(Members));
}

TroupeValue FValueStore::AddContainer(const FDynamicValues& Values, const FNetType& Type, FNetValues Items)
{
    const size_t Stride = Type.Element->Fields.size();
    std::vector<TroupeValue> Elements;
    Elements.reserve(Items.size() / Stride);
    for (; !Items.empty(); Items = Items.subspan(Stride))
    {
        Elements.push_back(AddValue(Values, *Type.Element, Items));
    }
    return AddItems(Type.Kind == ETypeKind::Map ? TROUPE_VALUE_MAP : TROUPE_VALUE_ARRAY, std::move(Elements));
}

/// An id is weak anyway, so it is given even if its actor has not arrived. Nothing then has to tell of filling it in.
TroupeValue FValueStore::AddReference(const FDynamicValues& Values, const FNetType& Type, FNetValues Fields)
{
    if (Fields[0].IsZero())
    {
        return NullValue;
    }
    const FValue Component = Type.bComponent ? Values.ToValue(Type, Fields) : FValue();
    TroupeValue Value = Component.IsNull() ? NullValue : AddText(Component["component"].AsString());
    Value.kind = Type.bComponent ? TROUPE_VALUE_COMPONENT : TROUPE_VALUE_ACTOR;
    Value.actor = Fields[0].GetBits();
    return Value;
}

TroupeValue FValueStore::AddScalar(const FValue& Plain, const FNetType& Type, uint64 Bits)
{
    TroupeValue Value = Plain.GetKind() == FValue::EKind::String ? AddText(Plain.AsString()) : NullValue;
    if (Type.Kind == ETypeKind::Bool || Internal::IsInteger(Type.Kind))
    {
        Value.integer = static_cast<int64>(Bits);
        Value.kind = !Type.Enumerators.empty()        ? TROUPE_VALUE_ENUM
                     : Type.Kind == ETypeKind::Bool   ? TROUPE_VALUE_BOOL
                     : Type.Kind == ETypeKind::UInt64 ? TROUPE_VALUE_UINT
                                                      : TROUPE_VALUE_INT;
    }
    else if (Plain.GetKind() == FValue::EKind::Float)
    {
        Value.kind = TROUPE_VALUE_REAL;
        Value.real = Plain.AsDouble();
    }
    return Value;
}

TroupeValue FValueStore::AddText(std::string_view Text)
{
    return {.kind = TROUPE_VALUE_TEXT, .count = static_cast<uint32>(Text.size()), .name = "", .text = Keep(Text)};
}

TroupeValue FValueStore::AddItems(TroupeValueKind Kind, std::vector<TroupeValue> Items)
{
    TroupeValue Value{.kind = Kind, .count = static_cast<uint32>(Items.size()), .name = "", .text = ""};
    if (!Items.empty())
    {
        Bytes += NodeBytes + Items.capacity() * sizeof(TroupeValue);
        Value.items = Lists.emplace_front(std::move(Items)).data();
    }
    return Value;
}

TroupeValue FValueStore::AddName(TroupeValue Value, std::string_view Name)
{
    Value.name = Keep(Name);
    return Value;
}

const char* FValueStore::Keep(std::string_view Text)
{
    if (Text.empty())
    {
        return "";
    }
    auto Kept = Texts.lower_bound(Text);
    if (Kept == Texts.end() || *Kept != Text)
    {
        Kept = Texts.emplace_hint(Kept, Text);
        Bytes += NodeBytes + Text.size();
    }
    return Kept->c_str();
}
}
