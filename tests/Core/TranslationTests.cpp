#include <Troupe/Core/Translations.h>

#include "ErrorOf.h"

#include <gtest/gtest.h>

#define LOCTEXT_NAMESPACE "Shop"

namespace
{
using Troupe::FTranslations;
using Troupe::FTranslationScope;

constexpr const char* GermanPo = R"(# A comment.
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

msgctxt "Shop,Sword"
msgid "a sword"
msgstr "ein "
"\"Schwert\""

#, fuzzy
msgctxt "Shop,Axe"
msgid "an axe"
msgstr "ein Ast"

#, fuzzy
#~ msgid "gone"
#~ msgstr "weg"

msgctxt "Bought"
msgid "{0} bought {1}"
msgstr "{1} gehört nun {0}"

msgctxt "Shop,Rope"
msgid "a rope"
msgstr ""
)";

std::string Read(const FText& Text)
{
    return *Text.ToString();
}
}

TEST(Translations, ATextReadsInTheLanguageOfTheScope)
{
    const FText Sword = LOCTEXT("Sword", "a sword");
    const FString WindowsPo = "\xEF\xBB\xBF" + FString(GermanPo).Replace("\n", "\r\n");
    for (const FTranslations& German : {FTranslations::Parse(GermanPo), FTranslations::Parse(WindowsPo.View())})
    {
        EXPECT_EQ(Read(Sword), "a sword");
        EXPECT_EQ(Read(German.Translate(Sword)), "ein \"Schwert\"");
        EXPECT_TRUE(German.Translate(Sword) == Sword);

        const FTranslationScope Scope(German);
        EXPECT_EQ(Read(Sword), "ein \"Schwert\"");
        EXPECT_EQ(Read(NSLOCTEXT("Other", "Sword", "a sword")), "a sword");
        EXPECT_EQ(Read(LOCTEXT("Sword", "a newer sword")), "a newer sword");
        EXPECT_EQ(Read(LOCTEXT("Axe", "an axe")), "an axe");
        EXPECT_EQ(Read(LOCTEXT("Rope", "a rope")), "a rope");
    }
}

TEST(Translations, AFormattedTextIsTranslatedPartByPart)
{
    const FText Two = FText::Format(INVTEXT("{N} x {What}"), {{"N", 2}, {"What", LOCTEXT("Sword", "a sword")}});
    const FText Line = FText::Format(LOCTEXT("Bought", "{0} bought {1}"), FText::FromString("{1}"), Two);
    EXPECT_EQ(Read(Line), "{1} bought 2 x a sword");
    EXPECT_EQ(Read(FTranslations::Parse(GermanPo).Translate(Line)), "2 x ein \"Schwert\" gehört nun {1}");
    EXPECT_EQ(Read(FText::Format(INVTEXT("`{0} {0} {1} {2} {"), 2.50, 100.0)), "{0} 2.5 100 {2} {");
}

TEST(Translations, ABadRecipeFromAPeerReadsAsItsSource)
{
    FString Bomb = R"(["","","0123456789"])";
    for (int32 Depth = 0; Depth < 50; ++Depth)
    {
        Bomb = R"(["","","{0}{0}{0}",{"0":)" + Bomb + "}]";
    }
    for (const FString& Recipe : {Bomb, FString("["), FString("[1,2,3,4]")})
    {
        EXPECT_EQ(Read(FTranslations::Parse(GermanPo).Translate(NSLOCTEXT("{}", Recipe, "plain"))), "plain");
    }
}

TEST(Translations, AFaultNamesItsLine)
{
    const auto FaultOf = [](const char* Po) { return ErrorOf([&] { FTranslations::Parse(Po); }); };
    EXPECT_EQ(FaultOf("msgid \"a\"\nmsgstr \"b"), "line 2: expected one string in double quotes");
    EXPECT_EQ(FaultOf("\nmsgstr \"b\""), "line 2: this msgstr has no msgid");
    EXPECT_EQ(FaultOf("msgid \"a\"\nmsgid \"b\""), "line 2: the entry before this has no msgstr");
    EXPECT_EQ(FaultOf("msgid \"a\"\nmsgstr \"\xE4\""), "line 2: this is not UTF-8");
    EXPECT_EQ(FaultOf("key = \"a\""), "line 1: expected msgctxt, msgid, msgstr or a comment");
    EXPECT_EQ(FaultOf("msgid \"a\"\nmsgstr \"b\"\nmsgid \"a\"\nmsgstr \"c\""),
              "line 3: this text has been translated already");
    EXPECT_EQ(ErrorOf([] { FTranslations::Load("/no/de.po"); }), "cannot read /no/de.po: No such file or directory");
}

#undef LOCTEXT_NAMESPACE
