#include "Tokeniser.h"

#include "SourceError.h"

#include <algorithm>

namespace Troupe::HeaderTool
{
namespace
{
class FTokeniser
{
public:
    explicit FTokeniser(const FSourceText& Source) : Text(Source.Text), LineStarts(Source.LineStarts) {}

    std::vector<FToken> Run()
    {
        std::vector<FToken> Tokens;
        for (FToken Token = SkipBlanks(true); At < Text.size(); Token = SkipBlanks(false))
        {
            const std::size_t Start = At;
            Token.Line = CurrentLine();
            Token.Kind = ReadToken();
            Token.Text = Text.substr(Start, At - Start);
            Tokens.push_back(Token);
        }
        return Tokens;
    }

private:
    char Peek(std::size_t Ahead = 0) const { return At + Ahead < Text.size() ? Text[At + Ahead] : '\0'; }
    int CurrentLine() const { return std::ranges::upper_bound(LineStarts, At) - LineStarts.begin(); }

    /// Passes spaces and comments, and returns what they say about the next token.
    FToken SkipBlanks(bool bStartsLine)
    {
        FToken Token{.bStartsLine = bStartsLine};
        for (bool bLineIsEmpty = bStartsLine;; Token.bSpaceBefore = true)
        {
            if (Peek() == '\n')
            {
                Token.Comments = bLineIsEmpty ? "" : Token.Comments;
                Token.bStartsLine = bLineIsEmpty = true;
                ++At;
            }
            else if (Peek() == ' ' || Peek() == '\t' || Peek() == '\f' || Peek() == '\v')
            {
                ++At;
            }
            else if (Peek() == '/' && (Peek(1) == '/' || Peek(1) == '*'))
            {
                const char* const First = Token.Comments.empty() ? &Text[At] : Token.Comments.data();
                SkipComment();
                // A comment after code is about that code.
                Token.Comments = Token.bStartsLine ? std::string_view(First, Text.data() + At) : "";
                bLineIsEmpty = false;
            }
            else
            {
                return Token;
            }
        }
    }

    void SkipComment()
    {
        if (Peek(1) == '/')
        {
            At = std::min(Text.find('\n', At), Text.size());
        }
        else
        {
            SkipPast("*/", At + 2, "comment");
        }
    }

    void SkipPast(std::string_view Closer, std::size_t From, std::string_view What)
    {
        const std::size_t End = Text.find(Closer, From);
        if (End == Text.npos)
        {
            Fail(CurrentLine(), {"this ", What, " is never closed"});
        }
        At = End + Closer.size();
    }

    ETokenKind ReadToken()
    {
        if (IsDigit(Peek()))
        {
            while (IsWordCharacter(Peek()) || Peek() == '.' || (Peek() == '\'' && IsWordCharacter(Peek(1))))
            {
                ++At;
            }
            return ETokenKind::Other;
        }
        if (IsWordCharacter(Peek()))
        {
            return ReadWord();
        }
        if (Peek() == '"' || Peek() == '\'')
        {
            return ReadQuoted();
        }
        // `>>` stays two tokens, since it may close two templates.
        At += IsOneOf(Text.substr(At, 2), {"::", "->", "<<", "<=", ">=", "==", "!=", "&&"}) ? 2 : 1;
        return ETokenKind::Other;
    }

    ETokenKind ReadWord()
    {
        const std::size_t Start = At;
        while (IsWordCharacter(Peek()))
        {
            ++At;
        }
        const std::string_view Word = Text.substr(Start, At - Start);
        if (Peek() == '"' && IsOneOf(Word, {"R", "LR", "uR", "UR", "u8R"}))
        {
            constexpr std::size_t MaxFenceLength = 16;
            const std::size_t Fence = Text.substr(At + 1, MaxFenceLength + 1).find('(');
            if (Fence != Text.npos)
            {
                SkipPast(Concat({")", Text.substr(At + 1, Fence), "\""}), At + Fence + 2, "raw string");
                return ETokenKind::String;
            }
        }
        return Peek() == '"' && IsOneOf(Word, {"L", "u", "U", "u8"}) ? ReadQuoted() : ETokenKind::Word;
    }

    /// An unclosed quote ends with its line, since prose under `#if 0` or after `#error` may hold one.
    ETokenKind ReadQuoted()
    {
        const char Delimiter = Text[At++];
        while (At < Text.size() && Peek() != '\n')
        {
            const char Character = Text[At++];
            if (Character == Delimiter)
            {
                return Delimiter == '"' ? ETokenKind::String : ETokenKind::Other;
            }
            At += Character == '\\' && At < Text.size();
        }
        return ETokenKind::Other;
    }

    std::string_view Text;
    const std::vector<std::size_t>& LineStarts;
    std::size_t At = 0;
};
}

FSourceText::FSourceText(std::string_view Bytes)
{
    if (Bytes.find('\0') != Bytes.npos)
    {
        Fail(1, {"this file holds zero bytes, as UTF-16 and binary files do: save it as UTF-8"});
    }
    Bytes.remove_prefix(Bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    while (!Bytes.empty())
    {
        const std::string_view Line = Bytes.substr(0, Bytes.find_first_of("\r\n"));
        Bytes.remove_prefix(Line.size());
        Bytes.remove_prefix(Bytes.starts_with("\r\n") ? 2 : !Bytes.empty());
        LineStarts.push_back(Text.size());
        if (Trim(Line).ends_with('\\'))
        {
            Text.append(Line.substr(0, Line.rfind('\\')));
        }
        else
        {
            Text.append(Line).push_back('\n');
        }
    }
}

std::vector<FToken> Tokenise(const FSourceText& Source)
{
    return FTokeniser(Source).Run();
}
}
