#include "ObjectFixture.h"

#include <Troupe/Internal/DerivedClasses.h>
#include <Troupe/Internal/TypeOf.h>

using namespace Troupe;
using Troupe::Internal::FDerivedClasses;
using Troupe::Internal::TypeOf;

namespace
{
using Reflection = FObjectFixture;
using ClassDefaults = FObjectFixture;
using DerivedClass = FObjectFixture;

const FProperty& PropertyOf(const UStruct* Struct, const char* Name)
{
    const FProperty* Property = Struct->FindPropertyByName(Name);
    return Property != nullptr ? *Property : throw FError(std::string("no property ") + Name);
}

void Import(UObject* Object, const char* Property, std::string_view Text)
{
    PropertyOf(Object->GetClass(), Property).ImportText(Object, Text);
}

template <class T>
T& ValueOf(UObject* Object, const char* Property)
{
    return *PropertyOf(Object->GetClass(), Property).ContainerPtrToValuePtr<T>(Object);
}

std::string ListProperties(const UStruct* Struct)
{
    std::string Names;
    for (const FProperty& Property : Struct->GetProperties())
    {
        Names += *(Property.GetName() + " ");
    }
    return Names;
}

/// Classes last as long as the process, so these are derived once however often a test runs.
UClass* GetScriptedItem()
{
    static UClass* const Class =
        &FDerivedClasses::Derive("UScriptedItem", *URelic::StaticClass(),
                                 {.Properties = {{.Name = "bLit", .Type = &TypeOf<bool>()},
                                                 {.Name = "Lore", .Type = &TypeOf<FString>()},
                                                 {.Name = "Partner", .Type = &TypeOf<UItem*>()}}});
    return Class;
}

UClass* GetScriptedLamp()
{
    static UClass* const Class = &FDerivedClasses::Derive(
        "UScriptedLamp", *GetScriptedItem(), {.Properties = {{.Name = "Fuel", .Type = &TypeOf<FStats>()}}});
    return Class;
}
}

TEST_F(Reflection, MembersWithoutAnInitialiserStartAtZeroEvenInReusedMemory)
{
    for (int32 Round = 0; Round < 20; ++Round)
    {
        UItem* Item = Make();
        EXPECT_FALSE(Item->bKnown || Item->bLeft || Item->bRight);
        EXPECT_EQ(Item->Tiny | Item->Stack | Item->Debt | Item->Mask | Item->Plain | Item->GetSerial(), 0U);
        EXPECT_EQ(Item->Wear + Item->Charge, 0);
        EXPECT_EQ(Item->Rarity, ERarity::Common);
        EXPECT_EQ(Item->Twin, nullptr);

        Item->bKnown = true;
        Item->bLeft = Item->bRight = 1;
        Item->Debt = Item->Plain = -1;
        Item->Charge = Item->Wear = 1;
        Item->Twin = Item;
        Item->MarkAsGarbage();
        Collect();
    }
}

TEST_F(Reflection, AClassListsItsParentsPropertiesFirstAndNoPlainMembers)
{
    EXPECT_EQ(ListProperties(USword::StaticClass()), ListProperties(UItem::StaticClass()) + "Edge ");
    EXPECT_TRUE(ListProperties(UItem::StaticClass()).starts_with("Gold bKnown bLeft "));
    EXPECT_EQ(UItem::StaticClass()->FindPropertyByName("Plain"), nullptr);
    EXPECT_EQ(UItem::StaticClass()->FindPropertyByName("Edge"), nullptr);
    EXPECT_NE(UItem::StaticClass()->FindPropertyByName("gOLD"), nullptr);
}

TEST_F(Reflection, SpecifiersAndCommentsBecomeFlagsAndMetadata)
{
    const FProperty& Gold = PropertyOf(UItem::StaticClass(), "Gold");
    EXPECT_TRUE(Gold.HasAnyPropertyFlags(EPropertyFlags::EditAnywhere));
    EXPECT_FALSE(Gold.HasAnyPropertyFlags(EPropertyFlags::Transient));
    EXPECT_STREQ(*Gold.GetMetaData("category"), "Loot");
    EXPECT_STREQ(*Gold.GetMetaData("ClampMin"), "0");
    EXPECT_STREQ(*Gold.GetMetaData("ToolTip"), "What it sells for.");
    EXPECT_STREQ(*Gold.GetMetaData("ClampMax"), "");
    EXPECT_TRUE(UItem::StaticClass()->HasAnyClassFlags(EClassFlags::BlueprintType));
}

