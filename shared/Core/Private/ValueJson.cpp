#include <Troupe/Core/Value.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>

#include "Utf8.h"

#include <nlohmann/json.hpp>

// nlohmann reads the syntax and writes the scalars. Its own tree is bypassed: the one that keeps members in order
// takes quadratic time to fill.

namespace Troupe
{
namespace
{
using FJson = nlohmann::json;

void WriteString(std::string& Out, const std::string& Text)
{
    // nlohmann leaves DEL and the C1 controls raw. Printable spells those the way JSON does.
    Out += Printable(FJson(Text).dump(-1, ' ', false, FJson::error_handler_t::replace));
}

std::string FloatToJson(double Number)
{
    if (std::isnan(Number))
    {
        return R"("NaN")";
    }
    if (std::isinf(Number))
    {
        return Number > 0 ? R"("Infinity")" : R"("-Infinity")";
    }
    return FJson(Number).dump();
}

void Write(std::string& Out, const FValue& Value)
{
    const char* Separator = "";
    switch (Value.GetKind())
    {
    case FValue::EKind::Null: Out += "null"; break;
    case FValue::EKind::Bool: Out += Value.AsBool() ? "true" : "false"; break;
    case FValue::EKind::Integer:
        Out += Value.AsDouble() < 0 ? std::to_string(Value.AsInt64()) : std::to_string(Value.AsUInt64());
        break;
    case FValue::EKind::Float: Out += FloatToJson(Value.AsDouble()); break;
    case FValue::EKind::String: WriteString(Out, Value.AsString()); break;
    case FValue::EKind::Array:
        Out += '[';
        for (const FValue& Element : Value.AsArray())
        {
            Out += std::exchange(Separator, ",");
            Write(Out, Element);
        }
        Out += ']';
        break;
    case FValue::EKind::Object:
        Out += '{';
        for (const auto& [Name, Member] : Value.AsObject())
        {
            Out += std::exchange(Separator, ",");
            WriteString(Out, Name);
            Out += ':';
            Write(Out, Member);
        }
        Out += '}';
        break;
    }
}

[[noreturn]] void Refuse(std::string_view Reason)
{
    throw FError("invalid JSON: " + Printable(Abbreviate(Reason, 200)));
}

/// Builds a value from the parser's events.
class FValueBuilder final : public FJson::json_sax_t
{
public:
    FValue TakeResult() { return std::move(Open.front().Values.front()); }

    bool null() override { return Add({}); }
    bool boolean(bool bValue) override { return Add(bValue); }
    bool number_integer(int64 Number) override { return Add(Number); }
    bool number_unsigned(uint64 Number) override { return Add(Number); }
    bool number_float(double Number, const std::string&) override { return Add(Number); }
    bool string(std::string& Text) override { return Add(std::move(Text)); }
    bool binary(binary_t&) override { Refuse("binary data"); }
    bool start_array(size_t) override { return Descend(); }
    bool end_array() override { return Add(FValue::Array(Ascend().Values)); }
    bool start_object(size_t) override { return Descend(); }

    bool key(std::string& Name) override
    {
        Open.back().Names.push_back(std::move(Name));
        return true;
    }

    bool end_object() override
    {
        auto [Names, Values] = Ascend();
        FValue::FObject Members;
        for (size_t Index = 0; Index < Names.size(); ++Index)
        {
            Members.emplace_back(Names[Index], std::move(Values[Index]));
        }
        std::ranges::sort(Names);
        if (const auto Repeated = std::ranges::adjacent_find(Names); Repeated != Names.end())
        {
            Refuse("an object repeats the name \"" + *Repeated + '"');
        }
        return Add(FValue::Object(std::move(Members)));
    }

    bool parse_error(size_t, const std::string&, const FJson::exception& Error) override
    {
        // The message opens with the library's own error code, in brackets.
        const std::string_view Message = Error.what();
        Refuse(Message.substr(Message.find("] ") + 2));
    }

private:
    struct FLevel
    {
        std::vector<std::string> Names;
        FValue::FArray Values;
    };

    bool Add(FValue Value)
    {
        Open.back().Values.push_back(std::move(Value));
        return true;
    }

    bool Descend()
    {
        if (Open.size() > FValue::MaxJsonDepth)
        {
            Refuse("nested deeper than " + std::to_string(FValue::MaxJsonDepth) + " levels");
        }
        Open.emplace_back();
        return true;
    }

    FLevel Ascend()
    {
        FLevel Level = std::move(Open.back());
        Open.pop_back();
        return Level;
    }

    /// The document, then each array or object that has begun and not ended.
    std::vector<FLevel> Open = std::vector<FLevel>(1);
};
}

std::string FValue::ToJson() const
{
    std::string Json;
    Write(Json, *this);
    return Json;
}

FValue FValue::FromJson(std::string_view Json)
{
    // The parser would take a NUL for the end, and ignore what follows.
    if (const size_t Position = Json.find('\0'); Position != std::string_view::npos)
    {
        Refuse("a NUL at byte " + std::to_string(Position));
    }
    FValueBuilder Builder;
    FJson::sax_parse(Json, &Builder);
    return Builder.TakeResult();
}
}
