#include "ConfigFile.h"

#include <Troupe/Internal/TomlFile.h>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <toml++/toml.h>

#include <array>
#include <charconv>

namespace Troupe
{
namespace
{
constexpr size_t MaxConfigBytes = 1 << 20;

/// A value that is not a table, or an empty one, with the keys that lead to it.
struct FLeaf
{
    std::vector<std::string> Keys;
    const toml::node* Node = nullptr;
};

void CollectLeaves(const toml::table& Table, const std::vector<std::string>& Keys, std::vector<FLeaf>& Out)
{
    for (const auto& [Key, Node] : Table)
    {
        FLeaf Leaf{Keys, &Node};
        Leaf.Keys.emplace_back(Key.str());
        if (Node.is_table() && !Node.as_table()->empty())
        {
            CollectLeaves(*Node.as_table(), Leaf.Keys, Out);
        }
        else
        {
            Out.push_back(std::move(Leaf));
        }
    }
}

std::string ToFlagText(const toml::node& Node);

std::string ToListItem(const toml::node& Node)
{
    const std::string Text = ToFlagText(Node);
    if (Node.is_string() && Text.find('"') != std::string::npos)
    {
        throw FError("text in a list cannot hold a double quote");
    }
    return Node.is_string() ? '"' + Text + '"' : Text;
}

/// The value as one would write it after a flag.
std::string ToFlagText(const toml::node& Node)
{
    const auto AppendElement = [](std::string* Out, const toml::node& Element) { *Out += ToListItem(Element); };
    const auto AppendMember = [](std::string* Out, const auto& Member)
    { *Out += std::string(Member.first.str()) + '=' + ToListItem(Member.second); };
    std::array<char, 400> Digits{};
    switch (Node.type())
    {
    case toml::node_type::string: return Node.as_string()->get();
    case toml::node_type::boolean: return Node.as_boolean()->get() ? "true" : "false";
    case toml::node_type::integer: return std::to_string(Node.as_integer()->get());
    case toml::node_type::floating_point:
        return {
            Digits.data(),
            std::to_chars(Digits.begin(), Digits.end(), Node.as_floating_point()->get(), std::chars_format::fixed).ptr};
    case toml::node_type::array: return '(' + absl::StrJoin(*Node.as_array(), ",", AppendElement) + ')';
    case toml::node_type::table: return '(' + absl::StrJoin(*Node.as_table(), ",", AppendMember) + ')';
    default: throw FError("a date or a time has to be in quotes");
    }
}

std::vector<std::string> GetAssignments(const FLeaf& Leaf)
{
    if (Leaf.Node->is_table())
    {
        return {};
    }
    if (Leaf.Keys.size() > 1)
    {
        return {absl::StrJoin(Leaf.Keys.begin() + 1, Leaf.Keys.end(), ".") + '=' + ToFlagText(*Leaf.Node)};
    }
    throw FError("this is a table: write [" + Leaf.Keys.front() + "], and below it Class.Property = VALUE");
}

std::vector<std::string> GetValues(const FLeaf& Leaf, ESettingKind Kind)
{
    if (Kind == ESettingKind::Assignments)
    {
        return GetAssignments(Leaf);
    }
    // Quotes never hurt, but `admin-token = false` must not make "false" the token.
    const toml::node& Node = *Leaf.Node;
    if (!Node.is_string() && !(Kind == ESettingKind::Number ? Node.is_number() : Kind == ESettingKind::Switch))
    {
        throw FError(Kind == ESettingKind::Number ? "the value has to be a number"
                                                  : "the value has to be text in quotes");
    }
    return {ToFlagText(Node)};
}

void Give(const FLeaf& Leaf, const std::string& Place, FSettingList& Settings)
{
    const std::string Key = absl::StrJoin(Leaf.Keys, ".");
    FSetting* Setting = Settings.Find(Leaf.Keys.front());
    if (Leaf.Keys.size() > 1 && Settings.Find(Leaf.Keys.back()) != nullptr &&
        (Setting == nullptr || Leaf.Keys.size() == 2))
    {
        throw FUsageError(absl::StrCat(Place, "unknown key '", Key, "'; the nearest is '", Leaf.Keys.back(),
                                       "', which goes above the first [table]"));
    }
    if (Setting == nullptr || (Leaf.Keys.size() > 1 && Setting->Kind != ESettingKind::Assignments))
    {
        throw FUsageError(
            absl::StrCat(Place, "unknown key '", Key, "'; the nearest is '", Settings.FindNearestKey(Key), "'"));
    }
    if (!Setting->bAllowedInFile)
    {
        throw FUsageError(absl::StrCat(Place, "'", Key, "' cannot be set in a file"));
    }
    try
    {
        for (std::string& Text : GetValues(Leaf, Setting->Kind))
        {
            Setting->Give(ESettingSource::File, Place + Setting->Key, std::move(Text));
        }
    }
    catch (const FError& Error)
    {
        throw FUsageError(Place + Key + ": " + Error.what());
    }
}

std::string ReadText(const std::string& Path)
{
    std::string Text = ReadFileStart(Path, MaxConfigBytes + 1);
    if (Text.size() > MaxConfigBytes)
    {
        throw FUsageError(Path + " is over 1 MiB, which is too much for settings");
    }
    return Text;
}

toml::table Parse(const std::string& Path, const std::string& Text)
{
    if (const std::optional<size_t> Line = FindLineOfTooManyDots(Text))
    {
        throw FUsageError(absl::StrCat(Path, ":", *Line, ": ", TooManyDots));
    }
    try
    {
        return toml::parse(Text);
    }
    catch (const toml::parse_error& Error)
    {
        throw FUsageError(absl::StrCat(Path, ":", Error.source().begin.line,
                                       ": this is not TOML in UTF-8: ", std::string(Error.description())));
    }
}
}

void ReadConfigFile(const std::string& Path, FSettingList& Settings)
{
    const toml::table Root = Parse(Path, ReadText(Path));
    std::vector<FLeaf> Leaves;
    CollectLeaves(Root, {}, Leaves);
    std::ranges::sort(Leaves, std::less(), [](const FLeaf& Leaf) { return Leaf.Node->source().begin; });
    for (const FLeaf& Leaf : Leaves)
    {
        Give(Leaf, absl::StrCat(Path, ":", Leaf.Node->source().begin.line, ": "), Settings);
    }
}
}
