#include "ObjectFixture.h"

#include <Troupe/Object/GCObject.h>
#include <Troupe/Object/ObjectIterator.h>

#include <thread>

namespace
{
using Troupe::Internal::FObjectSet;
using Troupe::Internal::TRoot;

class FCollectorFixture : public FObjectFixture, protected Troupe::Internal::IHeapOwner
{
protected:
    template <class T = UItem>
    T* MakeUnheld(UObject* Outer = nullptr)
    {
        return NewObject<T>(Outer != nullptr ? Outer : Root.get());
    }

    /// A rooted item, and as many more behind it.
    UItem* MakeChain(int32 Length)
    {
        UItem* First = Make();
        for (UItem* Last = First; Length-- > 0; Last = Last->Twin)
        {
            Last->Twin = MakeUnheld();
        }
        return First;
    }

    void Tick(int32 Count = 1)
    {
        while (Count-- > 0)
        {
            FObjects::CollectSomeGarbage(*Root, Seconds += 1.0 / 30, *this);
        }
    }

    /// Returns the number of ticks that it took.
    int32 TraceWhile(const std::function<void()>& Play)
    {
        const uint64 Trace = FObjects::GetNextTrace(*Root);
        FObjects::RequestCollection(*Root);
        int32 Ticks = 1;
        for (Tick(); !FObjects::IsTraceDone(*Root, Trace) && Ticks < 1000; ++Ticks)
        {
            Play();
            Tick();
        }
        return Ticks;
    }

    bool IsReadyToCollect() const override { return bReady; }
    void ForgetGarbage(const FObjectSet& /*Garbage*/) override {}

    double Seconds = 0;
    bool bReady = true;
};

using Reachability = FCollectorFixture;
using SpreadCollection = FCollectorFixture;
using Finding = FCollectorFixture;

struct FHoard : FGCObject
{
    using FGCObject::FGCObject;

    void AddReferencedObjects(FReferenceCollector& Collector) override
    {
        Collector.AddReferencedObject(One);
        Collector.AddReferencedObjects(Many);
        Collector.AddReferencedObjects(Pairs);
    }

    UItem* One = nullptr;
    TArray<TObjectPtr<UItem>> Many;
    TMap<UItem*, UItem*> Pairs;
};
}

TEST_F(Reachability, WhatNothingKeepsIsCollectedThoughItIsACycle)
{
    UItem* Item = Make();
    Item->Twin = MakeUnheld();
    Item->Twin->Twin = Item;
    const TWeakObjectPtr<UItem> Weak = Item;
    Collect();
    EXPECT_TRUE(Item->IsRooted() && !Item->IsPendingKill());
    EXPECT_EQ(CountItems(), 2);
    Item->RemoveFromRoot();
    Collect();
    EXPECT_TRUE(Weak.IsStale());
    EXPECT_EQ(CountItems(), 0);
}

TEST_F(Reachability, EveryKindOfPropertyKeepsButAWeakOne)
{
    UBag& Bag = *Make<UBag>();
    auto* Shelf = MakeUnheld<UShelf>();
    Bag.Anything = Shelf;
    Bag.Pouch = {MakeUnheld(), {{nullptr, {{MakeUnheld<USword>(), {}}}}}};
    Bag.Items = {MakeUnheld()};
    Bag.Favourites = {MakeUnheld()};
    Bag.Counts = {{MakeUnheld(), 1}};
    Bag.Shelves = {{"Top", {MakeUnheld()}}};
    Shelf->Row = {MakeUnheld()};
    const int32 Held = CountItems();
    Shelf->Seen = MakeUnheld();
    Collect();
    EXPECT_EQ(CountItems(), Held);
    EXPECT_TRUE(Shelf->Seen.IsStale());

    const int32 Farewells = UShelf::Farewells;
    Bag.Anything = nullptr;
    Collect();
    EXPECT_EQ(CountItems(), Held - 3);
    EXPECT_EQ(UShelf::Farewells, Farewells + 1);
}

TEST_F(Reachability, AnInnerKeepsItsOuterAndNotTheReverse)
{
    UItem* Outer = MakeUnheld();
    const TWeakObjectPtr<UItem> Sibling = MakeUnheld(Outer);
    Make()->Twin = MakeUnheld(Outer);
    Collect();
    EXPECT_EQ(CountItems(), 3);
    EXPECT_FALSE(Sibling.IsValid());
    EXPECT_EQ(FObjects::GetInners(*Outer).Num(), 1);
}

TEST_F(Reachability, GarbageKeepsNothing)
{
    UItem* Item = Make();
    Item->Twin = MakeUnheld();
    Item->MarkAsGarbage();
    EXPECT_TRUE(Item->IsPendingKill());
    Collect();
    EXPECT_EQ(CountItems(), 0);
}

TEST_F(Reachability, NothingIsFreedUntilAllThatEndWithItHaveHadBeginDestroy)
{
    MakeUnheld<UTrap>(MakeUnheld<UTrap>());
    MakeUnheld<UTrap>();
    TArray<int32> ItemsLeft;
    UTrap::OnBeginDestroy = [&](UTrap& /*Trap*/) { ItemsLeft.Add(CountItems()); };
    Collect();
    EXPECT_EQ(ItemsLeft, (TArray<int32>{3, 3, 3}));
    EXPECT_EQ(CountItems(), 0);
}

