#include <Troupe/Core/String.h>

#include <Troupe/Core/Array.h>
#include <Troupe/Core/Error.h>
#include <Troupe/Core/Hash.h>

#include <absl/strings/ascii.h>

#include <algorithm>
#include <cstdarg>
#include <cstdio>

namespace
{
uint8 Fold(TCHAR Character, ESearchCase::Type Case)
{
    return Case == ESearchCase::IgnoreCase ? absl::ascii_tolower(Character) : Character;
}

auto SameCharacter(ESearchCase::Type Case)
{
    return [Case](TCHAR A, TCHAR B) { return Fold(A, Case) == Fold(B, Case); };
}

bool AreEqual(std::string_view A, std::string_view B, ESearchCase::Type Case)
{
    return std::ranges::equal(A, B, SameCharacter(Case));
}

/// The pieces of `Whole` round each `Delimiter`: one more than there are delimiters.
TArray<FString> SplitAtEach(const FString& Whole, const FString& Delimiter, ESearchCase::Type Case)
{
    TArray<FString> Pieces;
    int32 Start = 0;
    while (!Delimiter.IsEmpty())
    {
        const int32 End = Whole.Find(Delimiter, Case, ESearchDir::FromStart, Start);
        if (End == INDEX_NONE)
        {
            break;
        }
        Pieces.Add(Whole.Mid(Start, End - Start));
        Start = End + Delimiter.Len();
    }
    Pieces.Add(Whole.Mid(Start));
    return Pieces;
}
}

FString FString::Printf(const TCHAR* Format, ...)
{
    va_list Arguments;
    va_start(Arguments, Format);
    const int Length = std::vsnprintf(nullptr, 0, Format, Arguments);
    va_end(Arguments);
    if (Length < 0)
    {
        throw Troupe::FError("FString::Printf cannot format its arguments");
    }

    std::string Result(Length, '\0');
    va_start(Arguments, Format);
    std::vsnprintf(Result.data(), Result.size() + 1, Format, Arguments);
    va_end(Arguments);
    return Result;
}

FString FString::FromInt(int64 Number)
{
    return std::to_string(Number);
}

FString FString::SanitizeFloat(double Number)
{
    std::string Digits = std::to_string(Number);
    while (Digits.ends_with('0') && !Digits.ends_with(".0"))
    {
        Digits.pop_back();
    }
    return Digits == "-0.0" ? "0.0" : Digits;
}

FString FString::Join(const TArray<FString>& Parts, const FString& Separator)
{
    FString Result;
    for (int32 Index = 0; Index < Parts.Num(); ++Index)
    {
        if (Index > 0)
        {
            Result += Separator;
        }
        Result += Parts[Index];
    }
    return Result;
}

TCHAR FString::operator[](int32 Index) const
{
    Troupe::Internal::CheckIndex(Index, Len());
    return Text[Index];
}

FString& FString::Append(const FString& Suffix)
{
    Text += Suffix.Text;
    return *this;
}

FString& FString::AppendChar(TCHAR Character)
{
    Text += Character;
    return *this;
}

bool FString::Equals(const FString& Other, ESearchCase::Type Case) const
{
    return Text == Other.Text || (Case == ESearchCase::IgnoreCase && AreEqual(Text, Other.Text, Case));
}

int32 FString::Compare(const FString& Other, ESearchCase::Type Case) const
{
    const auto [Ours, Theirs] = std::ranges::mismatch(*this, Other, SameCharacter(Case));
    return Ours == end() || Theirs == Other.end() ? Len() - Other.Len() : Fold(*Ours, Case) - Fold(*Theirs, Case);
}

int32 FString::Find(const FString& Part, ESearchCase::Type Case, ESearchDir::Type Direction, int32 StartPosition) const
{
    const bool bForward = Direction == ESearchDir::FromStart;
    const TCHAR* const Bound = begin() + std::clamp(StartPosition, 0, Len());
    const TCHAR* const First = bForward ? Bound : begin();
    const TCHAR* const Last = bForward || StartPosition == INDEX_NONE ? end() : Bound;
    const TCHAR* const Found = bForward ? std::search(First, Last, Part.begin(), Part.end(), SameCharacter(Case))
                                        : std::find_end(First, Last, Part.begin(), Part.end(), SameCharacter(Case));
    return Found == Last && !Part.IsEmpty() ? INDEX_NONE : static_cast<int32>(Found - begin());
}