TEST_F(Reflection, TheFlagsDecideWhatIsSentAndSaved)
{
    const auto Describe = [](const UStruct* Struct, const char* Name)
    {
        const FProperty& Property = PropertyOf(Struct, Name);
        return std::string(Property.IsSent() ? "sent" : "-") + (Property.IsSaved() ? " saved" : " -");
    };
    EXPECT_EQ(Describe(UItem::StaticClass(), "Debt"), "- saved");
    EXPECT_EQ(Describe(UItem::StaticClass(), "Wear"), "- -");
    EXPECT_EQ(Describe(FStats::StaticStruct(), "Armor"), "sent saved");
    EXPECT_EQ(Describe(FStats::StaticStruct(), "Seed"), "- saved");
    EXPECT_EQ(Describe(FStats::StaticStruct(), "Cache"), "- -");
    EXPECT_EQ(Describe(FStats::StaticStruct(), "Glow"), "sent -");
}

TEST_F(Reflection, APrivateMemberIsReached)
{
    UItem* Item = Make();
    ValueOf<int32>(Item, "Serial") = 77;
    EXPECT_EQ(Item->GetSerial(), 77);
}

TEST_F(Reflection, ABitFieldChangesWithoutItsNeighbour)
{
    UItem* Item = Make();
    Import(Item, "bRight", "true");
    EXPECT_TRUE(Item->bRight && !Item->bLeft);
    Import(Item, "bLeft", "1");
    Import(Item, "bRight", "False");
    EXPECT_TRUE(Item->bLeft && !Item->bRight);
    EXPECT_EQ(PropertyOf(Item->GetClass(), "bLeft").ContainerPtrToValuePtr(Item), nullptr);
}

TEST_F(Reflection, AStructInheritsMembersWhereverItsBaseLies)
{
    UItem* Item = Make();
    ASSERT_NE(static_cast<void*>(static_cast<FWeight*>(&Item->Stats)), &Item->Stats);
    Import(Item, "Stats", "(Grams=5, bBulky=true, Armor=9)");
    EXPECT_EQ(ListProperties(FStats::StaticStruct()), "Grams bBulky Armor Seed Cache Glow ");
    EXPECT_EQ(Item->Stats.Grams, 5);
    EXPECT_TRUE(Item->Stats.bBulky);
    EXPECT_EQ(Item->Stats.Armor, 9);
}

TEST_F(Reflection, AClassMayHaveASecondBaseAndItsOwnAlignment)
{
    UObject* Object = Make<USword>();
    EXPECT_EQ(reinterpret_cast<uintptr_t>(Object) % 64, 0U);
    Cast<IPolishable>(Object)->Polish();
    EXPECT_EQ(ValueOf<int32>(Object, "Edge"), 4);
    EXPECT_EQ(Cast<IPolishable>(Object)->Shine, 7);
    EXPECT_EQ(Cast<UItem>(Cast<IPolishable>(Object)), Object);
    EXPECT_EQ(Cast<IPolishable>(Make()), nullptr);
}

TEST_F(Reflection, CastAndIsAFollowTheClassTree)
{
    const UObject* Sword = Make<USword>();
    static_assert(std::is_same_v<decltype(Cast<UItem>(Sword)), const UItem*>);
    EXPECT_TRUE(Sword->IsA<UItem>() && Sword->IsA<USword>() && Sword->IsA<UObject>());
    EXPECT_FALSE(Sword->IsA<UBag>() || Sword->IsA(nullptr));
    EXPECT_EQ(Cast<UItem>(Sword), Sword);
    EXPECT_EQ(Cast<UBag>(Sword), nullptr);
    EXPECT_EQ(Cast<UBag>(static_cast<UObject*>(nullptr)), nullptr);
    EXPECT_EQ(CastChecked<USword>(Sword), Sword);
    EXPECT_EQ(ErrorOf([&] { CastChecked<UBag>(Sword); }), "cannot cast Sword_0 to UBag");
    EXPECT_EQ(ErrorOf([] { CastChecked<UBag>(static_cast<UObject*>(nullptr)); }), "cannot cast null to UBag");
}

