#include "CountSearch.h"
#include "Measures/ServerReading.h"
#include "Measures/Timeline.h"

#include <Troupe/Core/Error.h>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

namespace Troupe
{
namespace
{
using namespace std::chrono_literals;

FServerReading MakeReading(FDuration At, int32 StartTime, int32 Ticks, const std::string& Microseconds)
{
    const std::string Metrics = absl::StrFormat("# HELP troupe_ticks_total 7\n"
                                                "troupe_ticks_total_not 1\n"
                                                "troupe_ticks_total %d\n"
                                                "troupe_ticks_overloaded_total 0\n"
                                                "troupe_kernel_drops_total %d\n"
                                                "troupe_updates_deferred_total 0\n"
                                                "troupe_max_bytes_per_second 65536\n"
                                                "process_start_time_seconds %d\n"
                                                "process_cpu_seconds_total 0.5\n"
                                                "process_resident_memory_bytes 1.5e+07\n",
                                                Ticks, 10 * Ticks, StartTime);
    return {FTime(At), Metrics, absl::StrFormat(R"({"tick": %d, "microseconds": [%s]})", Ticks, Microseconds)};
}

std::vector<int32> ListTries(int32 First, int32 Most, int32 Capacity)
{
    std::vector<int32> Tries;
    for (FCountSearch Search(First, Most); Search.GetNext(); Search.Note(Tries.back() <= Capacity))
    {
        Tries.push_back(*Search.GetNext());
    }
    return Tries;
}
}

TEST(DurationHistogram, PercentilesAreNeverLowAndAtMostOnePercentHigh)
{
    FDurationHistogram Even;
    FDurationHistogram Odd;
    for (int32 Step = 1; Step <= 1000; ++Step)
    {
        (Step % 2 == 0 ? Even : Odd).Add(Step * 123'457ns);
    }
    EXPECT_EQ(FDurationHistogram().GetPercentileMs(50), std::nullopt);

    Odd += Even;

    for (int32 Percent = 1; Percent < 100; ++Percent)
    {
        EXPECT_GE(Odd.GetPercentileMs(Percent), Percent * 1.23457);
        EXPECT_LE(Odd.GetPercentileMs(Percent), Percent * 1.23457 * 1.01);
    }
    EXPECT_DOUBLE_EQ(*Odd.GetPercentileMs(100), 123.457);
}

TEST(Timeline, StaysBoundedAndEvenAndLosesNothing)
{
    FTimeline Timeline;
    for (int32 Second = 0; Second < 4000; ++Second)
    {
        Timeline.Add({.Seconds = 1, .Bots = {.Moves = 3}});
    }

    ASSERT_EQ(Timeline.GetSpans().size(), 500);
    for (const FSpan& Span : Timeline.GetSpans())
    {
        ASSERT_EQ(Span.Seconds, 8);
        ASSERT_EQ(Span.Bots.Moves, 24);
    }
}

TEST(Timeline, ASliverJoinsItsNeighbour)
{
    FTimeline Timeline;
    for (const double Seconds : {0.25, 1.0, 1.0, 0.125})
    {
        Timeline.Add({.Seconds = Seconds});
    }

    EXPECT_THAT(Timeline.GetSpans(), testing::ElementsAre(testing::Field(&FSpan::Seconds, testing::Eq(1.25)),
                                                          testing::Field(&FSpan::Seconds, testing::Eq(1.125))));
}

TEST(ServerReading, CountsOnlyWhatIsNew)
{
    const FServerTotals Rise = MakeReading(3s, 1, 102, "90000, 2000, 4000").Since(MakeReading(1s, 1, 100, "90000"));

    EXPECT_EQ(Rise.Seconds, 2);
    EXPECT_EQ(Rise.Ticks, 2);
    EXPECT_EQ(Rise.KernelDrops, 20);
    EXPECT_EQ(Rise.CpuSeconds, 0);
    EXPECT_EQ(Rise.ResidentBytes, 15e6);
    EXPECT_EQ(Rise.TickTimes.GetPercentileMs(50), 2);
    EXPECT_EQ(Rise.TickTimes.GetPercentileMs(100), 4);
}

TEST(ServerReading, CountsFromARestart)
{
    const FServerTotals Rise = MakeReading(3s, 2, 2, "2000, 4000").Since(MakeReading(1s, 1, 100, "90000"));

    EXPECT_EQ(Rise.Ticks, 2);
    EXPECT_EQ(Rise.TickTimes.GetCount(), 2);
}

TEST(ServerReading, RefusesWhatAnotherProgramSays)
{
    EXPECT_THAT([] { FServerReading({}, "<html>", "{}"); },
                testing::ThrowsMessage<FError>(testing::HasSubstr("/metrics has no")));
    EXPECT_THROW(MakeReading(1s, 1, 1, "\"soon\""), FError);
}

TEST(CountSearch, DoublesAndThenHalves)
{
    EXPECT_THAT(ListTries(500, 10'000, 1700), testing::ElementsAre(500, 1000, 2000, 1500, 1750, 1625, 1687));
    EXPECT_THAT(ListTries(500, 1200, 1700), testing::ElementsAre(500, 1000, 1200));
    EXPECT_THAT(ListTries(8, 100, 0), testing::ElementsAre(8, 4, 2, 1));
}

TEST(CountSearch, EndsWithinFivePercentOfAnyCapacity)
{
    for (int32 Capacity = 1; Capacity <= 1000; ++Capacity)
    {
        std::vector<int32> Held = ListTries(30, 1000, Capacity);
        std::erase_if(Held, [&](int32 Count) { return Count > Capacity; });
        ASSERT_GE(std::ranges::max(Held) * 1.05, Capacity);
    }
}
}
