#include <Troupe/Core/Text.h>

#include <Troupe/Core/Hash.h>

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

const FText& FText::GetEmpty()
{
    static const FText Empty;
    return Empty;
}

bool FText::operator==(const FText& Other) const
{
    return Namespace.Equals(Other.Namespace) && Key.Equals(Other.Key) && EqualTo(Other);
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
