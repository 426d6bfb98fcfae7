#include "TextFormat.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Core/Translations.h>
#include <Troupe/Core/Value.h>

namespace Troupe
{
namespace
{
constexpr int32 MaxFormattedBytes = 64 << 10;

FString FillPattern(std::string_view Pattern, const TMap<FString, FString>& Arguments)
{
    FString Result;
    while (!Pattern.empty())
    {
        const size_t Close = Pattern[0] == '{' ? Pattern.find_first_of("{}", 1) : Pattern.npos;
        const bool bNamed = Close != Pattern.npos && Pattern[Close] == '}';
        if (const FString* Argument = bNamed ? Arguments.Find(Pattern.substr(1, Close - 1)) : nullptr)
        {
            Result += *Argument;
            Pattern.remove_prefix(Close + 1);
        }
        else
        {
            const bool bEscape = Pattern.starts_with("`{") || Pattern.starts_with("`}") || Pattern.starts_with("``");
            Result += Pattern[bEscape ? 1 : 0];
            Pattern.remove_prefix(bEscape ? 2 : 1);
        }
        if (Result.Len() > MaxFormattedBytes)
        {
            throw FError("a formatted text cannot be longer than " + std::to_string(MaxFormattedBytes) + " bytes");
        }
    }
    return Result;
}

std::optional<FValue> ReadRecipe(const FString& Json)
{
    try
    {
        return FValue::FromJson(Json.View());
    }
    catch (const FError&)
    {
        return std::nullopt;
    }
}

FString Cook(const FValue& Recipe, const FTextLookup& Lookup)
{
    FString Text = Lookup(Recipe[0].AsString(), Recipe[1].AsString(), Recipe[2].AsString());
    if (Recipe.AsArray().size() < 4)
    {
        return Text;
    }
    TMap<FString, FString> Arguments;
    for (const auto& [Name, Argument] : Recipe[3].AsObject())
    {
        Arguments.Add(Name, Cook(Argument, Lookup));
    }
    return FillPattern(Text.View(), Arguments);
}
}

std::optional<FString> FollowRecipe(const FString& Recipe, const FTextLookup& Lookup)
{
    try
    {
        return Cook(FValue::FromJson(Recipe.View()), Lookup);
    }
    catch (const FError&)
    {
        return std::nullopt;
    }
}
}

FText FText::Format(const FText& Pattern, const FFormatNamedArguments& Arguments)
{
    using Troupe::FValue;
    const auto Describe = [](const FText& Text) -> FValue::FArray { return {Text.Namespace, Text.Key, Text.Source}; };

    TMap<FString, FString> Sources;
    FValue::FObject Parts;
    bool bLocalizable = !Pattern.Key.IsEmpty();
    for (const auto& [Name, Argument] : Arguments)
    {
        const FText& Text = Argument.Text;
        Sources.Add(Name, Text.Source);
        const std::optional<FValue> Inner =
            Text.Namespace.View() == Troupe::FormattedNamespace ? Troupe::ReadRecipe(Text.Key) : std::nullopt;
        Parts.emplace_back(Name.View(), Inner ? *Inner : FValue::Array(Describe(Text)));
        bLocalizable |= !Text.Key.IsEmpty();
    }
    FText Result = FromString(Troupe::FillPattern(Pattern.Source.View(), Sources));
    if (!bLocalizable)
    {
        return Result;
    }
    FValue::FArray Recipe = Describe(Pattern);
    Recipe.push_back(FValue::Object(std::move(Parts)));
    Result.Namespace = Troupe::FormattedNamespace;
    Result.Key = FValue::Array(std::move(Recipe)).ToJson();
    const Troupe::FTranslations* Translations = Troupe::FTranslations::GetCurrent();
    return Translations != nullptr ? Translations->Translate(std::move(Result)) : Result;
}

FText FText::Format(const FText& Pattern, const FFormatOrderedArguments& Arguments)
{
    FFormatNamedArguments Named;
    for (const FFormatArgumentValue& Argument : Arguments)
    {
        Named.Add(FString::FromInt(Named.Num()), Argument);
    }
    return Format(Pattern, Named);
}
