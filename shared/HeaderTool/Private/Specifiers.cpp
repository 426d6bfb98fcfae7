#include "Specifiers.h"

#include "SourceError.h"
#include "Vocabulary.h"

#include <algorithm>
#include <charconv>
#include <map>

namespace Troupe::HeaderTool
{
namespace
{
/// `Name` or `Name=Value`.
struct FEntry
{
    std::string Name;
    FTokens Value;
    int Line = 1;
};

bool IsParenthesised(FTokens Tokens)
{
    return !Tokens.empty() && Tokens[0] == "(" && Tokens.data() + Tokens[0].ToClose == &Tokens.back();
}

std::string TextOf(FTokens Value)
{
    if (!std::ranges::all_of(Value, [](const FToken& Token) { return Token.Kind == ETokenKind::String; }))
    {
        return Spell(IsParenthesised(Value) ? Inside(Value.data()) : Value);
    }
    std::string Text;
    for (const FToken& Token : Value)
    {
        Text += Unquote(Token.Text);
    }
    return Text;
}

FEntry ParseEntry(FTokens Tokens)
{
    const FToken& Name = Tokens[0];
    if (!Name.IsWord() && Name.Kind != ETokenKind::String)
    {
        Fail(Name.Line, {"expected a specifier, found '", Name.Text, "'"});
    }
    if (Tokens.size() == 1)
    {
        return {TextOf(Tokens), {}, Name.Line};
    }
    if (IsParenthesised(Tokens.subspan(1)))
    {
        return {TextOf(Tokens.first(1)), Tokens.subspan(1), Name.Line};
    }
    if (Tokens[1] != "=")
    {
        Fail(Name.Line, {"expected ',' or '=' after '", Name.Text, "'"});
    }
    const FTokens Value = Tokens.subspan(2);
    if (Value.empty())
    {
        Fail(Name.Line, {"expected a value after '", Name.Text, "='"});
    }
    // Without its comma, `Category="Loot" Replicated` would be a category, and the property would not be sent.
    const auto RunsOn = [](const FToken& Left, const FToken& Right)
    { return Right.IsWord() && (IsWordCharacter(Left.Text.back()) || Left.Kind == ETokenKind::String || Left == ")"); };
    for (const FToken* Token = Value.data(); Skip(Token) <= &Value.back(); Token = Skip(Token))
    {
        if (RunsOn(Token[Token->ToClose], *Skip(Token)))
        {
            Fail(Skip(Token)->Line,
                 {"expected ',' before '", Skip(Token)->Text, "'; a value of several words needs quotes"});
        }
    }
    return {TextOf(Tokens.first(1)), Value, Name.Line};
}

const FSpecifierRule& FindRule(const FEntry& Entry, std::string_view Marker)
{
    constexpr std::size_t LongerThanAnySpecifier = 64;
    const std::string Name = ToLower(Entry.Name.substr(0, LongerThanAnySpecifier));
    const auto Rules = SpecifiersOf(Marker);
    const auto Found = std::ranges::find(Rules, Name, [](const FSpecifierRule& Rule) { return ToLower(Rule.Name); });
    if (Found != Rules.end())
    {
        return *Found;
    }
    const auto Distance = [&](const FSpecifierRule& Rule) { return EditDistance(Name, ToLower(Rule.Name)); };
    const FSpecifierRule& Nearest = *std::ranges::min_element(Rules, {}, Distance);
    const bool bIsNear = 2 * Distance(Nearest) <= std::ssize(Nearest.Name);
    Fail(Entry.Line, {"unknown ", Marker, " specifier '", Entry.Name, "'",
                      bIsNear ? Concat({"; did you mean '", Nearest.Name, "'?"}) : ""});
}

std::string ParseName(const FEntry& Entry, std::string_view Kind)
{
    std::string Name = TextOf(Entry.Value);
    if (!IsIdentifier(Name))
    {
        Fail(Entry.Line, {Entry.Name, " needs the bare name of a ", Kind, ", not '", Name, "'"});
    }
    return Name;
}

std::string ParseCondition(const FEntry& Entry)
{
    const std::string Value = ToLower(TextOf(Entry.Value));
    std::string Choices;
    for (const std::string_view Condition : ReplicationConditions())
    {
        if (Value == ToLower(Condition) || Value == "cond_" + ToLower(Condition))
        {
            return Concat({"COND_", Condition});
        }
        AppendItem(Choices, ", ", Condition);
    }
    Fail(Entry.Line, {"unknown Condition '", TextOf(Entry.Value), "'; it is one of ", Choices});
}

/// Any constant expression will do. Only a plain number can be judged here.
std::string ParseStep(const FEntry& Entry)
{
    std::string Step = TextOf(Entry.Value);
    double Number = 1;
    const char* const Stop = std::from_chars(Step.data(), Step.data() + Step.size(), Number).ptr;
    if ((Number <= 0 && IsOneOf(Stop, {"", "f", "F"})) || Step.empty() || std::ranges::any_of(Step, IsControl))
    {
        Fail(Entry.Line, {"Quantize needs a step above zero, such as 0.01, not '", Step, "'"});
    }
    return Step;
}

class FSpecifierParser
{
public:
    explicit FSpecifierParser(const FToken* InMarker) : Marker(InMarker) {}

