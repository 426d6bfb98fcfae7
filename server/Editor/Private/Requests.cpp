#include <Troupe/Editor/Requests.h>

#include <absl/strings/str_join.h>

#include <algorithm>

namespace Troupe::Editor
{
namespace
{
[[noreturn]] void RefuseMember(std::string_view Name, const std::string& Wanted)
{
    throw FError(std::string(Name) + " has to be " + Wanted);
}

const FValue& RequireKind(const FValue* Value, FValue::EKind Kind, std::string_view Name, const std::string& Wanted)
{
    if (Value == nullptr || Value->GetKind() != Kind)
    {
        RefuseMember(Name, Wanted);
    }
    return *Value;
}
}

FMembers::FMembers(const FValue& Body, std::initializer_list<std::string_view> Known)
    : Object(RequireKind(&Body, FValue::EKind::Object, "the body", "an object"))
{
    for (const auto& Member : Object.AsObject())
    {
        if (std::ranges::count(Known, Member.first) == 0)
        {
            throw FError("unknown member '" + Member.first + "'; the body may have " +
                         absl::StrJoin(Known, ", ", [](std::string* Out, std::string_view Name) { *Out += Name; }));
        }
    }
}

std::string FMembers::GetText(std::string_view Name, const std::optional<std::string>& Default) const
{
    return Find(Name) == nullptr && Default ? *Default
                                            : RequireKind(Find(Name), FValue::EKind::String, Name, "text").AsString();
}

bool FMembers::GetBool(std::string_view Name, std::optional<bool> Default) const
{
    return Find(Name) == nullptr && Default.has_value()
               ? *Default
               : RequireKind(Find(Name), FValue::EKind::Bool, Name, "true or false").AsBool();
}

int64 FMembers::GetInteger(std::string_view Name, int64 Min, int64 Max, int64 Default) const
{
    const FValue* Value = Find(Name);
    if (Value != nullptr &&
        (Value->GetKind() != FValue::EKind::Integer || Value->AsDouble() < static_cast<double>(Min) ||
         Value->AsDouble() > static_cast<double>(Max)))
    {
        RefuseMember(Name, "a whole number from " + std::to_string(Min) + " to " + std::to_string(Max));
    }
    return Value != nullptr ? Value->AsInt64() : Default;
}

const FValue::FObject& FMembers::GetObject(std::string_view Name) const
{
    static const FValue::FObject Empty;
    return Find(Name) == nullptr ? Empty : RequireKind(Find(Name), FValue::EKind::Object, Name, "an object").AsObject();
}
}
