#include "CrowdAllocations.h"

#include <gtest/gtest.h>
#include <openssl/crypto.h>

#include <semaphore>
#include <thread>

using namespace Troupe;

namespace
{
TEST(Allocations, TheCounterSeesEveryThreadAndTellsOpenSslApart)
{
    FAllocationCounter Counter;
    std::vector<int32> Numbers;
    Counter.Count([&] { Numbers.resize(100); });
    Counter.Count([] { OPENSSL_free(OPENSSL_malloc(100)); });
    Numbers.resize(1000);
    EXPECT_EQ(Counter.GetOurs(), 1U);
    EXPECT_EQ(Counter.GetOpenSsl(), 1U);

    std::binary_semaphore Go(0);
    std::thread Other(
        [&]
        {
            Go.acquire();
            Numbers.resize(10'000);
        });
    Counter.Count(
        [&]
        {
            Go.release();
            Other.join();
        });
    EXPECT_EQ(Counter.GetOurs(), 2U);
}

void ExpectNonePerConnection(const FCrowdAllocationSettings& Settings)
{
    const FCrowdAllocations Result = CountCrowdAllocations(Settings);
    EXPECT_EQ(Result.ConnectionTicks, static_cast<uint64>(Settings.Players) * Settings.Ticks);
    EXPECT_GT(Result.CallsRun, Result.ConnectionTicks * 9 / 10);
    EXPECT_GT(std::min(Result.Spawns, Result.Removals), Result.ConnectionTicks / 50);
    // Buffers keep their memory, so one grows only when it has more to hold than ever before.
    EXPECT_LE(Result.Counter.GetOurs(), Result.ConnectionTicks / 1000) << Result.Counter.DescribeOurs();
}

TEST(Allocations, ASteadyTickMakesNonePerConnection)
{
    ExpectNonePerConnection({.Players = 60});
}

TEST(Allocations, NorDoesOneWithMorePlayersAndThreads)
{
    ExpectNonePerConnection({.Players = 150, .Threads = 2});
}
}