TEST_F(Reflection, ASubclassOfHoldsOnlyItsKind)
{
    EXPECT_EQ(TSubclassOf<UItem>(USword::StaticClass()).GetDefaultObject()->Gold, 200);
    EXPECT_EQ(TSubclassOf<UItem>(UBag::StaticClass()).Get(), nullptr);
    EXPECT_EQ(TSubclassOf<UItem>().GetDefaultObject(), nullptr);
}

TEST_F(Reflection, AClassIsFoundWithOrWithoutItsPrefix)
{
    EXPECT_EQ(FindClass("USword"), USword::StaticClass());
    EXPECT_EQ(FindClass("sword"), USword::StaticClass());
    EXPECT_EQ(FindClass("ASword"), nullptr);
    EXPECT_EQ(FindClass(""), nullptr);
}

TEST_F(Reflection, AnEnumKnowsItsNames)
{
    EXPECT_STREQ(*StaticEnum<ERarity>()->GetNameStringByValue(-1), "Cursed");
    EXPECT_STREQ(*StaticEnum<ERarity>()->GetNameStringByValue(2), "");
    EXPECT_EQ(StaticEnum<EClassFlags>(), nullptr);
}

TEST_F(Reflection, AnInheritedFunctionIsCalledByName)
{
    int32 Count = 2;
    FString Buyer = "Ada";
    int32 Price = 0;
    void* const Arguments[] = {&Count, &Buyer};
    USword::StaticClass()->FindFunction("getprice")->GetSpec().Invoke(Make<USword>(), Arguments, &Price);
    EXPECT_EQ(Price, 403);
    EXPECT_EQ(USword::StaticClass()->FindFunction("Polish"), nullptr);
}

TEST_F(Reflection, NewObjectGivesTheClassOuterAndAUniqueName)
{
    const UItem* First = Make(USword::StaticClass());
    EXPECT_EQ(First->GetClass(), USword::StaticClass());
    EXPECT_EQ(First->GetOuter(), Root.get());
    EXPECT_EQ(First->GetWorld(), nullptr);
    EXPECT_NE(First->GetFName(), Make<USword>()->GetFName());
    EXPECT_STREQ(*NewObject<UItem>(Root.get(), "Épée")->GetName(), "Épée");
}

TEST_F(Reflection, AnObjectThatCannotBeMadeIsRefused)
{
    EXPECT_EQ(ErrorOf([&] { Make<URelic>(); }), "URelic is abstract, so no object of it can be made");
    EXPECT_EQ(ErrorOf([&] { Make<USpell>(); }), "USpell is abstract, so no object of it can be made");
    EXPECT_EQ(ErrorOf([&] { Make(UBag::StaticClass()); }), "cannot make a UItem from UBag");
    EXPECT_EQ(ErrorOf([&] { Make(nullptr); }), "cannot make a UItem from a null class");
    EXPECT_EQ(ErrorOf([] { const UItem OnStack; }),
              "a UObject must be made by NewObject, SpawnActor or CreateDefaultSubobject");
}

TEST_F(ClassDefaults, TheDefaultObjectIsOneTemplateThatRanPostInitProperties)
{
    EXPECT_EQ(GetDefault<USword>(), GetDefault<USword>());
    EXPECT_EQ(GetDefault<USword>()->GoldAtPostInit, 200);
    EXPECT_TRUE(GetDefault<UBag>()->IsTemplate() && GetDefault<UBag>()->Lining->IsTemplate());
    EXPECT_FALSE(Make<UBag>()->Lining->IsTemplate());
    EXPECT_EQ(GetDefault<URelic>()->Gold, 100);
    EXPECT_EQ(GetDefault<USpell>(), nullptr);
}

