#pragma once

#include <Troupe/Core/Types.h>

/// Asks about ASCII alone, whatever the locale. A byte of any other character is none of these, and has no case.
struct FChar
{
    static constexpr bool IsUpper(TCHAR Char) { return Char >= 'A' && Char <= 'Z'; }
    static constexpr bool IsLower(TCHAR Char) { return Char >= 'a' && Char <= 'z'; }
    static constexpr bool IsAlpha(TCHAR Char) { return IsUpper(Char) || IsLower(Char); }
    static constexpr bool IsDigit(TCHAR Char) { return Char >= '0' && Char <= '9'; }
    static constexpr bool IsHexDigit(TCHAR Char) { return IsDigit(Char) || (IsAlpha(Char) && ToLower(Char) <= 'f'); }
    static constexpr bool IsAlnum(TCHAR Char) { return IsAlpha(Char) || IsDigit(Char); }
    static constexpr bool IsIdentifier(TCHAR Char) { return IsAlnum(Char) || Char == '_'; }
    static constexpr bool IsPrint(TCHAR Char) { return Char >= ' ' && Char <= '~'; }
    static constexpr bool IsPunct(TCHAR Char) { return IsPrint(Char) && Char != ' ' && !IsAlnum(Char); }
    static constexpr bool IsLinebreak(TCHAR Char) { return Char >= '\n' && Char <= '\r'; }
    static constexpr bool IsWhitespace(TCHAR Char) { return Char == ' ' || Char == '\t' || IsLinebreak(Char); }

    static constexpr TCHAR ToUpper(TCHAR Char) { return IsLower(Char) ? static_cast<TCHAR>(Char - 'a' + 'A') : Char; }
    static constexpr TCHAR ToLower(TCHAR Char) { return IsUpper(Char) ? static_cast<TCHAR>(Char - 'A' + 'a') : Char; }
    static constexpr int32 ConvertCharDigitToInt(TCHAR Char) { return Char - '0'; }
};
