#include "SaveFixture.h"

namespace
{
using ObjectsInPlay = FSaveFixture;
}

TEST_F(ObjectsInPlay, AWorldKeepsItsActorsAndComponentsAndWhatTheyPointAt)
{
    Start();
    AKeep& Keep = Spawn();
    const TWeakObjectPtr<UPurse> Purse = NewObject<UPurse>(&Keep);
    Purse->RegisterComponent();
    const TWeakObjectPtr<UTrinket> Held = NewObject<UTrinket>();
    const TWeakObjectPtr<UTrinket> Dropped = NewObject<UTrinket>(&Keep);
    Keep.Things = {Held.Get()};
    GetWorld().ForceGarbageCollection();
    Session->Tick();
    EXPECT_TRUE(Purse.IsValid() && Held.IsValid());
    EXPECT_FALSE(Dropped.IsValid());

    Keep.Destroy();
    Session->TickFor(6);
    EXPECT_FALSE(Held.IsValid());
    EXPECT_FALSE(TObjectIterator<UTrinket>(&GetWorld()));
}

TEST_F(ObjectsInPlay, SmartPointersAreSavedAndReplicated)
{
    Start();
    auto& First = Spawn<ASignpost>("First");
    First.Next = &Spawn<ASignpost>("Second");
    First.Next->Previous = &First;
    Start();
    auto* Restored = FindObject<ASignpost>(&GetWorld(), "First");
    ASSERT_EQ(Restored->Next->Previous, Restored);
    Join("Ada");
    ASSERT_EQ(Session->Converge(), "");
    const ASignpost* Second = Client->Find(Restored)->Next;
    EXPECT_EQ(Second->Previous, Client->Find(Restored));

    Restored->Destroy();
    ASSERT_EQ(Session->Converge(), "");
    EXPECT_FALSE(Second->Previous.IsValid());
}

TEST_F(ObjectsInPlay, ASavedTextReadsInEachClientsOwnLanguage)
{
    Start();
    const FText Town = NSLOCTEXT("Map", "Town", "town");
    Spawn<ASignpost>().Lines = {Town, FText::Format(INVTEXT("{0}: {1} km"), Town, 3)};
    Start();
    const auto JoinWith = [&](const std::string& Word) -> FTestClient&
    {
        const std::string Po = "msgctxt \"Map,Town\"\nmsgid \"town\"\nmsgstr \"" + Word + "\"";
        return Session->Join({.Name = Word, .Translations = FTranslations::Parse(Po)});
    };
    const FTestClient& German = JoinWith("Stadt");
    const FTestClient& French = JoinWith("ville");
    ASSERT_EQ(Session->Converge(), "");
    const auto& Sign = Get<ASignpost>();
    EXPECT_STREQ(*Sign.Lines[1].ToString(), "town: 3 km");
    EXPECT_STREQ(*German.Find(&Sign)->Lines[0].ToString(), "Stadt");
    EXPECT_STREQ(*French.Find(&Sign)->Lines[1].ToString(), "ville: 3 km");
}