TEST_F(Reachability, WhatBeginDestroyMakesInItsObjectEndsWithIt)
{
    MakeUnheld<UTrap>();
    const int32 Farewells = UShelf::Farewells;
    UTrap::OnBeginDestroy = [&](UTrap& Trap) { MakeUnheld<UShelf>(&Trap); };
    Collect();
    EXPECT_EQ(UShelf::Farewells, Farewells + 1);
    EXPECT_EQ(CountItems(), 0);
    Collect();
    EXPECT_EQ(UShelf::Farewells, Farewells + 1);
}

TEST_F(Reachability, AnFGCObjectKeepsWhileItLivesAndLosesWhatIsDestroyed)
{
    {
        FHoard Hoard;
        UItem* Gone = MakeUnheld();
        Hoard.One = Gone;
        Hoard.Many = {MakeUnheld(), Gone};
        Hoard.Pairs = {{Gone, MakeUnheld()}, {NewObject<UItem>(), Gone}};
        Collect();
        EXPECT_EQ(CountItems(), 4);
        Gone->MarkAsGarbage();
        Collect();
        EXPECT_EQ(Hoard.One, nullptr);
        EXPECT_TRUE(IsValid(Hoard.Many[0]) && Hoard.Many[1] == nullptr);
        EXPECT_TRUE(Hoard.Pairs.Num() == 1 && Hoard.Pairs.begin()->Value == nullptr);
    }
    Collect();
    EXPECT_EQ(CountItems(), 0);
}

TEST_F(Reachability, AnFGCObjectFollowsItsWorldToAnotherThreadAndMayOutliveIt)
{
    FHoard Hoard(Root.get());
    Hoard.One = MakeUnheld();
    MakeUnheld();
    std::thread([&] { Collect(); }).join();
    EXPECT_EQ(CountItems(), 1);
    Root.reset();
    EXPECT_EQ(Hoard.One, nullptr);
}

TEST_F(Reachability, AnObjectWithoutAnOuterIsKeptByAnyWorldOfItsThread)
{
    const TRoot<UObject> Other(FObjects::Make(*UObject::StaticClass(), nullptr, "Other"));
    auto* Holder = NewObject<UItem>(Other.get());
    Holder->AddToRoot();
    Holder->Twin = NewObject<UItem>();
    Holder->Twin->Twin = MakeUnheld();
    Collect();
    FObjects::CollectGarbage(*Other);
    Collect();
    EXPECT_EQ(CountItems(), 3);
    Holder->Twin = nullptr;
    Collect();
    EXPECT_EQ(CountItems(), 1);
}

TEST_F(Reachability, AWorldThatMovesAwayLeavesTheObjectsWithoutAnOuterAlive)
{
    UItem* Holder = Make();
    const TWeakObjectPtr<UItem> Loose = Holder->Twin = NewObject<UItem>();
    std::thread([&] { Collect(); }).join();
    const TRoot<UObject> Other(FObjects::Make(*UObject::StaticClass(), nullptr, "Other"));
    FObjects::CollectGarbage(*Other);
    EXPECT_TRUE(Loose.IsValid());
}

TEST_F(SpreadCollection, ComesByItselfAndWaitsForItsOwner)
{
    UItem* Holder = Make();
    (Holder->Twin = MakeUnheld())->MarkAsGarbage();
    MakeUnheld();
    NewObject<UItem>();
    bReady = false;
    Tick(10);
    EXPECT_EQ(CountItems(), 4);
    bReady = true;
    Tick();
    EXPECT_EQ(Holder->Twin, nullptr);
    Tick(5 * 30);
    EXPECT_EQ(CountItems(), 1);
}

TEST_F(SpreadCollection, OneThatComesByItselfEndsAWaitForATrace)
{
    MakeUnheld();
    const uint64 Trace = FObjects::GetNextTrace(*Root);
    Tick(6 * 30);
    EXPECT_TRUE(FObjects::IsTraceDone(*Root, Trace));
}

TEST_F(SpreadCollection, FreesALittleInEachTick)
{
    MakeChain(5000)->RemoveFromRoot();
    TraceWhile([] {});
    int32 MostFreed = 0;
    for (int32 Index = 0; Index < 20; ++Index)
    {
        const int32 Before = CountItems();
        Tick();
        MostFreed = std::max(MostFreed, Before - CountItems());
    }
    EXPECT_EQ(CountItems(), 0);
    EXPECT_LE(MostFreed, 1000);
}

