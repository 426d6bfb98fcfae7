#pragma once

#include <Troupe/Core/Name.h>
#include <Troupe/Core/String.h>

namespace Troupe::Internal
{
struct FTextAccess;
}

/// Text for players to read. A localisable one also carries the namespace and key by which a client can look up a
/// translation; Troupe itself translates nothing.
class FText
{
public:
    static FText FromString(FString String);
    static FText FromName(const FName& Name);
    static FText AsLocalizable(FString InNamespace, FString InKey, FString InSource);
    static const FText& GetEmpty();

    const FString& ToString() const { return Source; }
    bool IsEmpty() const { return Source.IsEmpty(); }
    /// Whether the two read the same, case included.
    bool EqualTo(const FText& Other) const { return Source.Equals(Other.Source); }
    /// Whether namespace, key and source are all the same, case included.
    bool operator==(const FText& Other) const;
    friend uint32 GetTypeHash(const FText& Text);

private:
    friend struct Troupe::Internal::FTextAccess;

    FString Namespace;
    FString Key;
    FString Source;
};