    FSpecifiers Run(ETypeKind Owner)
    {
        // A USTATE starts with its name.
        for (const FTokens Tokens : SplitAtCommas(Inside(Marker + 1).subspan(*Marker == "USTATE" ? 1 : 0)))
        {
            const FEntry Entry = ParseEntry(Tokens);
            const FSpecifierRule& Rule = FindRule(Entry, Marker->Text);
            Check(Entry, Rule);
            Apply(Entry, Rule);
        }
        if (const std::string Comment = CommentText(Marker->Comments);
            !Comment.empty() && !NoteKeys.contains("tooltip"))
        {
            Result.Metadata.emplace_back("ToolTip", Comment);
        }
        FinishReplication(Owner);
        FinishRemoteCall();
        Result.bStateful = Has("Stateful");
        if (Result.bStateful && Result.IsEvent())
        {
            Fail(Marker->Line,
                 {"an event cannot be Stateful: a Blueprint's states can override any Stateful function"});
        }
        return std::move(Result);
    }

private:
    bool Has(std::string_view Name) const { return Given.contains(Name); }

    void Check(const FEntry& Entry, const FSpecifierRule& Rule)
    {
        using enum ESpecifierKind;
        if (Rule.Kind == Unsupported)
        {
            Fail(Entry.Line, {"Troupe does not support ", Rule.Name, " yet"});
        }
        if ((Rule.Kind == Flag || Rule.Kind == Switch) && !Entry.Value.empty())
        {
            Fail(Entry.Line, {Rule.Name, " takes no value"});
        }
        if (Rule.Kind == Setting && Entry.Value.empty())
        {
            Fail(Entry.Line, {Rule.Name, " needs a value: ", Rule.Name, "=..."});
        }
        if (Rule.Kind == NoteList && !IsParenthesised(Entry.Value))
        {
            Fail(Entry.Line, {"meta needs a list in parentheses: meta=(Key=Value, ...)"});
        }
        for (const auto& [Name, Group] : Given)
        {
            if (Name == Rule.Name && Rule.Kind != NoteList)
            {
                Fail(Entry.Line, {Name, " is given twice"});
            }
            if (!Group.empty() && Group == Rule.Group)
            {
                Fail(Entry.Line, {Rule.Name, " contradicts ", Name});
            }
        }
        Given.emplace(Rule.Name, Rule.Group);
    }

