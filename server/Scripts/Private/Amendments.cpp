#include "Amendments.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <cmath>

namespace Troupe::Scripts
{
namespace
{
constexpr const char* EditorMark = " -- set in the editor";

std::string QuoteForLua(const std::string& Text)
{
    std::string Quoted = "\"";
    for (const char Symbol : Text)
    {
        absl::ascii_iscntrl(Symbol)
            ? absl::StrAppend(&Quoted, "\\", absl::Dec(Symbol, absl::kZeroPad3))
            : absl::StrAppend(&Quoted, Symbol == '"' || Symbol == '\\' ? "\\" : "", std::string(1, Symbol));
    }
    return Quoted + '"';
}

/// Lua's keywords are all in lower case.
std::string WriteKey(const std::string& Name)
{
    const bool bPlain =
        std::ranges::any_of(Name, absl::ascii_isupper) && std::ranges::all_of(Name, absl::ascii_isascii);
    return (bPlain ? Name : '[' + QuoteForLua(Name) + ']') + " = ";
}

std::string WriteLua(const FValue& Value)
{
    std::vector<std::string> Parts;
    switch (Value.GetKind())
    {
    case FValue::EKind::String: return QuoteForLua(Value.AsString());
    case FValue::EKind::Float:
        return std::isinf(Value.AsDouble()) ? (Value.AsDouble() > 0 ? "math.huge" : "-math.huge") : Value.ToJson();
    case FValue::EKind::Array: std::ranges::transform(Value.AsArray(), std::back_inserter(Parts), WriteLua); break;
    case FValue::EKind::Object:
        std::ranges::transform(Value.AsObject(), std::back_inserter(Parts),
                               [](const auto& Member) { return WriteKey(Member.first) + WriteLua(Member.second); });
        break;
    default: return Value.ToJson();
    }
    return Parts.empty() ? "{}" : "{ " + absl::StrJoin(Parts, ", ") + " }";
}

/// A new line goes last, where it has the last word, but before a `return`, after which Lua allows nothing.
void SetLine(std::vector<std::string>& Lines, const std::string& Start, const std::string& Rest)
{
    const std::string Ending = Lines.front().ends_with('\r') ? "\r" : "";
    std::erase_if(Lines, [&](const std::string& Line)
                  { return Line.starts_with(Start) && Line.ends_with(EditorMark + Ending); });
    const auto Return =
        std::ranges::find_if(Lines, [](const std::string& Line) { return Line.starts_with("return "); });
    Lines.insert(Return != Lines.end() ? Return : Lines.end() - 1, Start + Rest + EditorMark + Ending);
}
}

std::string WriteBlueprint(const std::string& Name, const UClass& Parent)
{
    const std::string& Base = Parent.GetSpec().Name;
    return absl::StrCat("---@class ", Base.substr(0, 1), Name, " : ", Base, "\nlocal ", Name, " = Blueprint(\"", Base,
                        "\")\n\n");
}

std::string AmendDefaults(const std::string& Text, const FValue& Values)
{
    std::vector<std::string> Lines =
        absl::StrSplit(Text.ends_with('\n') ? Text : Text + (Text.find('\r') != Text.npos ? "\r\n" : "\n"), '\n');
    for (const auto& [Name, Value] : Values["properties"].AsObject())
    {
        SetLine(Lines, "Defaults { " + WriteKey(Name), WriteLua(Value) + " }");
    }
    for (const auto& [Component, Members] : Values["components"].AsObject())
    {
        for (const auto& [Name, Value] : Members.AsObject())
        {
            SetLine(Lines, "Component(" + QuoteForLua(Component) + ", { " + WriteKey(Name), WriteLua(Value) + " })");
        }
    }
    return absl::StrJoin(Lines, "\n");
}
}
