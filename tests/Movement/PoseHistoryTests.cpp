#include "Field.h"

#include <Troupe/Internal/MirrorPose.h>

#include <map>
#include <random>

namespace
{
using Troupe::FMirrorPose;

struct FPoseCase
{
    /// The most ticks from one update to the next, and from a baseline to its update.
    uint32 MaxGap = 0;
    uint32 MaxAge = 0;
    int64 MaxStride = 0;
};

/// Holds a pose to a copy of its fields for every update.
void CompareWithCopies(const FPoseCase& Case)
{
    constexpr uint16 Depth = 1000;
    std::mt19937_64 Random(1);
    FMirrorPose Pose;
    size_t Memory = 0;
    uint32 Baseline = 1;
    Pose.Begin(Baseline, 0, Depth, Memory);
    std::map<uint32, FMirrorPose::FFields> Copies = {{Baseline, {}}};
    for (int32 Update = 0; Update < 2000; ++Update)
    {
        auto [Tick, Fields] = std::pair<uint32, FMirrorPose::FFields>(*Copies.rbegin());
        const uint32 Age = Random() % (Case.MaxAge + 1);
        Baseline = std::max(Baseline, Tick - std::min(Tick, Age));
        Tick += 1 + Random() % Case.MaxGap;
        ASSERT_EQ(Pose.Begin(Tick, Baseline, Depth, Memory), std::prev(Copies.upper_bound(Baseline))->second) << Update;

        uint32 MovedTick = Pose.GetMovedTick();
        for (uint32 Field = 0; Field < Troupe::NumPoseFields; ++Field)
        {
            const uint64 Stride = Random() % 2 == 0 ? 0 : Random() % (2 * Case.MaxStride + 1) - Case.MaxStride;
            Fields[Field] += Stride;
            MovedTick = Stride != 0 && Field < Troupe::ActorField::Rotation ? Tick : MovedTick;
            ASSERT_EQ(Pose.Set(Field, Fields[Field], Depth, Memory), Stride != 0);
        }
        ASSERT_EQ(Pose.GetFields(), Fields);
        ASSERT_EQ(Pose.GetMovedTick(), MovedTick);
        ASSERT_EQ(Pose.MeasureMemory(), Memory);
        Copies[Tick] = Fields;
    }
}

TEST(PoseHistory, GivesTheFieldsOfAnyBaselineWhateverTheGapsAndStrides)
{
    for (const uint32 MaxGap : {1, 3, 130, 600})
    {
        for (const uint32 MaxAge : {0, 4, 40, 700})
        {
            for (const int64 MaxStride : {int64{20}, int64{40'000}, int64{1} << 61})
            {
                SCOPED_TRACE(testing::Message() << MaxGap << " " << MaxAge << " " << MaxStride);
                CompareWithCopies({MaxGap, MaxAge, MaxStride});
            }
        }
    }
}

TEST(PoseHistory, StaysBoundedWhileTheBaselineStandsAndIsFreedOnceItMoves)
{
    constexpr uint16 Depth = 32;
    FMirrorPose Pose;
    size_t Memory = 0;
    for (uint32 Tick = 2; Tick < 10'000; ++Tick)
    {
        Pose.Begin(Tick, 1, Depth, Memory);
        Pose.Set(0, Tick, Depth, Memory);
        ASSERT_LT(Memory, 4096U);
    }
    EXPECT_GT(Memory, 0U);
    EXPECT_EQ(Pose.Begin(10'000, 9970, Depth, Memory)[0], 9970U);
    EXPECT_EQ(Pose.Begin(10'001, 9999, Depth, Memory)[0], 9999U);
    EXPECT_EQ(Memory, 0U);
}
}
