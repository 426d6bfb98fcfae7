#include <Troupe/Core/Core.h>
#include <Troupe/Internal/Log.h>

#include "ErrorOf.h"

#include <gmock/gmock.h>

namespace
{
using testing::ElementsAre;

DEFINE_LOG_CATEGORY_STATIC(LogQuiet, Warning, Log);

struct FShape : TSharedFromThis<FShape>
{
    int32 Sides = 0;
};

struct FSquare : FShape
{
    explicit FSquare(int32 InSize) : Size(InSize) {}
    int32 Size;
};
}

TEST(Array, RemovesBySwapping)
{
    TArray<int32> Array = {0, 1, 2, 3, 4, 5, 6};
    Array.RemoveAtSwap(1, 2);
    EXPECT_EQ(Array, (TArray<int32>{0, 5, 6, 3, 4}));
    Array.RemoveAtSwap(1, 3);
    EXPECT_EQ(Array, (TArray<int32>{0, 4}));
    EXPECT_EQ(ErrorOf([&] { Array.RemoveAtSwap(1, 2); }), "index 2 is out of range for size 2");

    Array = {1, 2, 1, 3, 1, 4, 4};
    EXPECT_EQ(Array.FindLast(1), 4);
    EXPECT_EQ(Array.RemoveSwap(Array[0]), 3);
    EXPECT_EQ(Array.FindLast(1), INDEX_NONE);
    EXPECT_EQ(Array.RemoveSingleSwap(4), 1);
    for (TArray<int32>::TIterator It(Array); It; ++It)
    {
        if (*It != 4)
        {
            It.RemoveCurrentSwap();
        }
    }
    EXPECT_EQ(Array, TArray<int32>{4});
}

TEST(Map, SortsAndStillFinds)
{
    TMap<FName, int32> Scores = {{"Ada", 1}, {"Bob", 3}};
    Scores.Append({{"Cy", 2}, {"Ada", 2}});
    Scores.ValueSort(std::greater());
    TArray<FName> Names;
    Scores.GenerateKeyArray(Names);
    EXPECT_EQ(Names, (TArray<FName>{"Bob", "Ada", "Cy"}));
    EXPECT_EQ(*Scores.FindKey(3), "Bob");
    int32 Score = 0;
    EXPECT_TRUE(Scores.RemoveAndCopyValue("Bob", Score));
    EXPECT_FALSE(Scores.RemoveAndCopyValue("Bob", Score));
    EXPECT_EQ(Score, 3);
    EXPECT_EQ(Scores.FindOrAdd("Cy", 9), 2);
}

TEST(Set, CombinesWithAnother)
{
    const TSet<int32> A = {1, 2, 3};
    const TSet<int32> B = {3, 4};
    EXPECT_EQ(A.Union(B), (TSet<int32>{1, 2, 3, 4}));
    EXPECT_EQ(A.Intersect(B), TSet<int32>{3});
    EXPECT_EQ(A.Difference(B), (TSet<int32>{1, 2}));
    EXPECT_TRUE(A.Includes({1, 3}) && !A.Includes(B));
    EXPECT_TRUE((TSet<TPair<int32, FName>>{{1, "a"}}).Contains({1, "A"}));
}

TEST(String, SplitsAndReadsNumbers)
{
    FString Rest = "Gold= -12x=3";
    FString Name;
    EXPECT_TRUE(Rest.Split("=", &Name, &Rest));
    EXPECT_EQ(Name.LeftChop(1), "Gol");
    EXPECT_EQ(FCString::Atoi(*Rest), -12);
    EXPECT_EQ(FCString::Atoi("99999999999"), 0);
    EXPECT_EQ(FCString::Atof("+2.5"), 2.5f);
    EXPECT_TRUE(FString("-1.5").IsNumeric());
    EXPECT_FALSE(FString("1.2.3").IsNumeric() || FString("-").IsNumeric());
}

