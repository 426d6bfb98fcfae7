#include <Troupe/Core/Translations.h>

#include "PoFile.h"
#include "TextFormat.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/TomlFile.h>

#include <unordered_map>

namespace Troupe
{
namespace
{
thread_local const FTranslations* CurrentTranslations = nullptr;

/// With the source in it, a translation of what a text used to say is not found.
std::string MakeTableKey(std::string_view Context, std::string_view Source)
{
    return std::string(Context).append(1, '\0').append(Source);
}
}

struct FTranslations::FTable : std::unordered_map<std::string, FString>
{
};

FTranslations FTranslations::Load(const std::string& Path)
{
    const std::string Po = ReadFileStart(Path, MaxFileBytes + 1);
    try
    {
        return Parse(Po);
    }
    catch (const FError& Error)
    {
        throw FError(Path + ": " + Error.what());
    }
}

FTranslations FTranslations::Parse(std::string_view Po)
{
    if (Po.size() > MaxFileBytes)
    {
        throw FError("translations can have at most " + std::to_string(MaxFileBytes >> 20) + " MiB");
    }
    auto Table = std::make_shared<FTable>();
    for (FPoEntry& Entry : ParsePo(Po))
    {
        if (!Table->try_emplace(MakeTableKey(Entry.Context, Entry.Source), std::move(Entry.Translation)).second)
        {
            throw FError("line " + std::to_string(Entry.Line) + ": this text has been translated already");
        }
    }
    FTranslations Translations;
    Translations.Table = std::move(Table);
    return Translations;
}

const FString* FTranslations::Find(const FText& Text) const
{
    if (Table == nullptr || Text.Key.IsEmpty())
    {
        return nullptr;
    }
    for (const FString& Context : {Text.Namespace + "," + Text.Key, Text.Key})
    {
        if (const auto Found = Table->find(MakeTableKey(Context.View(), Text.Source.View())); Found != Table->end())
        {
            return &Found->second;
        }
    }
    return nullptr;
}

FText FTranslations::Translate(FText Text) const
{
    const auto Lookup = [this](const FString& Namespace, const FString& Key, const FString& Source)
    {
        const FString* Found = Find(FText::AsLocalizable(Namespace, Key, Source));
        return Found != nullptr ? *Found : Source;
    };
    Text.Translation = Table != nullptr && Text.Namespace.View() == FormattedNamespace
                           ? FollowRecipe(Text.Key, Lookup).value_or(Text.Source)
                           : Lookup(Text.Namespace, Text.Key, Text.Source);
    return Text;
}

const FTranslations* FTranslations::GetCurrent()
{
    return CurrentTranslations;
}

FTranslationScope::FTranslationScope(const FTranslations& Translations)
    : Outer(std::exchange(CurrentTranslations, &Translations))
{
}

FTranslationScope::~FTranslationScope()
{
    CurrentTranslations = Outer;
}
}
