#pragma once

#include <Troupe/Core/SharedPointer.h>
#include <Troupe/Core/Text.h>

namespace Troupe
{
/// One language's texts, from a gettext PO file in UTF-8. It never changes, copies share it, and any thread may use it.
class FTranslations
{
public:
    /// Translates nothing.
    FTranslations() = default;
    /// Both throw FError, which names the line of a fault.
    static FTranslations Load(const std::string& Path);
    static FTranslations Parse(std::string_view Po);

    /// The same text, which from now on reads in this language wherever it goes in this process.
    [[nodiscard]] FText Translate(FText Text) const;
    /// For Troupe's own use. Those of the thread's innermost FTranslationScope. Null outside any.
    static const FTranslations* GetCurrent();

private:
    static constexpr size_t MaxFileBytes = size_t{64} << 20;

    friend class ::FText;
    struct FTable;

    /// Null if there is no translation of that source.
    const FString* Find(const FText& Text) const;

    std::shared_ptr<const FTable> Table;
};

/// While it lives, texts on this thread read in that language. A client has one during its tick.
class FTranslationScope
{
public:
    explicit FTranslationScope(const FTranslations& Translations);
    explicit FTranslationScope(FTranslations&&) = delete;
    ~FTranslationScope();
    FTranslationScope(const FTranslationScope&) = delete;
    FTranslationScope& operator=(const FTranslationScope&) = delete;

private:
    const FTranslations* Outer;
};
}
