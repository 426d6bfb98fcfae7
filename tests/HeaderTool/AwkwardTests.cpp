#include "Awkward.h"
#include "Key.h"

#include <gtest/gtest.h>

namespace Awkward::inline V1
{
bool AChest::ServerTake_Validate(FCount Wanted, const FLoot& /*Loot*/)
{
    return Wanted <= Amount;
}

void AChest::ServerTake_Implementation(FCount Wanted, const FLoot& /*Loot*/)
{
    Amount -= Wanted;
}

void AChest::ClientPing_Implementation() const {}

void AChest::MulticastShut_Implementation()
{
    bOpen = false;
}

namespace
{
using FNames = std::vector<std::string>;

FNames PropertiesOf(const UStruct* Struct)
{
    FNames Names;
    for (const FProperty& Property : Struct->GetProperties())
    {
        Names.push_back(Property.GetSpec().Name);
    }
    return Names;
}

template <typename T>
constexpr bool HasPublicStep = requires { T::Step; };

TEST(AwkwardHeader, ReflectsExactlyTheMembersThatWereCompiled)
{
    EXPECT_EQ(PropertiesOf(AChest::StaticClass()), (FNames{"bOpen", "Amount", "Angle", "Shelves", "Size", "Level"}));
    EXPECT_EQ(PropertiesOf(FKeyRing::StaticStruct()), (FNames{"Count", "Metal", "Größe", "Key"}));
    EXPECT_EQ(AChest::StaticClass()->FindFunction("ClientAbsent"), nullptr);
    EXPECT_EQ(StaticEnum<EMetal>()->GetEntries(), (UEnum::FEntries{{"Tin", -1}, {"Gold", 7}}));
    EXPECT_EQ(StaticEnum<ESize::Type>()->GetName(), "ESize");
    EXPECT_EQ(Troupe::FindClass("AChest"), AChest::StaticClass());
}

TEST(AwkwardHeader, KeepsWhatTheSpecifiersSay)
{
    const UClass& Class = *AChest::StaticClass();
    EXPECT_TRUE(Class.HasAnyClassFlags(EClassFlags::Blueprintable));
    EXPECT_EQ(Class.FindPropertyByName("Amount")->GetSpec().Condition, COND_OwnerOnly);
    EXPECT_EQ(Class.FindPropertyByName("Angle")->GetSpec().Quantize, 0.125);

    const FProperty& Open = *Class.FindPropertyByName("bOpen");
    EXPECT_TRUE(Open.IsSent());
    EXPECT_EQ(Open.GetMetaData("ToolTip"), "Is it \"open\"?");
    EXPECT_NE(Open.GetSpec().Notify, nullptr);
    EXPECT_NE(Open.GetSpec().Rule, nullptr);
}

TEST(AwkwardHeader, GeneratedBodyLeavesAccessAndAggregatesAlone)
{
    EXPECT_FALSE(HasPublicStep<AChest>);
    EXPECT_EQ(GetDefault<AKey>()->Teeth, 3);
    EXPECT_TRUE(std::is_aggregate_v<FLoot>);
}

TEST(AwkwardHeader, RpcsReachTheirImplementations)
{
    AChest* const Chest = NewObject<AChest>();
    Chest->ServerFill();
    Chest->ServerTake();
    Chest->ServerTake(96);
    Chest->ClientPing();
    Chest->MulticastShut();
    EXPECT_EQ(Chest->Calls, (FNames{"ServerFill", "ServerTake", "refused", "ClientPing", "MulticastShut"}));
    EXPECT_EQ(Chest->Amount, 95);
    const auto& Accessor = AChest::StaticClass()->FindPropertyByName("bOpen")->GetSpec().Accessor;
    EXPECT_FALSE(Accessor.GetBit(static_cast<UObject*>(Chest)));
}
}
}
