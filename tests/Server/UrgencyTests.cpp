#include "UrgencyCutoff.h"

#include <Troupe/Core/RandomStream.h>

#include <gtest/gtest.h>

#include <cmath>

using namespace Troupe;

TEST(UrgencyCutoff, TakesTheMostUrgentThatFillTheRoom)
{
    const FRandomStream Random(3);
    for (int32 Round = 0; Round < 200; ++Round)
    {
        std::vector<std::pair<float, uint32>> Items(Random.RandRange(1, 300));
        FUrgencyCutoff Cutoff;
        size_t Total = 0;
        for (auto& [Urgency, Size] : Items)
        {
            Urgency = Random.FRand() < 0.02 ? INFINITY : std::exp2(static_cast<float>(Random.RandRange(-72, 160)) / 8);
            Size = Random.RandRange(1, 100);
            Total += Size;
            Cutoff.Count(Urgency, Size);
        }
        const size_t Room = Round % 10 == 0 ? 0 : Random.RandRange(1, 20'000);
        Cutoff.Settle(Room);

        size_t Taken = 0;
        float LeastTaken = INFINITY;
        float MostLeft = 0;
        for (const auto& [Urgency, Size] : Items)
        {
            const bool bTaken = Cutoff.Take(Urgency, Size);
            Taken += bTaken ? Size : 0;
            LeastTaken = bTaken ? std::min(LeastTaken, Urgency) : LeastTaken;
            MostLeft = bTaken ? MostLeft : std::max(MostLeft, Urgency);
        }
        ASSERT_LE(MostLeft, LeastTaken) << Round;
        ASSERT_GE(Taken, std::min(Room, Total)) << Round;
        ASSERT_LT(Taken, Room > 0 ? Room + 100 : 1) << Round;
    }
}
