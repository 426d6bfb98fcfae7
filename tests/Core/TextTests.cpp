#include <Troupe/Core/Array.h>
#include <Troupe/Core/Name.h>
#include <Troupe/Core/String.h>
#include <Troupe/Core/Text.h>

#include "ErrorOf.h"

#include <gtest/gtest.h>

using namespace std::string_view_literals;

TEST(String, OperatorsAndHashIgnoreCaseButEqualsDoesNot)
{
    const FString Text = "A Chest Of Gold";
    EXPECT_TRUE(Text == "a chest of gold");
    EXPECT_EQ(GetTypeHash(Text), GetTypeHash(Text.ToUpper()));
    EXPECT_FALSE(Text.Equals("a chest of gold"));
    EXPECT_TRUE(Text.Equals("a chest of gold", ESearchCase::IgnoreCase));
    EXPECT_TRUE(FString("apple") < "Banana");
    EXPECT_TRUE(FString("app") < "APPLE");
    EXPECT_GT(FString("apple").Compare("Banana"), 0);
}

TEST(String, CaseLeavesOtherScriptsAlone)
{
    EXPECT_EQ(FString("éa金").ToUpper().View(), "éA金");
    EXPECT_EQ(FString("ÉA金").ToLower().View(), "Éa金");
    EXPECT_FALSE(FString("é") == "É");
    EXPECT_TRUE(FString("z") < "é");
}

TEST(String, KeepsEmbeddedNuls)
{
    const FString Text = "a\0b"sv;
    EXPECT_EQ((Text + Text).View(), "a\0ba\0b"sv);
    EXPECT_FALSE(Text == FString("a\0c"sv));
    EXPECT_EQ(Text.Find("b"), 2);
    EXPECT_STREQ(*Text, "a");
}

TEST(String, NullPointerIsEmpty)
{
    EXPECT_TRUE(FString(static_cast<const TCHAR*>(nullptr)).IsEmpty());
}

TEST(String, Concatenates)
{
    FString Text = "<" + FString("a") + "b";
    Text += '>';
    Text += Text;
    EXPECT_EQ(Text.View(), "<ab><ab>");
}

TEST(String, FormatsToAnyLength)
{
    EXPECT_EQ(FString::Printf(TEXT("%s has %d%%"), *FString("Ann"), 7).View(), "Ann has 7%");
    EXPECT_EQ(FString::Printf("%5000d", 1).Len(), 5000);
    EXPECT_EQ(FString::FromInt(-12).View(), "-12");
    EXPECT_EQ(FString::SanitizeFloat(2.5).View(), "2.5");
    EXPECT_EQ(FString::SanitizeFloat(100).View(), "100.0");
    EXPECT_EQ(FString::SanitizeFloat(-1e-9).View(), "0.0");
}

TEST(String, SearchesFromEitherEnd)
{
    const FString Text = "one Two one";
    EXPECT_EQ(Text.Find("two"), 4);
    EXPECT_EQ(Text.Find("two", ESearchCase::CaseSensitive), INDEX_NONE);
    EXPECT_EQ(Text.Find("one", ESearchCase::IgnoreCase, ESearchDir::FromStart, 1), 8);
    EXPECT_EQ(Text.Find("one", ESearchCase::IgnoreCase, ESearchDir::FromStart, 99), INDEX_NONE);
    EXPECT_EQ(Text.Find("one", ESearchCase::IgnoreCase, ESearchDir::FromEnd), 8);
    EXPECT_EQ(Text.Find("one", ESearchCase::IgnoreCase, ESearchDir::FromEnd, 10), 0);
    EXPECT_TRUE(Text.Contains("TWO"));
    EXPECT_FALSE(Text.Contains("three"));
}

TEST(String, MatchesItsEnds)
{
    const FString Text = "Chest";
    EXPECT_TRUE(Text.StartsWith("ch"));
    EXPECT_TRUE(Text.EndsWith("EST"));
    EXPECT_FALSE(Text.StartsWith("ch", ESearchCase::CaseSensitive));
    EXPECT_FALSE(Text.StartsWith("Chests"));
    EXPECT_FALSE(Text.EndsWith("A Chest"));
    EXPECT_FALSE(Text.StartsWith(""));
    EXPECT_FALSE(Text.EndsWith(""));
}