TEST_F(ClassDefaults, AnOverrideComesAfterTheConstructorAndBeforePostInitProperties)
{
    const UItem* Earlier = Make();
    const UItem* EarlierDefault = GetDefault<UItem>();
    SetClassDefault("Item.Gold=5");
    EXPECT_EQ(Make()->GoldAtPostInit, 5);
    EXPECT_EQ(Make<USword>()->GoldAtPostInit, 5);
    EXPECT_EQ(GetDefault<UItem>()->Gold, 5);
    EXPECT_EQ(Earlier->Gold, 100);
    EXPECT_EQ(EarlierDefault->Gold, 100);

    ResetClassDefaults();
    EXPECT_EQ(Make()->Gold, 100);
    EXPECT_EQ(GetDefault<UItem>()->Gold, 100);
}

TEST_F(ClassDefaults, ASubclassWinsOverItsParentAndALaterOverrideOverAnEarlier)
{
    SetClassDefault("USword.Gold=1");
    SetClassDefault("UItem.Gold=2");
    SetClassDefault("uitem.gold=3");
    EXPECT_EQ(Make<USword>()->Gold, 1);
    EXPECT_EQ(Make()->Gold, 3);
}

TEST_F(ClassDefaults, EveryTypeCanBeSet)
{
    for (const char* Assignment : {"bKnown=true",
                                   "bRight=1",
                                   "Tiny=-128",
                                   "Stack=65535",
                                   "Debt=-9223372036854775808",
                                   "Wear= 0.5\r",
                                   "Mask=18446744073709551615",
                                   "Charge=1e300",
                                   "Rarity=ERarity::Cursed",
                                   "Label=a=b, (ç)",
                                   "Tag=Fire",
                                   "Title=The Blade",
                                   "Size=(1,2,3)",
                                   "Tilt=(Yaw=90)",
                                   "Stats.Grams=4",
                                   "Stats.bBulky=true",
                                   "Serial=8",
                                   R"x(Runes=(a, "b,c)", ""))x",
                                   "Costs=((Iron,2),(Key=Wood,Value=3))",
                                   "Upgrade=Sword"})
    {
        SetClassDefault(std::string("Item.") + Assignment);
    }
    const UItem& Item = *Make();
    EXPECT_TRUE(Item.bKnown && Item.bRight && !Item.bLeft && Item.Stats.bBulky);
    EXPECT_EQ(std::tuple(Item.Tiny, Item.Stack, Item.Debt, Item.Mask), std::tuple(-128, 65535, INT64_MIN, UINT64_MAX));
    EXPECT_EQ(std::tuple(Item.Wear, Item.Charge, Item.Rarity), std::tuple(0.5f, 1e300, ERarity::Cursed));
    EXPECT_STREQ(*(Item.Label + "|" + Item.Tag.ToString() + "|" + Item.Title.ToString()), "a=b, (ç)|Fire|The Blade");
    EXPECT_EQ(Item.Size, FVector(1, 2, 3));
    EXPECT_EQ(Item.Tilt, FRotator(0, 90, 0));
    EXPECT_EQ(std::tuple(Item.Stats.Grams, Item.Stats.Armor, Item.GetSerial()), std::tuple(4, 1, 8));
    EXPECT_EQ(Item.Runes, (TArray<FString>{"a", "b,c)", ""}));
    EXPECT_EQ(Item.Costs, (TMap<FName, int32>{{"Iron", 2}, {"Wood", 3}}));
    EXPECT_EQ(Item.Upgrade.Get(), USword::StaticClass());
}

