#include "Declaration.h"

#include "SourceError.h"
#include "Specifiers.h"

#include <algorithm>

namespace Troupe::HeaderTool
{
namespace
{
bool IsMacroCall(const FToken* Token)
{
    const auto IsLower = [](char Character) { return Character >= 'a' && Character <= 'z'; };
    return Token->IsWord() && !Token->IsMarker() && Token[1] == "(" && std::ranges::none_of(Token->Text, IsLower);
}
}

const FToken* SkipMarker(const FToken* Marker)
{
    if (Marker[1] != "(")
    {
        Fail(Marker->Line, {Marker->Text, " needs parentheses: ", Marker->Text, "()"});
    }
    const FToken* const Next = Skip(Marker + 1);
    return *Next == ";" ? Next + 1 : Next;
}

const FToken* SkipAttributes(const FToken* Token)
{
    while (true)
    {
        if (*Token == "[" && Token[1] == "[")
        {
            Token = Skip(Token);
        }
        else if (IsOneOf(Token->Text, {"alignas", "__attribute__", "__declspec", "UPARAM"}) && Token[1] == "(")
        {
            Token = Skip(Token + 1);
        }
        else
        {
            return Token;
        }
    }
}

const FToken* SkipDecorations(const FToken* Token)
{
    for (Token = SkipAttributes(Token); IsMacroCall(Token);)
    {
        Token = SkipAttributes(Skip(Token + 1));
    }
    return Token;
}

bool EndsDeclaration(const FToken& Token)
{
    return Token.Kind == ETokenKind::Edge || Token == "}" || Token.IsMarker();
}

bool EndsInName(std::span<const FToken* const> Tokens)
{
    const auto IsQualifier = [](const FToken* Token)
    { return IsOneOf(Token->Text, {"const", "volatile", "class", "struct", "enum", "typename", "mutable"}); };
    return Tokens.size() > 1 && Tokens.back()->IsWord() && !IsQualifier(Tokens.back()) &&
           !IsOneOf(Tokens.back()->Text, {"char", "short", "int", "long", "signed", "unsigned", "double"}) &&
           *Tokens[Tokens.size() - 2] != "::" && !std::ranges::all_of(Tokens.first(Tokens.size() - 1), IsQualifier);
}

FMarked ParseMarked(const FToken* Marker, const FToken& Name, const FToken* Last, ETypeKind Owner)
{
    for (const FToken& Token : FTokens(Marker, Last + 1))
    {
        if (Token.Condition != Marker->Condition)
        {
            Fail(Marker->Line,
                 {"an #if splits this ", Marker->Text, " or its declaration: put the whole of both in each branch"});
        }
    }
    FMarked Marked;
    Marked.Name = Name.Text;
    Marked.Line = Name.Line;
    Marked.Condition = Marker->Condition;
    Marked.MarkerLine = Marker->Line;
    Marked.Specifiers = ParseSpecifiers(Marker, Owner);
    return Marked;
}
}
