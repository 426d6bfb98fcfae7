#include "Utf8.h"

#include <Troupe/Core/String.h>
#include <Troupe/Internal/Log.h>

#include <bit>
#include <optional>

namespace Troupe
{
namespace
{
struct FCharacter
{
    uint32 CodePoint;
    size_t Bytes;
};

bool IsContinuation(uint8 Byte)
{
    return (Byte & 0xc0) == 0x80;
}

/// The first character of a non-empty text. Nothing if it is cut short, overlong, a surrogate or past U+10FFFF.
std::optional<FCharacter> DecodeFirst(std::string_view Text)
{
    const uint8 Lead = Text.front();
    const size_t Bytes = std::countl_one(Lead);
    if (Bytes == 0)
    {
        return FCharacter{Lead, 1};
    }
    if (Bytes == 1 || Bytes > 4 || Bytes > Text.size())
    {
        return std::nullopt;
    }

    uint32 CodePoint = Lead & (0x7f >> Bytes);
    for (const uint8 Byte : Text.substr(1, Bytes - 1))
    {
        if (!IsContinuation(Byte))
        {
            return std::nullopt;
        }
        CodePoint = CodePoint << 6 | (Byte & 0x3f);
    }

    constexpr uint32 SmallestOfLength[] = {0, 0, 0x80, 0x800, 0x10000};
    if (CodePoint < SmallestOfLength[Bytes] || CodePoint > 0x10ffff || (CodePoint >= 0xd800 && CodePoint <= 0xdfff))
    {
        return std::nullopt;
    }
    return FCharacter{CodePoint, Bytes};
}

/// Whether a character can break a line, command a terminal or reverse the text after it.
bool IsControl(uint32 CodePoint)
{
    const auto IsIn = [CodePoint](uint32 First, uint32 Last) { return CodePoint >= First && CodePoint <= Last; };
    return IsIn(0, 0x1f) || IsIn(0x7f, 0x9f) || IsIn(0x2028, 0x202e) || IsIn(0x2066, 0x2069);
}

FString Escape(uint32 CodePoint)
{
    switch (CodePoint)
    {
    case '\n': return "\\n";
    case '\r': return "\\r";
    case '\t': return "\\t";
    default: return FString::Printf("\\u%04x", CodePoint);
    }
}
}

bool IsValidUtf8(std::string_view Text)
{
    while (!Text.empty())
    {
        const std::optional Character = DecodeFirst(Text);
        if (!Character)
        {
            return false;
        }
        Text.remove_prefix(Character->Bytes);
    }
    return true;
}

std::string Printable(std::string_view Text)
{
    std::string Result;
    Result.reserve(Text.size());
    while (!Text.empty())
    {
        const std::optional Character = DecodeFirst(Text);
        if (!Character)
        {
            Result += FString::Printf("\\x%02x", static_cast<uint8>(Text.front())).View();
        }
        else if (IsControl(Character->CodePoint))
        {
            Result += Escape(Character->CodePoint).View();
        }
        else
        {
            Result += Text.substr(0, Character->Bytes);
        }
        Text.remove_prefix(Character ? Character->Bytes : 1);
    }
    return Result;
}

std::string Abbreviate(std::string_view Text, size_t MaxBytes)
{
    if (Text.size() <= MaxBytes)
    {
        return std::string(Text);
    }
    while (MaxBytes > 0 && IsContinuation(Text[MaxBytes]))
    {
        --MaxBytes;
    }
    return std::string(Text.substr(0, MaxBytes)) + "...";
}
}
