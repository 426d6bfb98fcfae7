#include <Troupe/Internal/TypeOf.h>
#include <Troupe/Internal/TypedValues.h>

#include <gtest/gtest.h>

namespace
{
using Troupe::Internal::FType;
using Troupe::Internal::FTypedValues;
using Troupe::Internal::TypeOf;

TEST(TypedValues, StayInPlaceAndStartAfreshInMemoryThatIsUsedAgain)
{
    FTypedValues Values;
    auto* Text = static_cast<FString*>(Values.Add(TypeOf<FString>()));
    *Text = "kept";
    for (int32 Count = 0; Count < 20; ++Count)
    {
        *static_cast<int64*>(Values.Add(TypeOf<int64>())) = -1;
    }
    EXPECT_EQ(Values.GetPointers()[0], Text);
    EXPECT_EQ(*Text, "kept");

    Values.Clear();
    EXPECT_EQ(Values.Add(TypeOf<int32>()), Text);
    EXPECT_EQ(*static_cast<int32*>(Values.GetPointers()[0]), 0);
    EXPECT_TRUE(static_cast<TArray<FString>*>(Values.Add(TypeOf<TArray<FString>>()))->IsEmpty());
}

TEST(TypedValues, DestroyEachValueOnceAndNoneThatFailedToConstruct)
{
    static int32 Destroyed = 0;
    const FType Sound{.Size = 1, .Construct = [](void*) {}, .Destruct = [](void*) { ++Destroyed; }};
    FType Failing = Sound;
    Failing.Construct = [](void*) { throw std::runtime_error("no"); };
    {
        FTypedValues Values;
        Values.Add(Sound);
        EXPECT_THROW(Values.Add(Failing), std::runtime_error);
        Values.Clear();
        EXPECT_EQ(Destroyed, 1);
        Values.Add(Sound);
    }
    EXPECT_EQ(std::exchange(Destroyed, 0), 2);
}
}
