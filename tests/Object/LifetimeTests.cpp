#include "ObjectFixture.h"

#include <thread>

using Troupe::FError;

namespace
{
using Garbage = FObjectFixture;
using WeakPointer = FObjectFixture;

void Spring(UTrap& /*Trap*/)
{
    throw FError("sprung");
}
}

TEST_F(Garbage, IsInvalidAtOnceAndFreedByTheNextCollectionWithAllInsideIt)
{
    UBag* Bag = Make<UBag>();
    const UItem* Other = Make();
    Bag->MarkAsGarbage();
    EXPECT_FALSE(IsValid(Bag) || IsValid(Bag->Lining));
    EXPECT_EQ(CountItems(), 2);
    Collect();
    EXPECT_EQ(CountItems(), 1);
    EXPECT_TRUE(IsValid(Other));
    Root.reset();
    EXPECT_EQ(CountItems(), 0);
}

TEST_F(Garbage, PointersToItBecomeNullInStructsAndContainersAtAnyDepth)
{
    UBag& Bag = *Make<UBag>();
    UItem* Gone = Make<USword>();
    UItem* Kept = Make();
    Bag.Anything = Bag.Lining->Twin = Gone;
    Bag.Pouch = {Gone, {{Kept, {{Gone, {}}}}}};
    Bag.Items = {Gone, Kept, Gone};
    Bag.Shelves = {{"Top", {Kept, Gone}}};
    Gone->MarkAsGarbage();
    Collect();

    EXPECT_EQ(Bag.Anything, nullptr);
    EXPECT_EQ(Bag.Lining->Twin, nullptr);
    EXPECT_EQ(Bag.Pouch.Item, nullptr);
    EXPECT_EQ(Bag.Pouch.Pouches[0].Item, Kept);
    EXPECT_EQ(Bag.Pouch.Pouches[0].Pouches[0].Item, nullptr);
    EXPECT_EQ(Bag.Items, (TArray<UItem*>{nullptr, Kept, nullptr}));
    EXPECT_EQ(Bag.Shelves["Top"], (TArray<UItem*>{Kept, nullptr}));
}

TEST_F(Garbage, KeysThatPointedAtItMergeIntoOneNullAndTheRestAreStillFound)
{
    UBag& Bag = *Make<UBag>();
    UItem* const Items[] = {Make(), Make(), Make()};
    Bag.Favourites = {Items[0], Items[1], Items[2]};
    Bag.Counts = {{Items[0], 1}, {Items[1], 2}, {Items[2], 3}};
    Items[0]->MarkAsGarbage();
    Items[1]->MarkAsGarbage();
    Collect();
    EXPECT_EQ((TSet<UItem*>{nullptr, Items[2]}), Bag.Favourites);
    EXPECT_EQ((TMap<UItem*, int32>{{nullptr, 1}, {Items[2], 3}}), Bag.Counts);
}

TEST_F(Garbage, WhatIsMadeInsideItIsGarbageThroughout)
{
    UBag* Watcher = Make<UBag>();
    UItem* Gone = Make();
    Gone->MarkAsGarbage();
    Watcher->Anything = NewObject<UBag>(Gone)->Lining;
    EXPECT_FALSE(IsValid(Watcher->Anything));
    Collect();
    EXPECT_EQ(Watcher->Anything, nullptr);
}

TEST_F(Garbage, AnObjectWithoutAnOuterLosesItsPointersToo)
{
    UItem* const Loose[] = {NewObject<UItem>(), NewObject<UItem>(), NewObject<UItem>()};
    std::ranges::for_each(Loose, &UObject::AddToRoot);
    Loose[0]->Twin = Loose[1]->Twin = Make();
    Loose[2]->Twin = Make();
    Loose[1]->MarkAsGarbage();
    Loose[0]->Twin->MarkAsGarbage();
    Collect();
    EXPECT_EQ(Loose[0]->Twin, nullptr);
    EXPECT_NE(Loose[2]->Twin, nullptr);
    Root.reset();
    EXPECT_EQ(Loose[2]->Twin, nullptr);
}

TEST_F(Garbage, AnObjectWithoutAnOuterEndsWithItsThread)
{
    int32 ItemsMeanwhile = 0;
    std::thread(
        [&]
        {
            NewObject<UBag>();
            ItemsMeanwhile = CountItems();
        })
        .join();
    EXPECT_EQ(ItemsMeanwhile, 1);
    EXPECT_EQ(CountItems(), 0);
}

TEST_F(Garbage, AConstructorThatThrowsLeavesNothingBehind)
{
    TWeakObjectPtr<UTrap> Weak;
    UTrap::OnConstruct = [&](UTrap& Trap)
    {
        Weak = &Trap;
        Spring(Trap);
    };
    EXPECT_EQ(ErrorOf([&] { Make<UTrap>(); }), "sprung");
    EXPECT_FALSE(Weak.IsValid());
    EXPECT_EQ(CountItems(), 0);
    EXPECT_EQ(Make()->GetClass(), UItem::StaticClass());
}

TEST_F(Garbage, APostInitPropertiesThatThrowsLeavesNothingBehind)
{
    UTrap::OnPostInit = Spring;
    EXPECT_EQ(ErrorOf([&] { Make<UTrap>(); }), "sprung");
    EXPECT_EQ(ErrorOf([] { GetDefault<UTrap>(); }), "sprung");
    Collect();
    EXPECT_EQ(CountItems(), 0);

    UTrap::OnPostInit = UTrap::Ignore;
    EXPECT_NE(GetDefault<UTrap>(), nullptr);
}

TEST_F(WeakPointer, ReadsNullFromTheMomentOfDestructionAndNeverFindsASuccessor)
{
    UItem* Item = Make();
    const TWeakObjectPtr<UItem> Weak = Item;
    TWeakObjectPtr<const UItem> Copy;
    Copy = Weak.Get();
    EXPECT_EQ(Weak->Gold, 100);
    EXPECT_EQ(Copy, Item);

    Item->MarkAsGarbage();
    EXPECT_FALSE(Weak.IsValid() || Copy.IsValid());
    Collect();
    Make();
    EXPECT_EQ(Weak.Get(), nullptr);
    EXPECT_EQ(TWeakObjectPtr<UItem>(Weak), nullptr);
}

TEST_F(WeakPointer, CopiesAreIndependentAndMayOutliveTheWholeTree)
{
    TWeakObjectPtr<UItem> First = Make();
    const TArray<TWeakObjectPtr<UItem>> Copies = {First, First};
    First.Reset();
    EXPECT_FALSE(First.IsValid());
    EXPECT_TRUE(Copies[1].IsValid());
    Root.reset();
    EXPECT_FALSE(Copies[1].IsValid());
}
