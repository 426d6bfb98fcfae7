#include <Troupe/Core/Core.h>

#include "ErrorOf.h"

#include <gtest/gtest.h>

#include <memory>

/// Stands in for replication, which edits a set's or a map's elements in place.
struct Troupe::Internal::FContainerAccess
{
    template <typename TContainer>
    static void Overwrite(TContainer& Container, const TArray<typename TContainer::ElementType>& Elements)
    {
        Container.Elements = Elements;
        Container.Reindex();
    }
};

namespace
{
using FInts = TArray<int32>;

struct FTree
{
    TArray<FTree> Children;
    TMap<FName, FTree> Named;

    bool operator==(const FTree&) const = default;
};

/// Counts the comparisons that a container makes, which measures its work without a clock.
template <typename T>
struct TCountedKey
{
    T Value;
    int64* Comparisons;

    bool operator==(const TCountedKey& Other) const
    {
        ++*Comparisons;
        return Value == Other.Value;
    }
    friend uint32 GetTypeHash(const TCountedKey& Key) { return GetTypeHash(Key.Value); }
};

template <typename TMakeKey>
int64 CountComparisonsPerKey(TMakeKey MakeKey)
{
    constexpr uint32 NumKeys = 4096;
    int64 Comparisons = 0;
    TSet<TCountedKey<decltype(MakeKey(0))>> Set;
    for (uint32 Index = 0; Index < NumKeys; ++Index)
    {
        Set.Add({MakeKey(Index), &Comparisons});
    }
    EXPECT_EQ(Set.Num(), NumKeys);
    return Comparisons / NumKeys;
}

enum class EDoor : uint8
{
    None = 0,
    Open = 1,
    Locked = 2
};
ENUM_CLASS_FLAGS(EDoor)
}

TEST(Array, AddsFindsAndRemoves)
{
    FInts Array{5, 6};
    EXPECT_EQ(Array.Add(5), 2);
    EXPECT_EQ(Array.AddUnique(6), 1);
    EXPECT_EQ(Array.Insert(7, 3), 3);
    EXPECT_EQ(Array.Find(7), 3);
    EXPECT_EQ(Array.Find(8), INDEX_NONE);
    EXPECT_EQ(Array.Last(1), 5);
    EXPECT_EQ(Array.RemoveSingle(5), 1);
    EXPECT_EQ(Array, (FInts{6, 5, 7}));
    Array.Swap(0, 2);
    EXPECT_EQ(Array.Pop(), 6);
    Array.SetNum(3);
    EXPECT_EQ(Array, (FInts{7, 5, 0}));
}

TEST(Array, SearchesByPredicate)
{
    FInts Array{1, 2, 3, 4};
    const auto IsEven = [](int32 Number) { return Number % 2 == 0; };
    EXPECT_EQ(Array.FindByPredicate(IsEven), &Array[1]);
    EXPECT_EQ(Array.FilterByPredicate(IsEven), (FInts{2, 4}));
    EXPECT_EQ(Array.RemoveAll(IsEven), 2);
    EXPECT_FALSE(Array.ContainsByPredicate(IsEven));
    EXPECT_EQ(Array.FindByPredicate(IsEven), nullptr);
}

TEST(Array, RefusesBadIndicesAndCountsWithoutChanging)
{
    FInts Array{1, 2, 3};
    EXPECT_EQ(ErrorOf([&] { Array[3]; }), "index 3 is out of range for size 3");
    EXPECT_EQ(ErrorOf([&] { Array[-1]; }), "index -1 is out of range for size 3");
    EXPECT_EQ(ErrorOf([&] { Array.Insert(0, 4); }), "index 4 is out of range for size 3");
    EXPECT_EQ(ErrorOf([&] { Array.RemoveAt(3); }), "index 3 is out of range for size 3");
    EXPECT_EQ(ErrorOf([&] { Array.RemoveAt(2, INT32_MAX); }), "index 2147483648 is out of range for size 3");
    EXPECT_EQ(ErrorOf([&] { Array.RemoveAtSwap(3); }), "index 3 is out of range for size 3");
    EXPECT_EQ(ErrorOf([&] { Array.SetNum(-2); }), "count -2 is negative");
    EXPECT_EQ(ErrorOf([&] { Array.Empty(-2); }), "count -2 is negative");
    EXPECT_EQ(ErrorOf([] { FInts().Pop(); }), "index -1 is out of range for size 0");
    EXPECT_EQ(Array, (FInts{1, 2, 3}));
}

