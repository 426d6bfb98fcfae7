#pragma once

#include <Troupe/Core/Map.h>
#include <Troupe/Core/Name.h>
#include <Troupe/Core/String.h>

namespace Troupe
{
class FTranslations;
}

namespace Troupe::Internal
{
struct FTextAccess;
}

class FFormatArgumentValue;
using FFormatOrderedArguments = TArray<FFormatArgumentValue>;
using FFormatNamedArguments = TMap<FString, FFormatArgumentValue>;

/// Text for players to read. It is sent and saved as a namespace, a key and its source, and each client looks those
/// up in its own Troupe::FTranslations.
class FText
{
public:
    static FText FromString(FString String);
    static FText FromName(const FName& Name);
    static FText AsLocalizable(FString InNamespace, FString InKey, FString InSource);
    /// In digits without grouping, and with three decimals at most.
    static FText AsNumber(double Number);
    template <typename T>
        requires std::is_integral_v<T>
    static FText AsNumber(T Number)
    {
        return FromString(std::to_string(Number));
    }
    static const FText& GetEmpty();

    /// Fills in `{0}` or `{Name}`, and leaves one without an argument as it is. A backtick escapes a brace or itself.
    /// The result remembers its parts, so that a client translates each and puts them together again.
    static FText Format(const FText& Pattern, const FFormatNamedArguments& Arguments);
    static FText Format(const FText& Pattern, const FFormatOrderedArguments& Arguments);
    template <typename... TArguments>
        requires(std::is_constructible_v<FFormatArgumentValue, const TArguments&> && ...)
    static FText Format(const FText& Pattern, const TArguments&... Arguments);

    /// In the language of the client that received it, or else in the thread's, or else the source.
    const FString& ToString() const;
    const FString& BuildSourceString() const { return Source; }
    bool IsEmpty() const { return Source.IsEmpty(); }
    /// Whether the two read the same, case included.
    bool EqualTo(const FText& Other) const { return ToString().Equals(Other.ToString()); }
    /// Whether namespace, key and source are all the same, case included.
    bool operator==(const FText& Other) const;
    friend uint32 GetTypeHash(const FText& Text);

private:
    friend struct Troupe::Internal::FTextAccess;
    friend class Troupe::FTranslations;

    FString Namespace;
    FString Key;
    FString Source;
    /// Empty unless it was received or formatted where there are translations.
    FString Translation;
};

/// A text or a number.
class FFormatArgumentValue
{
public:
    FFormatArgumentValue() = default;
    FFormatArgumentValue(FText InText) : Text(std::move(InText)) {}
    template <typename T>
        requires std::is_arithmetic_v<T>
    FFormatArgumentValue(T Number) : Text(FText::AsNumber(Number))
    {
    }

private:
    friend class FText;

    FText Text;
};

template <typename... TArguments>
    requires(std::is_constructible_v<FFormatArgumentValue, const TArguments&> && ...)
FText FText::Format(const FText& Pattern, const TArguments&... Arguments)
{
    return Format(Pattern, FFormatOrderedArguments{FFormatArgumentValue(Arguments)...});
}

#define NSLOCTEXT(Namespace, Key, Source) FText::AsLocalizable(Namespace, Key, Source)
/// In the namespace that the file defines as LOCTEXT_NAMESPACE.
#define LOCTEXT(Key, Source) NSLOCTEXT(LOCTEXT_NAMESPACE, Key, Source)
/// The same in every language.
#define INVTEXT(Source) FText::FromString(Source)
