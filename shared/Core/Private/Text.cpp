#include <Troupe/Core/Text.h>

#include <Troupe/Core/Hash.h>
#include <Troupe/Core/Translations.h>

FText FText::FromString(FString String)
{
    return AsLocalizable({}, {}, std::move(String));
}

FText FText::FromName(const FName& Name)
{
    return FromString(Name.ToString());
}

FText FText::AsLocalizable(FString InNamespace, FString InKey, FString InSource)
{
    FText Text;
    Text.Namespace = std::move(InNamespace);
    Text.Key = std::move(InKey);
    Text.Source = std::move(InSource);
    return Text;
}

FText FText::AsNumber(double Number)
{
    const FString Digits = FString::Printf("%.3f", Number);
    std::string_view Short = Digits.View().substr(0, Digits.View().find_last_not_of('0') + 1);
    Short.remove_suffix(Short.ends_with('.') ? 1 : 0);
    return FromString(Short == "-0" ? "0" : Short);
}

const FString& FText::ToString() const
{
    if (!Translation.IsEmpty())
    {
        return Translation;
    }
    const Troupe::FTranslations* Translations = Troupe::FTranslations::GetCurrent();
    const FString* Found = Translations != nullptr ? Translations->Find(*this) : nullptr;
    return Found != nullptr ? *Found : Source;
}

const FText& FText::GetEmpty()
{
    static const FText Empty;
    return Empty;
}

bool FText::operator==(const FText& Other) const
{
    return Namespace.Equals(Other.Namespace) && Key.Equals(Other.Key) && Source.Equals(Other.Source);
}

uint32 GetTypeHash(const FText& Text)
{
    // FString's hash ignores case, so every spelling of one word would collide although they are different texts.
    uint32 Hash = 0;
    for (const FString* Part : {&Text.Namespace, &Text.Key, &Text.Source})
    {
        Hash = HashCombine(Hash, Part->Len());
        for (const TCHAR Character : *Part)
        {
            Hash = HashCombine(Hash, GetTypeHash(Character));
        }
    }
    return Hash;
}
