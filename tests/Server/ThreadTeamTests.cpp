#include "ThreadTeam.h"

#include <Troupe/Core/Error.h>

#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <latch>

using namespace Troupe;

TEST(ThreadTeam, AllNumbersRunAtOnceAndKeepTheirThreads)
{
    FThreadTeam Team(3);
    const auto FindThreads = [&]
    {
        std::array<std::thread::id, 3> Ids;
        std::latch AllBegun(3);
        Team.Run(
            [&](int32 Thread)
            {
                Ids.at(Thread) = std::this_thread::get_id();
                AllBegun.arrive_and_wait();
            });
        return Ids;
    };
    const auto First = FindThreads();
    EXPECT_EQ(First[0], std::this_thread::get_id());
    for (int32 Round = 0; Round < 100; ++Round)
    {
        ASSERT_EQ(FindThreads(), First);
    }
}

TEST(ThreadTeam, WhatAnyThreadThrowsReachesTheCallerOnceAllAreDone)
{
    FThreadTeam Team(3);
    for (int32 Failing = 0; Failing < 3; ++Failing)
    {
        std::atomic<int32> Finished = 0;
        const auto Work = [&](int32 Thread) { Thread == Failing ? throw FError("no luck") : ++Finished; };
        EXPECT_THROW(Team.Run(Work), FError);
        EXPECT_EQ(Finished, 2);
    }
}