TEST_F(SpreadCollection, SparesWhatPlayMovesBehindTheTraceOrTakesFromAWeakPointer)
{
    UBag* Bag = Make<UBag>();
    UItem* Middle = MakeChain(20'000);
    for (int32 Index = 0; Index < 10'000; ++Index)
    {
        Middle = Middle->Twin;
    }
    const TWeakObjectPtr<UItem> Dropped = MakeUnheld();
    const TWeakObjectPtr<UItem> Outer = MakeUnheld();
    const int32 Before = CountItems();
    const auto Play = [&]
    {
        if (Bag->Items.IsEmpty())
        {
            Bag->Items = {std::exchange(Middle->Twin, nullptr), Dropped.Get(), MakeUnheld(Outer.Get())};
        }
    };
    EXPECT_GT(TraceWhile(Play), 3);
    Tick(20);
    EXPECT_EQ(CountItems(), Before + 1);
}

TEST_F(SpreadCollection, NeverFreesWhatIsReachableWhateverPlayDoes)
{
    const FRandomStream Random(1);
    UBag* Bag = Make<UBag>();
    Bag->Items.SetNum(4000);
    const auto Pick = [&]() -> UItem*& { return Bag->Items[Random.RandRange(0, Bag->Items.Num() - 1)]; };
    for (int32 Turn = 0; Turn < 60'000; ++Turn)
    {
        UItem* Item = Pick();
        switch (IsValid(Item) ? Random.RandRange(0, 9) : 0)
        {
        case 1: Item->MarkAsGarbage(); break;
        case 2: std::swap(Item->Twin, Pick()); break;
        case 3: Item->Twin = Pick(); break;
        case 4: Pick() = MakeUnheld(Item->GetOuter() == Root.get() ? Item : nullptr); break;
        case 5: Pick() = NewObject<UItem>(); break;
        default: (Item = MakeUnheld())->Twin = Pick(), Pick() = Item;
        }
        if (Turn % 200 == 0)
        {
            FObjects::RequestCollection(*Root);
            Tick();
        }
    }
    Collect();

    TSet<const UObject*> Alive;
    for (const UItem* Item : TObjectRange<UItem>(Root.get()))
    {
        Alive.Add(Item);
    }
    TArray<const UItem*> Waiting(Bag->Items.GetData(), Bag->Items.Num());
    Waiting.Add(Bag->Lining);
    TSet<const UObject*> Reached = {nullptr};
    while (!Waiting.IsEmpty())
    {
        if (const UItem* Item = Waiting.Pop(); !Reached.Contains(Item))
        {
            ASSERT_TRUE(Alive.Contains(Item));
            Reached.Add(Item);
            Waiting.Append({Item->Twin, Cast<UItem>(Item->GetOuter())});
        }
    }
    EXPECT_EQ(Reached.Num() - 1, CountItems());
}

TEST_F(Finding, AnIteratorSeesValidObjectsOfSubclassesInOneWorldOrAll)
{
    const TRoot<UObject> Other(FObjects::Make(*UObject::StaticClass(), nullptr, "Other"));
    const auto List = [](const UObject* Context)
    {
        TSet<UItem*> Items;
        for (TObjectIterator<UItem> It(Context); It; ++It)
        {
            Items.Add(*It);
        }
        return Items;
    };
    UItem* const Items[] = {Make(), Make<USword>(), NewObject<UItem>(), NewObject<UItem>(Other.get())};
    Make()->MarkAsGarbage();
    EXPECT_EQ(List(Root.get()), (TSet<UItem*>{Items[0], Items[1], Items[2]}));
    EXPECT_EQ(List(nullptr), (TSet<UItem*>{Items[0], Items[1], Items[2], Items[3]}));
}

TEST_F(Finding, ByNameOrPathAmongFewOrMany)
{
    for (const int32 Others : {0, 100})
    {
        MakeChain(Others);
        auto* Bag = NewObject<UBag>(Root.get(), "Sack");
        EXPECT_EQ(FindObject<UBag>(Root.get(), "sack"), Bag);
        EXPECT_EQ(FindObject<UItem>(Root.get(), "Sack"), nullptr);
        EXPECT_EQ(FindObject<UItem>(Root.get(), "Sack.Lining"), Bag->Lining);
        const auto* Later = NewObject<UItem>(Root.get(), "Later");
        EXPECT_EQ(FindObject<UItem>(Root.get(), "Later"), Later);
        Collect();
        EXPECT_EQ(FindObject<UObject>(Root.get(), "Sack"), nullptr);
    }
    const auto* Loose = NewObject<UItem>(GetTransientPackage(), "Loose");
    EXPECT_EQ(FindObject<UItem>(nullptr, "Loose"), Loose);
}

TEST_F(Finding, ForTheFirstTimeInTheMiddleOfASweep)
{
    const UItem* Kept = MakeChain(100);
    MakeChain(20'000)->RemoveFromRoot();
    for (int32 Ticks = 0; Ticks < 1000 && FObjects::GetInners(*Root).Num() > 101; ++Ticks)
    {
        Tick();
    }
    ASSERT_EQ(CountItems(), 20'102);
    EXPECT_EQ(FindObject<UItem>(Root.get(), Kept->GetName()), Kept);
    Collect();
    EXPECT_EQ(CountItems(), 101);
    for (; Kept != nullptr; Kept = Kept->Twin)
    {
        EXPECT_EQ(FindObject<UItem>(Root.get(), Kept->GetName()), Kept);
    }
}
