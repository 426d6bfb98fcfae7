#include "Text.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace Troupe::HeaderTool
{
namespace
{
/// The bytes in the UTF-8 character that starts `Text`, or 0 if none does.
std::size_t CharacterLength(std::string_view Text)
{
    const auto Lead = static_cast<unsigned char>(Text[0]);
    if (Lead < 0x80)
    {
        return 1;
    }
    const std::size_t Length = Lead >= 0xF0 ? 4 : Lead >= 0xE0 ? 3 : 2;
    if (Lead < 0xC2 || Lead > 0xF4 || Text.size() < Length)
    {
        return 0;
    }
    char32_t Code = Lead & (0x7F >> Length);
    for (const char Byte : Text.substr(1, Length - 1))
    {
        if ((Byte & 0xC0) != 0x80)
        {
            return 0;
        }
        Code = Code << 6 | (Byte & 0x3F);
    }
    const bool bOverlong = (Length == 3 && Code < 0x800) || (Length == 4 && Code < 0x10000);
    return bOverlong || Code > 0x10FFFF || (Code >= 0xD800 && Code <= 0xDFFF) ? 0 : Length;
}
}

std::string Concat(std::initializer_list<std::string_view> Parts)
{
    std::string Text;
    for (const std::string_view Part : Parts)
    {
        Text += Part;
    }
    return Text;
}

void AppendItem(std::string& List, std::string_view Separator, std::string_view Item)
{
    List.append(List.empty() ? "" : Separator).append(Item);
}

bool IsOneOf(std::string_view Text, std::initializer_list<std::string_view> Choices)
{
    return std::ranges::find(Choices, Text) != Choices.end();
}

bool IsControl(char Character)
{
    return static_cast<unsigned char>(Character) < ' ' || Character == '\x7F';
}

bool IsDigit(char Character)
{
    return Character >= '0' && Character <= '9';
}

bool IsWordCharacter(char Character)
{
    return (Character >= 'a' && Character <= 'z') || (Character >= 'A' && Character <= 'Z') || IsDigit(Character) ||
           Character == '_' || Character == '$' || (Character & 0x80) != 0;
}

bool IsIdentifier(std::string_view Text)
{
    return !Text.empty() && !IsDigit(Text[0]) && std::ranges::all_of(Text, IsWordCharacter);
}

std::string ToLower(std::string_view Text)
{
    std::string Lower(Text);
    for (char& Character : Lower)
    {
        Character += Character >= 'A' && Character <= 'Z' ? 'a' - 'A' : 0;
    }
    return Lower;
}

std::string_view Trim(std::string_view Text, std::string_view Characters)
{
    Text.remove_prefix(std::min(Text.find_first_not_of(Characters), Text.size()));
    return Text.substr(0, Text.find_last_not_of(Characters) + 1);
}

int EditDistance(std::string_view From, std::string_view To)
{
    std::vector<int> Row(To.size() + 1);
    std::iota(Row.begin(), Row.end(), 0);
    for (const char Character : From)
    {
        int Diagonal = Row[0]++;
        for (std::size_t Column = 1; Column < Row.size(); ++Column)
        {
            const int Replaced = Diagonal + (Character != To[Column - 1]);
            Diagonal = std::exchange(Row[Column], std::min({Replaced, Row[Column] + 1, Row[Column - 1] + 1}));
        }
    }
    return Row.back();
}

std::string Quote(std::string_view Text)
{
    std::string Literal = "\"";
    while (!Text.empty())
    {
        const char First = Text[0];
        const std::size_t Length = CharacterLength(Text);
        // Two question marks in a row draw a warning about trigraphs.
        if (First == '"' || First == '\\' || (First == '?' && Literal.back() == '?'))
        {
            Literal += {'\\', First};
        }
        else if (First == '\n')
        {
            Literal += "\\n";
        }
        else if (IsControl(First))
        {
            Literal += {'\\', char('0' + First / 64), char('0' + First / 8 % 8), char('0' + First % 8)};
        }
        else
        {
            Literal += Length == 0 ? "\\uFFFD" : Text.substr(0, Length);
        }
        Text.remove_prefix(std::max<std::size_t>(Length, 1));
    }
    return Literal + '"';
}

std::string Unquote(std::string_view Literal)
{
    const std::size_t Open = Literal.find('"');
    const std::string_view Inside = Literal.substr(Open + 1, Literal.rfind('"') - Open - 1);
    if (Literal.substr(0, Open).ends_with('R'))
    {
        const std::size_t Fence = Inside.find('(') + 1;
        return std::string(Inside.substr(Fence, Inside.size() - 2 * Fence));
    }
    constexpr std::string_view Escapes = "nt\"'?\\";
    constexpr std::string_view Meanings = "\n\t\"'?\\";
    std::string Text;
    for (std::size_t At = 0; At < Inside.size(); ++At)
    {
        const bool bEscape = Inside[At] == '\\' && At + 1 < Inside.size();
        const std::size_t Escape = bEscape ? Escapes.find(Inside[At + 1]) : Escapes.npos;
        Text += Escape == Escapes.npos ? Inside[At] : Meanings[Escape];
        At += Escape != Escapes.npos;
    }
    return Text;
}

std::string CommentText(std::string_view Comments)
{
    std::string Text;
    while (!Comments.empty())
    {
        const std::size_t Length = std::min(Comments.find('\n'), Comments.size());
        std::string_view Line = Trim(Comments.substr(0, Length));
        Comments.remove_prefix(std::min(Length + 1, Comments.size()));
        if (Line.ends_with("*/"))
        {
            Line = Line.substr(0, Line.find_last_not_of('*', Line.size() - 2) + 1);
        }
        Line.remove_prefix(std::min(Line.find_first_not_of("/*!"), Line.size()));
        AppendItem(Text, "\n", Trim(Line));
    }
    return std::string(Trim(Text, "\n"));
}
}
