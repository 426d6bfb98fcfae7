#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace Troupe::HeaderTool
{
enum class ETokenKind : char
{
    Word,
    String,
    /// A number, a character or punctuation.
    Other,
    /// Stands before the first token and after the last, so that any real token has two neighbours.
    Edge,
};

struct FToken
{
    std::string_view Text;

    /// The comments directly above the token, or before it on its line.
    std::string_view Comments;

    int Line = 1;

    /// The innermost `#if` branch that holds the token, as an index into the header's conditions.
    int Condition = 0;

    /// For an opening bracket, how many tokens later it closes. Template brackets count.
    int ToClose = 0;

    ETokenKind Kind = ETokenKind::Edge;
    bool bStartsLine = false;
    bool bSpaceBefore = false;

    bool IsWord() const { return Kind == ETokenKind::Word; }
    bool operator==(std::string_view Other) const { return Text == Other; }

    /// UCLASS, UPROPERTY and the like, those that Troupe refuses included.
    bool IsMarker() const;
};

using FTokens = std::span<const FToken>;

/// The token after this one, or after its closing bracket.
inline const FToken* Skip(const FToken* Token)
{
    return Token + Token->ToClose + 1;
}

/// What stands between a bracket and its partner.
inline FTokens Inside(const FToken* Open)
{
    return {Open + 1, Open + Open->ToClose};
}

/// The first token outside brackets that is one of `Choices`, or the address just past `Tokens`.
const FToken* FindOutsideBrackets(FTokens Tokens, std::initializer_list<std::string_view> Choices);

/// Splits at the commas outside brackets, and leaves out empty parts.
std::vector<FTokens> SplitAtCommas(FTokens Tokens);

/// The tokens as one line of C++.
std::string Spell(FTokens Tokens);
}
