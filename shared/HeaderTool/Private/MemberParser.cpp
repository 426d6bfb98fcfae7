#include "MemberParser.h"

#include "Declaration.h"
#include "SourceError.h"

#include <algorithm>

namespace Troupe::HeaderTool
{
namespace
{
/// A member's specifiers, type and name.
struct FHead
{
    /// Without attributes, and with only the opener of each pair of brackets.
    std::vector<const FToken*> Tokens;

    /// The token after the name.
    const FToken* Next = nullptr;

    bool Has(std::initializer_list<std::string_view> Words) const
    {
        return std::ranges::any_of(Tokens, [&](const FToken* Token) { return IsOneOf(Token->Text, Words); });
    }

    const FToken& Name() const { return *Tokens.back(); }
};

FHead ReadHead(const FToken* First)
{
    FHead Head;
    const FToken* Token = SkipDecorations(First);
    while (!EndsDeclaration(*Token) &&
           (!IsOneOf(Token->Text, {";", ",", "=", ":", "{", "[", "("}) || Token[-1] == "decltype"))
    {
        Head.Tokens.push_back(Token);
        Token = SkipAttributes(Skip(Token));
    }
    Head.Next = Token;
    return Head;
}

void Mention(FTokens Tokens, std::set<std::string>& OutMentions)
{
    for (const FToken& Token : Tokens)
    {
        if (Token.IsWord())
        {
            OutMentions.emplace(Token.Text);
        }
    }
}

void CheckStorage(const FHead& Head)
{
    const FToken& Name = Head.Name();
    const auto Refuse = [&](std::string_view Reason)
    { Fail(Name.Line, {"UPROPERTY ", Name.Text, " cannot be ", Reason}); };
    if (Head.Has({"static", "thread_local"}))
    {
        Refuse("static");
    }
    if (Head.Has({"&", "&&"}))
    {
        Refuse("a reference");
    }
    if (*Head.Next == "[")
    {
        Refuse("a C array: use TArray");
    }
    const auto Last = std::find_if(Head.Tokens.rbegin(), Head.Tokens.rend(),
                                   [](const FToken* Token) { return *Token == "*" || *Token == "const"; });
    if (Last != Head.Tokens.rend() && **Last == "const")
    {
        Refuse("const: replication and loading write to it");
    }
}

void CheckSingleDeclarator(const FHead& Head)
{
    for (const FToken* Token = Head.Next; *Token != ";"; Token = Skip(Token))
    {
        if (*Token == ",")
        {
            Fail(Token->Line,
                 {"one UPROPERTY marks one member: declare what follows ", Head.Name().Text, " separately"});
        }
        if (EndsDeclaration(*Token))
        {
            Fail(Head.Name().Line, {"expected ';' after UPROPERTY ", Head.Name().Text});
        }
    }
}

FParameter ParseParameter(FTokens Tokens, std::size_t Index)
{
    const FToken* const End = FindOutsideBrackets(Tokens, {"="});
    std::vector<const FToken*> Parts;
    for (const FToken* Token = SkipAttributes(Tokens.data()); Token < End; Token = SkipAttributes(Skip(Token)))
    {
        if (IsOneOf(Token->Text, {".", "[", "("}) && Token[-1] != "decltype")
        {
            Fail(Token->Line, {"a UFUNCTION cannot take a C array, a function pointer or '...'"});
        }
        Parts.push_back(Token);
    }
    FParameter Parameter{.Name = "Arg" + std::to_string(Index)};
    if (EndsInName(Parts))
    {
        Parameter.Name = Parts.back()->Text;
        Parts.pop_back();
    }
    for (const FToken* Part : Parts)
    {
        AppendItem(Parameter.Type, Part->bSpaceBefore ? " " : "", Spell({Part, Skip(Part)}));
    }
    return Parameter;
}

/// Reads `const`, `noexcept` and the like, and returns the token after them.
const FToken* ReadQualifiers(const FToken* Token, FSignature& OutSignature)
{
    while (IsOneOf(Token->Text, {"const", "&", "noexcept"}))
    {
        const FToken* const Next = Token[1] == "(" ? Skip(Token + 1) : Token + 1;
        OutSignature.bConst |= *Token == "const";
        OutSignature.Qualifiers += " " + Spell({Token, Next});
        Token = Next;
    }
    return SkipAttributes(Token);
}

std::string SpellResult(const FHead& Head, FTokens Tail)
{
    if (!Tail.empty() && Tail[0] == "->")
    {
        return Spell({Tail.data() + 1, FindOutsideBrackets(Tail, {"override", "final", "="})});
    }
    std::string Result;
    for (const FToken* Part : std::span(Head.Tokens).first(Head.Tokens.size() - 1))
    {
        if (!IsOneOf(Part->Text, {"virtual", "inline", "constexpr", "FORCEINLINE"}) && !Part->Text.ends_with("_API"))
        {
            AppendItem(Result, Part->bSpaceBefore ? " " : "", Spell({Part, Skip(Part)}));
        }
    }
    return Result;
}

/// Returns the token after the qualifiers.
const FToken* ReadSignature(const FHead& Head, FSignature& OutSignature, std::set<std::string>& OutMentions)
{
    if (const FTokens List = Inside(Head.Next); List.size() != 1 || List[0] != "void")
    {
        for (const FTokens Tokens : SplitAtCommas(List))
        {
            OutSignature.Parameters.push_back(ParseParameter(Tokens, OutSignature.Parameters.size()));
        }
    }
    const FToken* const Tail = ReadQualifiers(Skip(Head.Next), OutSignature);
    const FToken* End = Tail;
    while (*End != ";" && *End != "{" && !EndsDeclaration(*End))
    {
        End = Skip(End);
    }
    OutSignature.Result = SpellResult(Head, {Tail, End});
    Mention({Head.Tokens.front(), End}, OutMentions);
    return Tail;
}

/// `Tail` is what follows the qualifiers.
void CheckRemote(const FHead& Head, const FToken* Tail)
{
    const FToken& Name = Head.Name();
    const auto Refuse = [&](std::string_view Reason) { Fail(Name.Line, {"RPC ", Name.Text, " ", Reason}); };
    const bool bTrailingVoid = *Tail == "->" && Tail[1] == "void" && Tail[2] != "*";
    if (!bTrailingVoid && *Head.Tokens[Head.Tokens.size() - 2] != "void")
    {
        Refuse("must return void: its caller does not wait for an answer");
    }
}

void CheckOnlyDeclared(const FHead& Head, const FToken* Tail, const FSpecifiers& Specifiers)
{
    const FToken& Name = Head.Name();
    const bool bRemote = Specifiers.bRemote;
    const std::string_view Kind = bRemote ? "RPC" : Specifiers.IsEvent() ? "event" : "Stateful function";
    const auto Refuse = [&](std::string_view Reason) { Fail(Name.Line, {Kind, " ", Name.Text, " ", Reason}); };
    if (Head.Has({"static"}))
    {
        Refuse("cannot be static: it is sent to an actor");
    }
    bool bHasBody = Head.Has({"inline", "constexpr", "FORCEINLINE"});
    for (; *Tail != ";" && !bHasBody && !EndsDeclaration(*Tail); Tail = Skip(Tail))
    {
        if (*Tail == "override" && (bRemote || Specifiers.IsEvent()))
        {
            Refuse(Concat({"is already an ", Kind, " of a base class: override ", Name.Text,
                           "_Implementation, with no UFUNCTION"}));
        }
        bHasBody = *Tail == "{" || *Tail == "=";
    }
    if (bHasBody)
    {
        Refuse(Concat({"is defined by Troupe: only declare it, and put your code in ",
                       Specifiers.NeedsImplementation() ? Concat({Name.Text, "_Implementation"}) : "a Blueprint"}));
    }
}
}

FProperty ParseProperty(const FToken* Marker, ETypeKind Owner, std::set<std::string>& OutMentions)
{
    const FHead Head = ReadHead(SkipMarker(Marker));
    if (*Head.Next == "(")
    {
        Fail(Marker->Line, {"UPROPERTY must be followed by a member variable; a function takes UFUNCTION"});
    }
    if (!EndsInName(Head.Tokens) || Head.Has({"using", "typedef", "friend", "template"}))
    {
        Fail(Marker->Line, {"UPROPERTY must be followed by a member variable"});
    }
    FProperty Property{ParseMarked(Marker, Head.Name(), &Head.Name(), Owner)};
    CheckStorage(Head);
    CheckSingleDeclarator(Head);
    Property.bBitfield = *Head.Next == ":";
    if (Property.bBitfield && (Head.Next[1] != "1" || !IsOneOf(Head.Next[2].Text, {";", "=", "{"})))
    {
        Fail(Property.Line, {"UPROPERTY ", Property.Name, " is a bitfield, so its width must be 1"});
    }
    Mention({Head.Tokens.front(), Head.Next}, OutMentions);
    return Property;
}

FFunction ParseFunction(const FToken* Marker, std::set<std::string>& OutMentions)
{
    const FHead Head = ReadHead(SkipMarker(Marker));
    if (Head.Has({"template", "operator", "friend", "explicit", "~"}))
    {
        Fail(Marker->Line, {"a UFUNCTION cannot be a template, an operator, a friend, a constructor or a destructor"});
    }
    if (*Head.Next != "(" || !EndsInName(Head.Tokens))
    {
        Fail(Marker->Line, {"UFUNCTION must be followed by a member function with a return type"});
    }
    const FToken* const Close = Head.Next + Head.Next->ToClose;
    FFunction Function{ParseMarked(Marker, Head.Name(), Close, ETypeKind::Class)};
    const FToken* const Tail = ReadSignature(Head, Function, OutMentions);
    if (Function.Specifiers.bRemote)
    {
        CheckRemote(Head, Tail);
    }
    if (Function.Specifiers.HasGeneratedBody())
    {
        CheckOnlyDeclared(Head, Tail, Function.Specifiers);
    }
    return Function;
}

FSignature ParseSignature(const FToken* First, std::set<std::string>& OutMentions)
{
    const FHead Head = ReadHead(First);
    if (*Head.Next != "(" || !EndsInName(Head.Tokens) || Head.Has({"template", "static", "friend"}))
    {
        Fail(First->Line, {"a state's override is a plain member function: not static, a template or a friend"});
    }
    FSignature Signature;
    ReadSignature(Head, Signature, OutMentions);
    return Signature;
}
}
