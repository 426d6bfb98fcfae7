#include "ArenaTest.h"

#include <Keyboard.h>

namespace Troupe::Testing
{
namespace
{
struct ArenaKeys : testing::Test
{
    void Press(const FString& Key, double SecondsAfter)
    {
        Keyboard.Press(Key, 1.4);
        Keyboard.Advance(SecondsAfter);
    }

    FArenaKeyboard Keyboard;
};
}

TEST_F(ArenaKeys, ADirectionLastsUntilTheNextAndACapitalRuns)
{
    Press("w", 10);
    EXPECT_EQ(Keyboard.GetDirection(), North);
    EXPECT_EQ(Keyboard.GetButtons(), 0);
    Press("D", 10);
    EXPECT_EQ(Keyboard.GetDirection(), East);
    EXPECT_EQ(Keyboard.GetButtons(), EArenaButton::Run);
    Press("x", 0);
    EXPECT_EQ(Keyboard.GetDirection(), FVector());
    EXPECT_EQ(Keyboard.GetButtons(), 0);
}

TEST_F(ArenaKeys, TwoKeysTogetherMakeADiagonalThatTheirRepeatsKeep)
{
    Press("w", 0.03);
    Press("d", 0.5);
    Press("d", 0.03);
    Press("d", 1);
    EXPECT_TRUE(Keyboard.GetDirection().Equals((North + East).GetSafeNormal()));
    Press("d", 0);
    EXPECT_EQ(Keyboard.GetDirection(), East);
}

TEST_F(ArenaKeys, ButtonsLetGoByThemselvesAndAnyKeyEndsLooting)
{
    Press("Left", 0.1);
    EXPECT_EQ(Keyboard.GetButtons(), EArenaButton::Fire);
    EXPECT_EQ(Keyboard.GetAim(), -East);
    Press("e", 1.3);
    EXPECT_EQ(Keyboard.GetButtons(), EArenaButton::Loot);
    Press("1", 0.1);
    EXPECT_EQ(Keyboard.GetButtons(), EArenaButton::Whirl);
    Keyboard.Advance(0.2);
    EXPECT_EQ(Keyboard.GetButtons(), 0);
}
}
