#include "Arguments.h"

#include "Boundary.h"

#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe::C
{
namespace
{
class FArgumentCopier
{
public:
    explicit FArgumentCopier(const FClientSettings& Settings)
        : Limits(Settings.Values), Room(Settings.MaxSendQueueBytes)
    {
    }

    /// `Depth` counts the structs and containers around the items.
    FValue::FArray CopyItems(const TroupeValue* Items, size_t Count, int32 Depth)
    {
        if (Depth > Limits.MaxNesting)
        {
            throw FError("a value contains itself, or is nested more than " + std::to_string(Limits.MaxNesting) +
                         " deep (MaxNesting)");
        }
        Spend(Count);
        FValue::FArray Copies;
        for (size_t Index = 0; Index < Count; ++Index)
        {
            Copies.push_back(Copy(Require(Items, Depth == 0 ? "arguments" : "a value's items")[Index], Depth));
        }
        return Copies;
    }

private:
    FValue Copy(const TroupeValue& Value, int32 Depth)
    {
        switch (Value.kind)
        {
        case TROUPE_VALUE_NULL: return {};
        case TROUPE_VALUE_BOOL: return Value.integer != 0;
        case TROUPE_VALUE_INT: return Value.integer;
        case TROUPE_VALUE_UINT: return static_cast<uint64>(Value.integer);
        case TROUPE_VALUE_REAL: return Value.real;
        case TROUPE_VALUE_TEXT: return CopyText(Value);
        case TROUPE_VALUE_ENUM: return Value.text != nullptr && *Value.text != '\0' ? CopyText(Value) : Value.integer;
        case TROUPE_VALUE_ACTOR: return Value.actor != 0 ? FValue(Value.actor) : FValue();
        case TROUPE_VALUE_COMPONENT: return FValue::Object({{"actor", Value.actor}, {"component", CopyText(Value)}});
        case TROUPE_VALUE_STRUCT: return CopyStruct(Value, Depth);
        case TROUPE_VALUE_ARRAY:
        case TROUPE_VALUE_MAP:
            CheckContainerSize(Value.count, Limits);
            return FValue::Array(CopyItems(Value.items, Value.count, Depth + 1));
        default: throw FError("a value is of the unknown kind " + std::to_string(Value.kind));
        }
    }

    FValue CopyText(const TroupeValue& Value)
    {
        const size_t Size = Value.count != 0 ? Value.count : OrEmpty(Value.text).size();
        CheckStringSize(Size, Limits);
        Spend(Size);
        return Size != 0 ? std::string(Require(Value.text, "a value's text"), Size) : std::string();
    }

    FValue CopyStruct(const TroupeValue& Value, int32 Depth)
    {
        if (Value.count > MaxFields)
        {
            throw FError("a struct has more than " + std::to_string(MaxFields) + " members");
        }
        FValue::FObject Members;
        for (FValue& Member : CopyItems(Value.items, Value.count, Depth + 1))
        {
            const std::string_view Name = Require(Value.items[Members.size()].name, "the name of a struct's member");
            Members.emplace_back(Name, std::move(Member));
        }
        return FValue::Object(std::move(Members));
    }

    /// Values may share their items, so a few of them can stand for very many.
    void Spend(size_t Amount)
    {
        if (Amount > Room)
        {
            throw FError("the arguments hold more values and text than can be sent (MaxSendQueueBytes)");
        }
        Room -= Amount;
    }

    const FValueLimits& Limits;
    size_t Room;
};
}

FValue::FArray CopyArguments(const TroupeValue* Arguments, size_t Count, const FClientSettings& Settings)
{
    return FArgumentCopier(Settings).CopyItems(Arguments, Count, 0);
}
}