TEST(Array, HoldsAddressableBools)
{
    TArray<bool> Flags{true, false};
    Flags.SetNum(3);
    bool* Data = Flags.GetData();
    Data[1] = true;
    EXPECT_EQ(&Flags[2], Data + 2);
    EXPECT_EQ(Flags, (TArray<bool>{true, true, false}));
    EXPECT_EQ(Flags.Remove(true), 2);
}

TEST(Array, TakesItsOwnElementsAsArguments)
{
    TArray<FString> Array{"a string too long to be stored inline", "b"};
    Array.Add(Array[0]);
    Array.Append(Array);
    EXPECT_EQ(Array.Remove(Array[0]), 4);
    Array.Init(Array[0], 3);
    EXPECT_EQ(FString::Join(Array, "").View(), "bbb");
}

TEST(Array, SortsPointersByWhatTheyPointAt)
{
    int32 Numbers[] = {2, 3, 1};
    TArray<int32*> Pointers{&Numbers[0], &Numbers[1], &Numbers[2]};
    Pointers.Sort();
    EXPECT_EQ(Pointers, (TArray<int32*>{&Numbers[2], &Numbers[0], &Numbers[1]}));
    Pointers.Sort([](int32 A, int32 B) { return A > B; });
    EXPECT_EQ(*Pointers[0], 3);
}

TEST(Containers, HoldMoveOnlyElements)
{
    TArray<std::unique_ptr<int32>> Array;
    auto Seven = std::make_unique<int32>(7);
    Array.Add(MoveTemp(Seven));
    TMap<int32, std::unique_ptr<int32>> Map;
    Map.Add(1, Array.Pop());
    EXPECT_EQ(*Map[1], 7);
}

TEST(Containers, HoldTheTypeThatDeclaresThem)
{
    FTree Tree;
    Tree.Children.AddDefaulted_GetRef().Named.Add("Leaf");
    FTree Copy = Tree;
    EXPECT_TRUE(Copy == Tree);
    Copy.Children[0].Named["Leaf"].Children.Emplace();
    EXPECT_FALSE(Copy == Tree);
}

TEST(Containers, IteratorsVisitEveryElementOnceWhileRemoving)
{
    const auto RemoveOdd = [](auto Container)
    {
        FInts Visited;
        for (auto It = Container.CreateIterator(); It; ++It)
        {
            Visited.Add(*It);
            if (*It % 2 == 1)
            {
                It.RemoveCurrent();
                EXPECT_THROW(It.RemoveCurrent(), Troupe::FError);
            }
        }
        Visited.Sort();
        EXPECT_EQ(Visited, (FInts{1, 2, 3, 4, 5}));
        return Container;
    };
    EXPECT_EQ(RemoveOdd(FInts{1, 2, 3, 4, 5}), (FInts{2, 4}));
    EXPECT_EQ(RemoveOdd(TSet<int32>{1, 2, 3, 4, 5}), (TSet<int32>{2, 4}));
}

TEST(Set, KeepsInsertionOrderAndFillsHolesFromTheEnd)
{
    TSet<int32> Set{30, 10, 20, 10, 40};
    EXPECT_EQ(Set.Array(), (FInts{30, 10, 20, 40}));
    EXPECT_EQ(Set.Remove(30), 1);
    EXPECT_EQ(Set.Remove(30), 0);
    EXPECT_EQ(Set.Array(), (FInts{40, 10, 20}));
    EXPECT_EQ(Set, (TSet<int32>{10, 20, 40}));
    EXPECT_NE(Set, (TSet<int32>{10, 20, 41}));
}

TEST(Set, AddReplacesAnEqualElement)
{
    TSet<FString> Set{"gold"};
    bool bWasPresent = false;
    Set.Add("GOLD", &bWasPresent);
    EXPECT_TRUE(bWasPresent);
    EXPECT_EQ(Set.Find("Gold")->View(), "GOLD");
}