TEST(String, SlicesAreClampedButAnIndexIsChecked)
{
    const FString Text = "abcde";
    EXPECT_EQ(Text.Left(2).View(), "ab");
    EXPECT_EQ(Text.Left(-1).View(), "");
    EXPECT_EQ(Text.Right(2).View(), "de");
    EXPECT_EQ(Text.Right(99).View(), "abcde");
    EXPECT_EQ(Text.Right(INT32_MIN).View(), "");
    EXPECT_EQ(Text.RightChop(2).View(), "cde");
    EXPECT_EQ(Text.Mid(1, 2).View(), "bc");
    EXPECT_EQ(Text.Mid(3).View(), "de");
    EXPECT_EQ(Text.Mid(-1, 3).View(), "ab");
    EXPECT_EQ(Text.Mid(INT32_MAX).View(), "");
    EXPECT_EQ(Text[4], 'e');
    EXPECT_EQ(ErrorOf([&] { Text[5]; }), "index 5 is out of range for size 5");
}

TEST(String, SplitsJoinsReplacesAndTrims)
{
    TArray<FString> Parts;
    EXPECT_EQ(FString("a,,b,").ParseIntoArray(Parts, ",", false), 4);
    EXPECT_EQ(FString::Join(Parts, "; ").View(), "a; ; b; ");
    EXPECT_EQ(FString("a,,b,").ParseIntoArray(Parts, ","), 2);
    EXPECT_EQ(FString().ParseIntoArray(Parts, ",", false), 0);
    EXPECT_EQ(FString("aAb").Replace("a", "aa").View(), "aaaab");
    EXPECT_EQ(FString("ab").Replace("", "x").View(), "ab");
    EXPECT_EQ(FString(" \ta b\r\n").TrimStartAndEnd().View(), "a b");
}

TEST(Name, IgnoresCaseButKeepsIt)
{
    const FName Name = "GoldKey";
    EXPECT_TRUE(Name == "goldkey");
    EXPECT_TRUE(Name == FString("GOLDKEY"));
    EXPECT_FALSE(Name == "GoldKeys"sv);
    EXPECT_EQ(GetTypeHash(Name), GetTypeHash(FName("goldkey")));
    EXPECT_EQ(FName("goldKEY").ToString().View(), "goldKEY");
    EXPECT_TRUE(FName("a").LexicalLess("B"));
}

TEST(Name, HasOneNone)
{
    for (const FName& Name : {FName(), FName(""), FName("None"), FName("NONE")})
    {
        EXPECT_TRUE(Name.IsNone());
        EXPECT_TRUE(Name == NAME_None);
        EXPECT_EQ(GetTypeHash(Name), GetTypeHash(NAME_None));
        EXPECT_EQ(Name.View(), "");
        EXPECT_EQ(Name.ToString().View(), "None");
    }
    EXPECT_FALSE(FName("Nonesuch").IsNone());
}

TEST(Text, ReadsAsItsSourceAndKeepsItsIdentity)
{
    const FText Keyed = FText::AsLocalizable("Menu", "Quit", "Leave");
    const FText Plain = FText::FromString("Leave");
    EXPECT_EQ(Keyed.ToString().View(), "Leave");
    EXPECT_TRUE(Keyed.EqualTo(Plain));
    EXPECT_FALSE(Keyed == Plain);
    EXPECT_FALSE(Keyed == FText::AsLocalizable("Menu", "quit", "Leave"));
    EXPECT_FALSE(Plain.EqualTo(FText::FromString("leave")));
    EXPECT_TRUE(Plain == FText::FromName("Leave"));
    EXPECT_EQ(GetTypeHash(Plain), GetTypeHash(FText::FromName("Leave")));
    EXPECT_TRUE(FText::GetEmpty().IsEmpty());
}
