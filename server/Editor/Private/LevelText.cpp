#include <Troupe/Editor/LevelDraft.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/TomlFile.h>
#include <Troupe/Levels/Level.h>

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <cmath>

// toml++ would sort the keys, and print 0.1 with seventeen digits. JSON's strings and numbers are TOML's too.

namespace Troupe::Editor
{
namespace
{
std::string FormatKey(const std::string& Key)
{
    const bool bBare =
        std::ranges::all_of(Key, [](char Letter) { return absl::ascii_isalnum(Letter) || Letter == '_'; });
    return bBare && !Key.empty() ? Key : FValue(Key).ToJson();
}

std::string FormatToml(const FValue& Value, bool bEscapeDots)
{
    const auto AppendElement = [&](std::string* Out, const FValue& Each) { *Out += FormatToml(Each, bEscapeDots); };
    const auto AppendMember = [&](std::string* Out, const auto& Each)
    { *Out += FormatKey(Each.first) + " = " + FormatToml(Each.second, bEscapeDots); };
    switch (Value.GetKind())
    {
    case FValue::EKind::Array: return '[' + absl::StrJoin(Value.AsArray(), ", ", AppendElement) + ']';
    case FValue::EKind::Object: return "{ " + absl::StrJoin(Value.AsObject(), ", ", AppendMember) + " }";
    case FValue::EKind::String:
        return bEscapeDots ? absl::StrReplaceAll(Value.ToJson(), {{".", "\\u002e"}}) : Value.ToJson();
    case FValue::EKind::Float:
        return !std::isinf(Value.AsDouble()) ? Value.ToJson() : Value.AsDouble() > 0 ? "inf" : "-inf";
    default: return Value.ToJson();
    }
}

void AddLine(std::string& Out, const std::string& Key, const FValue& Value)
{
    const std::string Text = FormatToml(Value, false);
    Out += FormatKey(Key) + " = " + (FindLineOfTooManyDots(Text) ? FormatToml(Value, true) : Text) + '\n';
}

void AddTriple(std::string& Out, const std::string& Key, const auto& Triple)
{
    const auto& [First, Second, Third] = Triple;
    AddLine(Out, Key, FValue::Array({First, Second, Third}));
}

void AddTable(std::string& Out, const std::string& Name, const FValue::FObject& Members)
{
    Out += Members.empty() ? "" : "\n[actors." + Name + "]\n";
    std::ranges::for_each(Members, [&](const auto& Member) { AddLine(Out, Member.first, Member.second); });
}

void AddPlacement(std::string& Out, const FLevelDraft::FActor& Actor)
{
    Out += "\n[[actors]]\n";
    AddLine(Out, "class", Actor.Class->GetSpec().Name);
    AddLine(Out, "name", Actor.Name);
    AddTriple(Out, "location", Actor.Location);
    if (Actor.Rotation != FRotator())
    {
        AddTriple(Out, "rotation", Actor.Rotation);
    }
    if (Actor.Scale)
    {
        AddTriple(Out, "scale", *Actor.Scale);
    }
    AddTable(Out, "properties", Actor.Properties);
    for (const auto& [Name, Properties] : Actor.Components)
    {
        AddTable(Out, "components." + FormatKey(Name), Properties);
    }
}
}

std::string FLevelDraft::ToToml() const
{
    if (Actors.size() > FLevel::MaxActors)
    {
        throw FError("a level can have at most 100,000 actors, and this has " + std::to_string(Actors.size()));
    }
    std::string Text = "format = " + std::to_string(FLevel::Format) + '\n';
    std::ranges::for_each(Actors, [&](const FActor& Actor) { AddPlacement(Text, Actor); });
    if (Text.size() > FLevel::MaxBytes)
    {
        throw FError("the level would be over 32 MiB, which is too much to load");
    }
    return Text;
}
}