TEST_F(ClassDefaults, ABadAssignmentIsRefusedAtOnceWithItsCause)
{
    const std::pair<std::string, std::string> Cases[] = {
        {"", "expected Class.Property=VALUE"},
        {"Item.Gold", "expected Class.Property=VALUE"},
        {"Gold=1.5", "expected Class.Property=VALUE"},
        {"Axe.Gold=1", "there is no class named Axe"},
        {"Item.Stats.Plain=1", "FStats has no UPROPERTY named Plain; it has Grams, bBulky, Armor, Seed, Cache, Glow"},
        {"Item.Gold.X=1", "Gold is not a struct"},
        {"Item.Gold=", "'' is not a value of type int32"},
        {"Item.Gold=1.5", "'1.5' is not a value of type int32"},
        {"Item.Tiny=128", "'128' is not a value of type int8"},
        {"Item.Mask=-1", "'-1' is not a value of type uint64"},
        {"Item.Wear=1e99", "'1e99' is not a value of type float"},
        {"Item.bLeft=yes", "'yes' is not true or false"},
        {"Item.Rarity=2", "'2' is not one of Cursed, Common, Epic"},
        {"Item.Size=1,2,3", "'1,2,3' is not a list in parentheses, such as (1,2,3) or (X=1,Y=2)"},
        {"Item.Size=(1,2,3,4)", "'4' is not a member of FVector"},
        {"Item.Size=(W=1)", "'W=1' is not a member of FVector"},
        {"Item.Runes=(\"a)", "'(\"a)' is not balanced: a quote or parenthesis is left open"},
        {"Item.Runes=(a),(b)", "'(a),(b)' is not balanced: a quote or parenthesis is left open"},
        {"Item.Upgrade=Bag", "'Bag' is not None or a class that derives from UItem"},
        {"Item.Upgrade=Axe", "'Axe' is not None or a class that derives from UItem"},
        {"Item.Twin=Item_0", "a pointer to an object cannot be set from text"}};
    for (const auto& Case : Cases)
    {
        EXPECT_EQ(ErrorOf([&] { SetClassDefault(Case.first); }), "cannot set " + Case.first + ": " + Case.second);
    }
    EXPECT_EQ(Make()->Gold, 100);
}

TEST_F(ClassDefaults, TextThatFailsHalfwayChangesNothing)
{
    UItem* Item = Make();
    EXPECT_THROW(Import(Item, "Size", "(1,2,three)"), FError);
    EXPECT_EQ(Item->Size, FVector());
}

TEST_F(DerivedClass, MakesObjectsWithItsOwnPropertiesBesideItsParents)
{
    UItem* Lamp = Make(GetScriptedLamp());
    EXPECT_EQ(FindClass("ScriptedLamp"), GetScriptedLamp());
    EXPECT_TRUE(Lamp->IsA(GetScriptedItem()) && Cast<URelic>(Lamp) != nullptr);
    EXPECT_FALSE(ValueOf<bool>(Lamp, "bLit"));
    EXPECT_EQ(ValueOf<FStats>(Lamp, "Fuel").Grams, 10);

    const FString Lore = std::string(1000, 'x');
    ValueOf<FString>(Lamp, "Lore") = Lore;
    Import(Lamp, "Fuel", "(Armor=2)");
    Import(Lamp, "bLit", "true");
    EXPECT_EQ(ValueOf<FString>(Lamp, "Lore"), Lore);
    EXPECT_EQ(ValueOf<FStats>(Lamp, "Fuel").Armor, 2);
    EXPECT_EQ(Lamp->Gold, 100);
    EXPECT_TRUE(ValueOf<FString>(Make(GetScriptedLamp()), "Lore").IsEmpty());
}

TEST_F(DerivedClass, HasDefaultsAndLosesItsPointersToGarbageLikeAnyOther)
{
    UClass* Class = GetScriptedItem();
    SetClassDefault("ScriptedItem.Lore=Old");
    UItem* Item = Make(Class);
    EXPECT_STREQ(*ValueOf<FString>(Item, "Lore"), "Old");

    (ValueOf<UItem*>(Item, "Partner") = Make())->MarkAsGarbage();
    Collect();
    EXPECT_EQ(ValueOf<UItem*>(Item, "Partner"), nullptr);
}

TEST_F(DerivedClass, IsRefusedIfANameIsMissingOrTaken)
{
    const auto ErrorOfDeriving = [](const char* Class, const char* Property)
    {
        return ErrorOf(
            [&]
            {
                FDerivedClasses::Derive(Class, *UItem::StaticClass(),
                                        {.Properties = {{.Name = Property, .Type = &TypeOf<bool>()}}});
            });
    };
    EXPECT_EQ(ErrorOfDeriving("USword", "bNew"), "there already is a class named USword");
    EXPECT_EQ(ErrorOfDeriving("USWORD", "bNew"), "there already is a class named USword");
    EXPECT_EQ(ErrorOfDeriving("", "bNew"), "a class needs a name after its prefix letter");
    EXPECT_EQ(ErrorOfDeriving("UAxe", "gold"), "UAxe already has a property named gold");
    EXPECT_EQ(FindClass("UAxe"), nullptr);
}