TEST(Set, TakesEveryCoreTypeAsAKey)
{
    const auto ExpectTwoKeys = []<typename T>(const T& A, const T& B) { EXPECT_EQ((TSet<T>{A, B, A}).Num(), 2); };
    ExpectTwoKeys(true, false);
    ExpectTwoKeys(EDoor::Open, EDoor::Locked);
    ExpectTwoKeys(&PI, &SMALL_NUMBER);
    ExpectTwoKeys(FText(), FText::FromString("a"));
    ExpectTwoKeys(FIntPoint(1, 2), FIntPoint(2, 1));
    ExpectTwoKeys(FVector2D(1, 2), FVector2D(2, 1));
    ExpectTwoKeys(FRotator(), FRotator(0, 360, 0));
    ExpectTwoKeys(FTransform(), FTransform(FVector::UpVector));
    EXPECT_TRUE(TSet<FVector>{FVector::ZeroVector}.Contains(-FVector::ZeroVector));
}

TEST(Set, PatternedKeysCostAFewComparisonsEach)
{
    EXPECT_LT(CountComparisonsPerKey([](uint32 Index) { return Index; }), 4);
    EXPECT_LT(CountComparisonsPerKey([](uint32 Index) { return Index << 20; }), 4);
    EXPECT_LT(CountComparisonsPerKey([](uint64 Index) { return Index << 52; }), 4);
    EXPECT_LT(CountComparisonsPerKey([](uint64 Index) { return Index << 32 | Index; }), 4);
    EXPECT_LT(CountComparisonsPerKey([](int32 Index) { return FIntPoint(Index, -Index); }), 4);
    EXPECT_LT(CountComparisonsPerKey([](int32 Index) { return FName(FString::Printf("%040d", Index)); }), 4);
    EXPECT_LT(CountComparisonsPerKey([](int32) { return std::nan(""); }), 4);
}

TEST(Map, FindsByKeyAndAddsOnlyWhenAsked)
{
    TMap<FName, int32> Map{{"Gold", 1}, {"Wood", 2}};
    Map.Add("GOLD", 3);
    Map.FindOrAdd("Iron") += 4;
    EXPECT_EQ(Map["gold"], 3);
    EXPECT_EQ(Map.FindRef("Iron"), 4);
    EXPECT_EQ(Map.FindRef("Silk"), 0);
    EXPECT_EQ(Map.Find("Silk"), nullptr);
    EXPECT_EQ(ErrorOf([&] { Map["Silk"] = 1; }), "the map has no such key");

    TArray<FName> Keys{"Stale"};
    EXPECT_EQ(Map.GetKeys(Keys), 3);
    EXPECT_TRUE(Keys == (TArray<FName>{"Gold", "Wood", "Iron"}));
    FInts Values;
    Map.GenerateValueArray(Values);
    EXPECT_EQ(Values, (FInts{3, 2, 4}));
}

TEST(Map, IteratorsEditAndRemovePairs)
{
    using FMap = TMap<int32, int32>;
    FMap Map{{1, 10}, {2, 20}, {3, 30}};
    for (auto It = Map.CreateIterator(); It; ++It)
    {
        ++It.Value();
        if (It.Key() == 1)
        {
            It.RemoveCurrent();
        }
    }
    for (auto& [Key, Value] : Map)
    {
        Value += Key;
    }
    EXPECT_TRUE(Map == (FMap{{2, 23}, {3, 34}}));
    EXPECT_FALSE(Map == (FMap{{2, 23}, {3, 35}}));
}

TEST(Map, ReindexFollowsEditedElementsAndDropsLaterDuplicates)
{
    TMap<int32, int32> Map{{1, 10}};
    Troupe::Internal::FContainerAccess::Overwrite(Map, {{2, 20}, {3, 30}, {2, 21}, {4, 40}});
    FInts Keys;
    Map.GetKeys(Keys);
    EXPECT_EQ(Keys, (FInts{2, 3, 4}));
    EXPECT_EQ(Map[2], 20);
    EXPECT_EQ(Map[4], 40);
    EXPECT_FALSE(Map.Contains(1));
}

TEST(EnumFlags, CombineAndTest)
{
    EDoor Door = EDoor::Open;
    EXPECT_TRUE(EnumHasAnyFlags(Door, EDoor::Open | EDoor::Locked));
    EXPECT_FALSE(EnumHasAllFlags(Door, EDoor::Open | EDoor::Locked));
    Door |= EDoor::Locked;
    EXPECT_TRUE(EnumHasAllFlags(Door, EDoor::Open | EDoor::Locked));
    Door &= ~EDoor::Open;
    EXPECT_EQ(Door, EDoor::Locked);
    EXPECT_TRUE(!(Door ^ EDoor::Locked));
}
