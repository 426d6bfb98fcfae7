#pragma once

#include <Troupe/Core/String.h>

/// An identifier that keeps its spelling but compares without regard to ASCII case. "" and "None" are NAME_None.
///
/// A name owns its text. Unreal's global table would let clients grow the server's memory by inventing names.
class FName
{
public:
    FName() = default;
    FName(FString InText);
    FName(const TCHAR* InText) : FName(FString(InText)) {}
    FName(std::string InText) : FName(FString(std::move(InText))) {}
    FName(std::string_view InText) : FName(FString(InText)) {}

    bool IsNone() const { return Text.IsEmpty(); }
    /// "None" for NAME_None.
    FString ToString() const { return IsNone() ? FString("None") : Text; }
    /// Empty for NAME_None. Valid until the name changes.
    std::string_view View() const { return Text.View(); }
    /// Alphabetical order, with NAME_None first.
    bool LexicalLess(const FName& Other) const { return Text < Other.Text; }

    friend bool operator==(const FName& A, const FName& B) { return A.GetHash() == B.GetHash() && A.Text == B.Text; }
    friend uint32 GetTypeHash(const FName& Name) { return Name.GetHash(); }

private:
    /// A name that was moved from is None, whatever `Hash` still holds.
    uint32 GetHash() const { return IsNone() ? 0 : Hash; }

    FString Text;
    uint32 Hash = 0;
};

inline const FName NAME_None;