    void Apply(const FEntry& Entry, const FSpecifierRule& Rule)
    {
        if (Rule.Kind == ESpecifierKind::Flag)
        {
            Result.Flags.emplace_back(Rule.Name);
        }
        else if (Rule.Kind == ESpecifierKind::Note)
        {
            AddNote({std::string(Rule.Name), Entry.Value, Entry.Line});
        }
        else if (Rule.Kind == ESpecifierKind::NoteList)
        {
            for (const FTokens Tokens : SplitAtCommas(Inside(Entry.Value.data())))
            {
                AddNote(ParseEntry(Tokens));
            }
        }
        else if (Rule.Name == "ReplicatedUsing")
        {
            Result.ReplicatedUsing = ParseName(Entry, "member function");
        }
        else if (Rule.Name == "ReplicatedIf")
        {
            Result.ReplicatedIf = ParseName(Entry, "member function");
        }
        else if (Rule.Name == "Parent")
        {
            Result.Parent = ParseName(Entry, "state");
        }
        else if (Rule.Name == "Condition")
        {
            Result.Condition = ParseCondition(Entry);
        }
        else if (Rule.Name == "Quantize")
        {
            Result.Quantize = ParseStep(Entry);
        }
    }

    void AddNote(const FEntry& Entry)
    {
        const std::string Key = ToLower(Entry.Name);
        if (IsOneOf(Key, {"replicated", "notreplicated", "replicatedusing", "replicatedif", "condition", "quantize"}))
        {
            Fail(Entry.Line, {Entry.Name, " would do nothing inside meta=(...): move it out"});
        }
        if (!NoteKeys.insert(Key).second)
        {
            Fail(Entry.Line, {Entry.Name, " is given twice"});
        }
        Result.Metadata.emplace_back(Entry.Name, Entry.Value.empty() ? "true" : TextOf(Entry.Value));
    }

    void FinishReplication(ETypeKind Owner)
    {
        for (const std::string_view Name : {"ReplicatedUsing", "ReplicatedIf", "Condition"})
        {
            if (Has(Name) && Owner == ETypeKind::Struct)
            {
                Fail(Marker->Line,
                     {Name, " is not for a struct's member: put it on the property that holds the struct"});
            }
        }
        if (Has("NotReplicated") && Owner == ETypeKind::Class)
        {
            Fail(Marker->Line, {"NotReplicated is for a struct's members: a class sends only what says Replicated"});
        }
        if (Has("NotReplicated") && Has("Replicated"))
        {
            Fail(Marker->Line, {"NotReplicated contradicts Replicated"});
        }
        Result.bReplicated = Has("Replicated") || Has("ReplicatedUsing") || Has("ReplicatedIf");
        if (Has("Condition") && !Result.bReplicated)
        {
            Fail(Marker->Line, {"Condition needs Replicated or ReplicatedUsing"});
        }
        if (Result.bReplicated && !Has("Replicated"))
        {
            Result.Flags.insert(Result.Flags.begin(), "Replicated");
        }
    }

    void FinishRemoteCall()
    {
        Result.bRemote = Has("Server") || Has("Client") || Has("NetMulticast");
        Result.bWithValidation = Has("WithValidation");
        if (Result.bRemote != (Has("Reliable") || Has("Unreliable")))
        {
            Fail(Marker->Line, {Result.bRemote ? "an RPC must say Reliable or Unreliable"
                                               : "Reliable and Unreliable need Server, Client or NetMulticast"});
        }
        if (Result.bWithValidation && !Has("Server"))
        {
            Fail(Marker->Line, {"WithValidation is only for Server RPCs"});
        }
        if (Result.bRemote && Has("BlueprintPure"))
        {
            Fail(Marker->Line, {"an RPC cannot be BlueprintPure"});
        }
    }

    const FToken* Marker;
    FSpecifiers Result;

    /// Each specifier so far, with its group.
    std::map<std::string_view, std::string_view> Given;
    std::set<std::string> NoteKeys;
};
}

FSpecifiers ParseSpecifiers(const FToken* Marker, ETypeKind Owner)
{
    return FSpecifierParser(Marker).Run(Owner);
}
}
