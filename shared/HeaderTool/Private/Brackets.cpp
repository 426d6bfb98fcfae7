#include "Brackets.h"

#include "SourceError.h"

namespace Troupe::HeaderTool
{
void PairBrackets(std::span<FToken> Tokens)
{
    std::vector<FToken*> Open;
    const auto IsInTemplate = [&] { return !Open.empty() && *Open.back() == "<"; };
    const auto Close = [&](const FToken& Closer)
    {
        Open.back()->ToClose = &Closer - Open.back();
        Open.pop_back();
    };

    for (std::size_t Index = 1; Index < Tokens.size(); ++Index)
    {
        FToken& Token = Tokens[Index];
        const FToken& Previous = Tokens[Index - 1];
        const bool bCloses = IsOneOf(Token.Text, {")", "]", "}"});
        if (bCloses || Token == "=" || Token == ";" || Token.IsMarker() || Token.Kind == ETokenKind::Edge)
        {
            while (IsInTemplate())
            {
                Open.pop_back();
            }
        }

        if (IsOneOf(Token.Text, {"(", "[", "{"}) || (Token == "<" && Previous.IsWord() && Previous != "operator"))
        {
            Open.push_back(&Token);
        }
        else if (Token == ">" && IsInTemplate())
        {
            Close(Token);
        }
        else if (bCloses)
        {
            if (Open.empty())
            {
                Fail(Token.Line, {"this '", Token.Text, "' closes nothing"});
            }
            if (!IsOneOf(Concat({Open.back()->Text, Token.Text}), {"()", "[]", "{}"}))
            {
                Fail(Open.back()->Line, {"this '", Open.back()->Text, "' is closed by the '", Token.Text, "' on line ",
                                         std::to_string(Token.Line)});
            }
            Close(Token);
        }
    }
    if (!Open.empty())
    {
        Fail(Open.back()->Line, {"this '", Open.back()->Text, "' is never closed"});
    }
}
}