bool FString::Contains(const FString& Part, ESearchCase::Type Case) const
{
    return Find(Part, Case) != INDEX_NONE;
}

bool FString::StartsWith(const FString& Prefix, ESearchCase::Type Case) const
{
    return !Prefix.IsEmpty() && AreEqual(View().substr(0, Prefix.Len()), Prefix.Text, Case);
}

bool FString::EndsWith(const FString& Suffix, ESearchCase::Type Case) const
{
    return !Suffix.IsEmpty() && AreEqual(View().substr(std::max(Len() - Suffix.Len(), 0)), Suffix.Text, Case);
}

bool FString::IsNumeric() const
{
    const std::string_view Digits = View().substr(Text.starts_with('-') || Text.starts_with('+') ? 1 : 0);
    const auto Points = std::ranges::count(Digits, '.');
    const auto Count = std::ranges::count_if(Digits, absl::ascii_isdigit);
    return Count > 0 && Points <= 1 && Count + Points == std::ssize(Digits);
}

bool FString::Split(const FString& Delimiter, FString* OutLeft, FString* OutRight, ESearchCase::Type Case,
                    ESearchDir::Type Direction) const
{
    const int32 Position = Find(Delimiter, Case, Direction);
    if (Position == INDEX_NONE)
    {
        return false;
    }
    // Both first, because either may be written to this string.
    FString Before = Left(Position);
    FString After = RightChop(Position + Delimiter.Len());
    if (OutLeft != nullptr)
    {
        *OutLeft = std::move(Before);
    }
    if (OutRight != nullptr)
    {
        *OutRight = std::move(After);
    }
    return true;
}

FString FString::LeftChop(int32 Count) const
{
    return Left(Len() - std::max(Count, 0));
}

FString FString::Left(int32 Count) const
{
    return Mid(0, Count);
}

FString FString::Right(int32 Count) const
{
    return RightChop(Len() - std::max(Count, 0));
}

FString FString::RightChop(int32 Count) const
{
    return View().substr(std::clamp(Count, 0, Len()));
}

FString FString::Mid(int32 Start, int32 Count) const
{
    const int64 First = std::clamp(Start, 0, Len());
    const int64 Last = std::clamp<int64>(int64{Start} + Count, First, Len());
    return View().substr(First, Last - First);
}

FString FString::ToUpper() const
{
    return absl::AsciiStrToUpper(Text);
}

FString FString::ToLower() const
{
    return absl::AsciiStrToLower(Text);
}

FString FString::TrimStart() const
{
    return std::string(absl::StripLeadingAsciiWhitespace(Text));
}

FString FString::TrimEnd() const
{
    return std::string(absl::StripTrailingAsciiWhitespace(Text));
}

FString FString::TrimStartAndEnd() const
{
    return std::string(absl::StripAsciiWhitespace(Text));
}

FString FString::Replace(const FString& From, const FString& To, ESearchCase::Type Case) const
{
    return Join(SplitAtEach(*this, From, Case), To);
}

int32 FString::ParseIntoArray(TArray<FString>& OutParts, const FString& Delimiter, bool bCullEmpty) const
{
    OutParts = IsEmpty() ? TArray<FString>() : SplitAtEach(*this, Delimiter, ESearchCase::CaseSensitive);
    if (bCullEmpty)
    {
        OutParts.Remove({});
    }
    return OutParts.Num();
}

uint32 GetTypeHash(const FString& String)
{
    using Troupe::Internal::HashWord;

    uint64 Hash = HashWord(String.Len());
    for (size_t Start = 0; Start < String.View().size(); Start += sizeof(uint64))
    {
        uint64 Word = 0;
        for (const TCHAR Character : String.View().substr(Start, sizeof(uint64)))
        {
            Word = Word << 8 | Fold(Character, ESearchCase::IgnoreCase);
        }
        Hash = HashWord(Hash ^ Word);
    }
    return static_cast<uint32>(Hash);
}