TEST(Char, AgreesWithTheCLocale)
{
    for (int Code = 0; Code < 256; ++Code)
    {
        const auto Char = static_cast<TCHAR>(Code);
        EXPECT_EQ(FChar::IsAlnum(Char), std::isalnum(Code) != 0);
        EXPECT_EQ(FChar::IsHexDigit(Char), std::isxdigit(Code) != 0);
        EXPECT_EQ(FChar::IsPunct(Char), std::ispunct(Code) != 0);
        EXPECT_EQ(FChar::IsWhitespace(Char), std::isspace(Code) != 0);
        EXPECT_EQ(FChar::ToUpper(Char), static_cast<TCHAR>(std::toupper(Code)));
    }
}

TEST(NumericLimits, AFloatsMinIsPositive)
{
    EXPECT_GT(TNumericLimits<float>::Min(), 0);
    EXPECT_EQ(TNumericLimits<float>::Lowest(), -MAX_flt);
    EXPECT_EQ(TNumericLimits<int8>::Min(), -128);
}

TEST(SharedPointer, TheLastOneFreesAndAWeakOneKnows)
{
    TSharedPtr<FShape> Shape = MakeShared<FSquare>(3);
    const TWeakPtr<FShape> Weak = Shape->AsShared();
    EXPECT_TRUE(Shape.IsUnique());
    EXPECT_EQ(StaticCastSharedRef<FSquare>(Weak.Pin().ToSharedRef())->Size, 3);
    EXPECT_TRUE(TSet<TSharedPtr<FShape>>{Shape}.Contains(Weak.Pin()));
    Shape = nullptr;
    EXPECT_FALSE(Weak.IsValid() || Weak.Pin());
    EXPECT_EQ(ErrorOf([&] { Shape->Sides = 1; }), "the shared pointer is null");
    EXPECT_EQ(ErrorOf([&] { Shape.ToSharedRef(); }), "the shared pointer is null");
}

TEST(UeLog, ACategoryDropsWhatIsTooVerboseWithoutEvaluatingIt)
{
    const Troupe::FLogCapture Logs;
    int32 Count = 0;
    UE_LOG(LogQuiet, Log, TEXT("%d"), ++Count);
    UE_LOG(LogQuiet, Warning, TEXT("%s has %d"), TEXT("A\nda"), ++Count);
    UE_SET_LOG_VERBOSITY(LogQuiet, All);
    UE_LOG(LogQuiet, Log, TEXT("now"));
    UE_LOG(LogQuiet, Verbose, TEXT("never"));
    UE_CLOG(Count == 0, LogTemp, Error, TEXT("nor this"));
    UE_LOG(LogTemp, Verbose, TEXT("not yet"));
    Troupe::SetLogLevel(Troupe::ELogLevel::Debug);
    UE_LOG(LogTemp, Verbose, TEXT("debugging"));
    Troupe::SetLogLevel(Troupe::ELogLevel::Info);
    EXPECT_THAT(Logs.GetLines(), ElementsAre("LogQuiet: A\\nda has 1", "LogQuiet: now", "LogTemp: debugging"));
    EXPECT_EQ(ErrorOf([] { UE_LOG(LogTemp, Fatal, TEXT("the end")); }), "LogTemp: the end");
}

TEST(Assertions, CheckThrowsAndEnsureLogsOnce)
{
    const Troupe::FLogCapture Logs;
    EXPECT_THAT(ErrorOf([] { check(1 > 2); }), testing::MatchesRegex("check failed at .*UtilityTests.cpp:[0-9]+"));
    EXPECT_THAT(ErrorOf([] { checkf(false, TEXT("%d left"), 3); }), testing::EndsWith(": 3 left"));
    for (int32 Index = 0; Index < 3; ++Index)
    {
        const bool bHeld = ensure(Index == 0);
        EXPECT_EQ(bHeld, Index == 0);
    }
    EXPECT_THAT(Logs.GetLines(), ElementsAre(testing::EndsWith(": Index == 0")));
}
