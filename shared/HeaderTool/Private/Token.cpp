#include "Token.h"

#include "Text.h"

#include <algorithm>

namespace Troupe::HeaderTool
{
bool FToken::IsMarker() const
{
    return IsWord() &&
           IsOneOf(Text, {"UCLASS", "USTRUCT", "UENUM", "UPROPERTY", "UFUNCTION", "GENERATED_BODY",
                          "GENERATED_USTRUCT_BODY", "GENERATED_UCLASS_BODY", "UINTERFACE", "USTATE", "UDELEGATE"});
}

const FToken* FindOutsideBrackets(FTokens Tokens, std::initializer_list<std::string_view> Choices)
{
    const FToken* const End = Tokens.data() + Tokens.size();
    const FToken* Token = Tokens.data();
    while (Token < End && !IsOneOf(Token->Text, Choices))
    {
        Token = Skip(Token);
    }
    return std::min(Token, End);
}

std::vector<FTokens> SplitAtCommas(FTokens Tokens)
{
    std::vector<FTokens> Parts;
    while (!Tokens.empty())
    {
        const FTokens Part(Tokens.data(), FindOutsideBrackets(Tokens, {","}));
        if (!Part.empty())
        {
            Parts.push_back(Part);
        }
        Tokens = Tokens.subspan(std::min(Part.size() + 1, Tokens.size()));
    }
    return Parts;
}

std::string Spell(FTokens Tokens)
{
    std::string Text;
    for (const FToken& Token : Tokens)
    {
        AppendItem(Text, Token.bSpaceBefore ? " " : "", Token.Text);
    }
    return Text;
}
}
