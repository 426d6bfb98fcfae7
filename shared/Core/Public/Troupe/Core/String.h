#pragma once

#include <Troupe/Core/Types.h>

#include <compare>
#include <string>
#include <string_view>
#include <utility>

template <typename T>
class TArray;

namespace ESearchCase
{
enum Type : uint8
{
    CaseSensitive,
    IgnoreCase
};
}

namespace ESearchDir
{
enum Type : uint8
{
    FromStart,
    FromEnd
};
}

/// UTF-8 text, which may hold NULs. Lengths and positions count bytes, and "case" means ASCII case.
/// As in Unreal, the operators, the hash and the searches ignore case, while `Equals` does not.
class FString
{
public:
    FString() = default;
    FString(const TCHAR* InText) : Text(InText ? InText : "") {}
    FString(std::string InText) : Text(std::move(InText)) {}
    FString(std::string_view InText) : Text(InText) {}

    [[gnu::format(printf, 1, 2)]] static FString Printf(const TCHAR* Format, ...);
    static FString FromInt(int64 Number);
    /// Six decimals at most, without trailing zeros, but always one: "2.5", "3.0".
    static FString SanitizeFloat(double Number);
    static FString Join(const TArray<FString>& Parts, const FString& Separator);

    int32 Len() const { return static_cast<int32>(Text.size()); }
    bool IsEmpty() const { return Text.empty(); }
    /// NUL-terminated, and valid until the string changes.
    const TCHAR* operator*() const { return Text.c_str(); }
    /// Valid until the string changes.
    std::string_view View() const { return Text; }
    /// Throws Troupe::FError if `Index` is out of range.
    TCHAR operator[](int32 Index) const;
    const TCHAR* begin() const { return Text.data(); }
    const TCHAR* end() const { return Text.data() + Text.size(); }

    void Empty() { std::string().swap(Text); }
    /// Empties the string but keeps its memory.
    void Reset() { Text.clear(); }
    FString& Append(const FString& Suffix);
    FString& AppendChar(TCHAR Character);
    FString& operator+=(const FString& Suffix) { return Append(Suffix); }
    FString& operator+=(TCHAR Character) { return AppendChar(Character); }
    friend FString operator+(FString Prefix, const FString& Suffix) { return std::move(Prefix.Append(Suffix)); }

    bool Equals(const FString& Other, ESearchCase::Type Case = ESearchCase::CaseSensitive) const;
    /// Negative, zero or positive, by byte order.
    int32 Compare(const FString& Other, ESearchCase::Type Case = ESearchCase::CaseSensitive) const;
    friend bool operator==(const FString& A, const FString& B) { return A.Equals(B, ESearchCase::IgnoreCase); }
    friend std::weak_ordering operator<=>(const FString& A, const FString& B)
    {
        return A.Compare(B, ESearchCase::IgnoreCase) <=> 0;
    }

    /// Where `Part` starts, or INDEX_NONE. A search from the end looks only at what lies before `StartPosition`.
    int32 Find(const FString& Part, ESearchCase::Type Case = ESearchCase::IgnoreCase,
               ESearchDir::Type Direction = ESearchDir::FromStart, int32 StartPosition = INDEX_NONE) const;
    bool Contains(const FString& Part, ESearchCase::Type Case = ESearchCase::IgnoreCase) const;
    /// False for an empty `Prefix`.
    bool StartsWith(const FString& Prefix, ESearchCase::Type Case = ESearchCase::IgnoreCase) const;
    /// False for an empty `Suffix`.
    bool EndsWith(const FString& Suffix, ESearchCase::Type Case = ESearchCase::IgnoreCase) const;
    /// Is it digits, with perhaps a sign before them and one point among them?
    bool IsNumeric() const;
    /// Gives what lies either side of the delimiter, or returns false and changes nothing. Either part may be null.
    bool Split(const FString& Delimiter, FString* OutLeft, FString* OutRight,
               ESearchCase::Type Case = ESearchCase::IgnoreCase,
               ESearchDir::Type Direction = ESearchDir::FromStart) const;

    /// These five give whatever part of the range lies inside the string.
    [[nodiscard]] FString Left(int32 Count) const;
    [[nodiscard]] FString LeftChop(int32 Count) const;
    [[nodiscard]] FString Right(int32 Count) const;
    [[nodiscard]] FString RightChop(int32 Count) const;
    [[nodiscard]] FString Mid(int32 Start, int32 Count = INT32_MAX) const;

    [[nodiscard]] FString ToUpper() const;
    [[nodiscard]] FString ToLower() const;
    [[nodiscard]] FString TrimStart() const;
    [[nodiscard]] FString TrimEnd() const;
    [[nodiscard]] FString TrimStartAndEnd() const;
    [[nodiscard]] FString Replace(const FString& From, const FString& To,
                                  ESearchCase::Type Case = ESearchCase::IgnoreCase) const;
    /// Replaces `OutParts` with the pieces between the (case-sensitive) delimiters, and returns how many there are.
    int32 ParseIntoArray(TArray<FString>& OutParts, const FString& Delimiter, bool bCullEmpty = true) const;

private:
    std::string Text;
};

uint32 GetTypeHash(const FString& String);
