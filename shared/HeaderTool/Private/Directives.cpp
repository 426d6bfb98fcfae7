#include "Directives.h"

#include "SourceError.h"

#include <algorithm>

namespace Troupe::HeaderTool
{
namespace
{
/// The condition of text that is left out.
constexpr int Never = -1;

/// An `#if` that has not met its `#endif`.
struct FOpenIf
{
    int Line = 1;
    int Outer = 0;

    /// Holds when no branch so far was taken.
    int Otherwise = 0;

    int BracketDepth = 0;
};

FTokens FirstLine(FTokens Tokens)
{
    return Tokens.empty() ? Tokens
                          : FTokens(Tokens.begin(), std::ranges::find_if(Tokens.subspan(1), &FToken::bStartsLine));
}

/// A guard is true while the header is read and false ever after, so it must not be replayed.
bool IsIncludeGuard(FTokens Line, FTokens After)
{
    if (Line.back() == ")")
    {
        Line = Line.first(Line.size() - 1);
    }
    std::string Test;
    for (const FToken& Token : Line.first(Line.size() - 1))
    {
        Test += Token.Text;
    }
    if (After.size() > 3 && After[0] == "#" && After[1] == "pragma" && After[2] == "once")
    {
        After = After.subspan(3);
    }
    return IsOneOf(Test, {"#ifndef", "#if!defined", "#if!defined("}) && After.size() > 2 && After[0] == "#" &&
           After[1] == "define" && After[2].Text == Line.back().Text;
}

std::string ExpressionOf(std::string_view Directive, FTokens Operand)
{
    if (Directive.ends_with("def"))
    {
        return Concat({Directive.ends_with("ndef") ? "!" : "", "defined(", Spell(Operand), ")"});
    }
    return Directive == "else" ? "1" : Spell(Operand);
}

class FDirectiveReader
{
public:
    FCode Run(FTokens Tokens)
    {
        Code.Conditions.emplace_back();
        Code.Tokens.emplace_back();
        while (!Tokens.empty())
        {
            const FTokens Line = FirstLine(Tokens);
            Tokens = Tokens.subspan(Line.size());
            if (Line[0] != "#")
            {
                Keep(Line);
            }
            else if (Line.size() > 1)
            {
                ReadDirective(Line, Tokens);
            }
        }
        if (!OpenIfs.empty())
        {
            Fail(OpenIfs.back().Line, {"this #if has no #endif"});
        }
        Code.Tokens.push_back({.Line = Code.Tokens.back().Line});
        return std::move(Code);
    }

private:
    void Keep(FTokens Line)
    {
        for (const FToken& Token : Current == Never ? FTokens() : Line)
        {
            if (Token.IsWord() && Token.Text.find("\u00A0") != Token.Text.npos)
            {
                Fail(Token.Line, {"this line holds a non-breaking space, as pasted code may: type a plain one"});
            }
            BracketDepth += IsOneOf(Token.Text, {"(", "[", "{"}) - IsOneOf(Token.Text, {")", "]", "}"});
            Code.Tokens.emplace_back(Token).Condition = Current;
        }
    }

    void ReadDirective(FTokens Line, FTokens After)
    {
        const std::string_view Name = Line[1].Text;
        const FTokens Operand = Line.subspan(2);
        const int LineNumber = Line[0].Line;
        if (IsOneOf(Name, {"if", "ifdef", "ifndef"}))
        {
            OpenIfs.push_back({LineNumber, Current, Current, BracketDepth});
            EnterBranch(IsIncludeGuard(Line, After) ? "1" : ExpressionOf(Name, Operand));
        }
        else if (IsOneOf(Name, {"elif", "elifdef", "elifndef", "else", "endif"}) && OpenIfs.empty())
        {
            Fail(LineNumber, {"this #", Name, " has no #if"});
        }
        else if (IsOneOf(Name, {"elif", "elifdef", "elifndef", "else"}))
        {
            EnterBranch(ExpressionOf(Name, Operand));
        }
        else if (Name == "endif")
        {
            Current = OpenIfs.back().Outer;
            OpenIfs.pop_back();
        }
        else if (Name == "include" && Current != Never)
        {
            Code.Includes.push_back({std::string(Trim(Spell(Operand), "\"<>")), LineNumber});
        }
        else if (Name == "define" && Current != Never)
        {
            if (const auto Marker = std::ranges::find_if(Operand, &FToken::IsMarker); Marker != Operand.end())
            {
                Fail(Marker->Line,
                     {Marker->Text, " cannot be part of a #define: the header tool does not expand macros"});
            }
        }
    }

    void EnterBranch(const std::string& Expression)
    {
        FOpenIf& If = OpenIfs.back();
        if (If.Otherwise == Never || BracketDepth != If.BracketDepth || IsOneOf(Expression, {"0", "(0)", "false"}))
        {
            Current = Never;
        }
        else if (IsOneOf(Expression, {"1", "(1)", "true"}))
        {
            Current = std::exchange(If.Otherwise, Never);
        }
        else
        {
            Current = AddCondition(If.Otherwise, Expression);
            If.Otherwise = AddCondition(If.Otherwise, Concat({"!(", Expression, ")"}));
        }
    }

    int AddCondition(int Parent, const std::string& Expression)
    {
        Code.Conditions.push_back({Parent, Code.Conditions[Parent].Depth + 1, Expression});
        return Code.Conditions.size() - 1;
    }

    FCode Code;
    std::vector<FOpenIf> OpenIfs;
    int Current = 0;
    int BracketDepth = 0;
};
}

FCode ReadDirectives(FTokens Tokens)
{
    return FDirectiveReader().Run(Tokens);
}
}
