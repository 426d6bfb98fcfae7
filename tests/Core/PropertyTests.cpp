#include <Troupe/Core/Array.h>
#include <Troupe/Core/Map.h>
#include <Troupe/Core/Value.h>
#include <Troupe/Internal/Log.h>

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <map>

namespace
{
/// Runs `Property` on the same 300 cases every time, and prints the smallest one that fails.
template <typename TProperty>
void ExpectHolds(TProperty Property)
{
    rc::detail::TestParams Parameters;
    Parameters.seed = 1;
    Parameters.maxSuccess = 300;
    rc::detail::TestListenerAdapter Quiet;
    const std::unordered_map<std::string, rc::detail::Reproduce> NothingToReproduce;
    const rc::detail::TestResult Result =
        rc::detail::checkTestable(Property, rc::detail::TestMetadata(), Parameters, Quiet, NothingToReproduce);
    std::ostringstream Report;
    rc::detail::printResultMessage(Result, Report);
    EXPECT_TRUE(Result.is<rc::detail::SuccessResult>()) << Report.str();
}

/// Each step's low bits pick an operation, and the rest its argument.
using FSteps = std::vector<uint16>;

void ArrayBehavesLikeVector(const FSteps& Steps)
{
    TArray<int32> Array;
    std::vector<int32> Model;
    for (const uint16 Step : Steps)
    {
        const int32 Number = Step / 8 % 10;
        const int32 Index = Step / 8 % (Array.Num() + 1);
        if (Step % 8 == 0)
        {
            RC_ASSERT(Array.Remove(Number) == static_cast<int32>(std::erase(Model, Number)));
        }
        else if (Step % 8 == 1 && Array.IsValidIndex(Index))
        {
            Array.RemoveAt(Index);
            Model.erase(Model.begin() + Index);
        }
        else if (Step % 8 == 2 && Array.IsValidIndex(Index))
        {
            Array.RemoveAtSwap(Index);
            Model[Index] = Model.back();
            Model.pop_back();
        }
        else
        {
            Array.Insert(Number, Index);
            Model.insert(Model.begin() + Index, Number);
        }
        RC_ASSERT(std::ranges::equal(Array, Model));
    }
}

void MapBehavesLikeStdMap(const FSteps& Steps)
{
    constexpr int32 NumKeys = 40;
    TMap<int32, int32> Map;
    std::map<int32, int32> Model;
    for (const uint16 Step : Steps)
    {
        const int32 Key = Step / 64 % NumKeys;
        if (Step % 64 == 63)
        {
            Map.Reset();
            Model.clear();
        }
        else if (Step % 64 < 24)
        {
            RC_ASSERT(Map.Remove(Key) == static_cast<int32>(Model.erase(Key)));
        }
        else
        {
            Map.Add(Key, Step);
            Model[Key] = Step;
        }
        RC_ASSERT(Map.Num() == std::ssize(Model));
        for (const auto& Pair : Model)
        {
            RC_ASSERT(Map.FindRef(Pair.first) == Pair.second);
        }
    }
}

void AnyBytesPrintSafely(const std::string& Bytes)
{
    const std::string Line = Troupe::Printable(Bytes);
    RC_ASSERT(Troupe::IsValidUtf8(Line));
    RC_ASSERT(std::ranges::none_of(Line, [](uint8 Byte) { return Byte < 0x20 || Byte == 0x7f; }));
    RC_ASSERT(Troupe::Printable(Line) == Line);

    // The JSON writer has a UTF-8 decoder of its own, so this also checks ours against it.
    const std::string ReadBack = Troupe::FValue::FromJson(Troupe::FValue(Bytes).ToJson()).AsString();
    RC_ASSERT((ReadBack == Bytes) == Troupe::IsValidUtf8(Bytes));
}
}

TEST(CoreProperty, ArrayBehavesLikeVector)
{
    ExpectHolds(&ArrayBehavesLikeVector);
}

TEST(CoreProperty, MapBehavesLikeStdMap)
{
    ExpectHolds(&MapBehavesLikeStdMap);
}

TEST(CoreProperty, AnyBytesPrintSafely)
{
    ExpectHolds(&AnyBytesPrintSafely);
}
