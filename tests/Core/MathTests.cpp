#include <Troupe/Core/Core.h>

#include <gtest/gtest.h>

namespace
{
constexpr double NaN = std::numeric_limits<double>::quiet_NaN();
constexpr double Infinity = std::numeric_limits<double>::infinity();

// Being constant expressions, these are ready before any static initialiser runs.
static_assert(FVector::ZeroVector.IsZero() && FRotator::ZeroRotator == FRotator() && FQuat::Identity.W == 1);
static_assert(FTransform::Identity.GetScale3D() == FVector::OneVector);
static_assert(FVector2D::ZeroVector.IsZero() && FIntPoint::ZeroValue == FIntPoint());

template <typename T>
testing::AssertionResult IsNear(const T& Actual, const T& Expected)
{
    return testing::AssertionResult(Actual.Equals(Expected)) << *Actual.ToString() << " vs " << *Expected.ToString();
}

FRotator DrawRotator(const FRandomStream& Random)
{
    return {Random.FRandRange(-89, 89), Random.FRandRange(-180, 180), Random.FRandRange(-180, 180)};
}

FTransform DrawTransform(const FRandomStream& Random)
{
    return FTransform{DrawRotator(Random), Random.VRand() * 500, FVector(Random.FRandRange(0.5, 3))};
}
}

TEST(Vector, DoesArithmetic)
{
    const FVector V(3, 4, 12);
    EXPECT_EQ(2 * V - V / 2 + FVector(1), FVector(5.5, 7, 19));
    EXPECT_EQ(V.Size(), 13);
    EXPECT_EQ(FVector::Dist2D(V, FVector::UpVector), 5);
    EXPECT_EQ(V | FVector(1, 2, 3), 47);
    EXPECT_EQ(V ^ FVector(1, 2, 3), FVector(-12, 3, 2));
    EXPECT_EQ(V.ToString().View(), "X=3.000 Y=4.000 Z=12.000");
    EXPECT_EQ(FVector2D::Distance(FVector2D(V), FVector2D::ZeroVector), 5);
    EXPECT_EQ(FVector2D::CrossProduct({1, 2}, {3, 4}), -2);
    EXPECT_EQ((FIntPoint(1, 2) + FIntPoint(3, 4)) * 3 / 2, FIntPoint(6, 9));
}

TEST(Vector, NormalsAndClampsAreFiniteForAnyInput)
{
    EXPECT_EQ(FVector(0, 3, 4).GetSafeNormal(), FVector(0, 0.6, 0.8));
    EXPECT_EQ(FVector(0, 3, 4).GetSafeNormal2D(), FVector::RightVector);
    EXPECT_EQ(FVector(0, 3, 4).GetClampedToMaxSize(9), FVector(0, 3, 4));
    EXPECT_TRUE(IsNear(FVector(0, 6, 8).GetClampedToMaxSize(5), {0, 3, 4}));
    for (const double Bad : {0.0, NaN, Infinity, 1e300})
    {
        EXPECT_EQ(FVector(Bad, 0, 0).GetSafeNormal(), FVector::ZeroVector) << Bad;
        EXPECT_EQ(FVector(Bad, 0, 0).GetClampedToMaxSize(5), FVector::ZeroVector) << Bad;
        EXPECT_EQ(FQuat(Bad, 0, 0, 0).GetNormalized(), FQuat::Identity) << Bad;
    }
    EXPECT_TRUE(FVector(0, 0, Infinity).ContainsNaN());
}

TEST(Rotator, YawTurnsRightPitchLooksUpAndRollLowersTheRightSide)
{
    EXPECT_TRUE(IsNear(FRotator(0, 90, 0).RotateVector(FVector::ForwardVector), FVector::RightVector));
    EXPECT_TRUE(IsNear(FRotator(90, 0, 0).RotateVector(FVector::ForwardVector), FVector::UpVector));
    EXPECT_TRUE(IsNear(FRotator(0, 0, 90).RotateVector(FVector::RightVector), FVector::DownVector));
    EXPECT_TRUE(IsNear(FQuat(FVector::UpVector, PI / 2), FRotator(0, 90, 0).Quaternion()));
    EXPECT_TRUE(IsNear(FVector(0, 1, 1).Rotation(), {45, 90, 0}));
}

TEST(Rotator, AppliesRollThenPitchThenYaw)
{
    const FQuat InTurn = FQuat(FRotator(0, 50, 0)) * FQuat(FRotator(20, 0, 0)) * FQuat(FRotator(0, 0, 70));
    EXPECT_TRUE(IsNear(FRotator(20, 50, 70).Quaternion(), InTurn));
}

TEST(Rotator, WrapsAngles)
{
    EXPECT_EQ(FRotator(-180, 540, 190).GetNormalized(), FRotator(180, 180, -170));
    EXPECT_EQ(FRotator::ClampAxis(-90), 270);
    EXPECT_EQ(FRotator::ClampAxis(-1e-20), 0);
    EXPECT_TRUE(FRotator(0, 350, 0).Equals({360, -10, 0}));
    EXPECT_EQ(FMath::FindDeltaAngleDegrees(170, -170), 20);
    EXPECT_EQ(FMath::Lerp(FRotator(0, 170, 0), FRotator(0, -170, 0), 0.25f), FRotator(0, 175, 0));
}

TEST(Rotator, AgreesWithItsQuaternion)
{
    const FRandomStream Random(1);
    for (int32 Round = 0; Round < 200; ++Round)
    {
        const FRotator Rotator = DrawRotator(Random);
        const FVector V = Random.VRand();
        ASSERT_TRUE(IsNear(Rotator.Quaternion().Rotator(), Rotator));
        ASSERT_TRUE(IsNear(Rotator.Quaternion().GetForwardVector(), Rotator.Vector()));
        ASSERT_TRUE(IsNear(Rotator.UnrotateVector(Rotator.RotateVector(V)), V));
    }
}

TEST(Quat, KeepsItsOrientationAtAndNearThePoles)
{
    EXPECT_TRUE(IsNear(FQuat(FRotator(90, 30, 0)).Rotator(), {90, 30, 0}));
    for (const double Pitch : {90.0, -90.0, 89.99, 89.999999, -89.9999999})
    {
        const FQuat Quat(FRotator(Pitch, 30, 50));
        EXPECT_TRUE(IsNear(Quat.Rotator().Quaternion(), Quat)) << Pitch;
    }
}

TEST(Quat, InterpolatesAlongTheShorterArc)
{
    const FQuat From(FRotator(0, 160, 0));
    const FQuat To(FRotator(0, -160, 0));
    EXPECT_TRUE(IsNear(FQuat::Slerp(From, To, 0.25).Rotator(), {0, 170, 0}));
    EXPECT_NEAR(FMath::RadiansToDegrees(From.AngularDistance(To)), 40, 1e-9);
    EXPECT_TRUE(FQuat::Identity.Equals({0, 0, 0, -1}));
}

TEST(Transform, ScalesThenRotatesThenTranslates)
{
    const FTransform Transform(FRotator(0, 90, 0), {100, 0, 0}, {2, 3, 4});
    EXPECT_TRUE(IsNear(Transform.TransformPosition({1, 1, 1}), {97, 2, 4}));
    EXPECT_TRUE(IsNear(Transform.TransformVector({1, 1, 1}), {-3, 2, 4}));
    EXPECT_TRUE(IsNear(Transform.InverseTransformPosition({97, 2, 4}), {1, 1, 1}));
    EXPECT_FALSE(FTransform(FQuat::Identity, {1, 2, 3}, FVector::ZeroVector).Inverse().ContainsNaN());
}

TEST(Transform, ComposesLeftToRightAndInverts)
{
    const FRandomStream Random(2);
    for (int32 Round = 0; Round < 200; ++Round)
    {
        const FTransform Local = DrawTransform(Random);
        const FTransform Parent = DrawTransform(Random);
        const FVector V = Random.VRand();
        ASSERT_TRUE(
            IsNear((Local * Parent).TransformPosition(V), Parent.TransformPosition(Local.TransformPosition(V))));
        ASSERT_TRUE((Local * Local.Inverse()).Equals(FTransform::Identity));
        ASSERT_TRUE((Local * Parent).GetRelativeTransform(Parent).Equals(Local));
    }
}

TEST(Math, MixesArgumentTypes)
{
    EXPECT_EQ(FMath::Clamp(1.5, 0, 1.f), 1);
    EXPECT_EQ(FMath::Clamp(-3, 0, 9), 0);
    EXPECT_EQ(FMath::Clamp(NaN, 0, 9), 9);
    EXPECT_EQ(FMath::Max(1, 2.5f), 2.5f);
    EXPECT_EQ(FMath::Lerp(10.f, 20, 0.25), 12.5f);
    EXPECT_EQ(FMath::Lerp(FVector(0), FVector(4), 0.25f), FVector(1));
    EXPECT_EQ(FMath::Sign(-0.1), -1);
    EXPECT_EQ(FMath::Acos(1.0000001), 0);
    EXPECT_DOUBLE_EQ(FMath::DegreesToRadians(180), PI);
}

TEST(Math, RoundsHalvesUpAndSaturates)
{
    EXPECT_EQ(FMath::RoundToInt(2.5f), 3);
    EXPECT_EQ(FMath::RoundToInt(-2.5), -2);
    EXPECT_EQ(FMath::RoundToInt(0.49999999999999994), 0);
    EXPECT_EQ(FMath::FloorToInt(-0.5), -1);
    EXPECT_EQ(FMath::TruncToInt(-1.9), -1);
    EXPECT_EQ(FMath::CeilToInt(0x1p31f), INT32_MAX);
    EXPECT_EQ(FMath::RoundToInt(-Infinity), INT64_MIN);
    EXPECT_EQ(FMath::RoundToInt(NaN), 0);
}

TEST(Math, InterpolationNeverOvershoots)
{
    EXPECT_EQ(FMath::FInterpTo(0, 10, 0.25, 2), 5);
    EXPECT_EQ(FMath::FInterpTo(0, 10, 9, 2), 10);
    EXPECT_EQ(FMath::FInterpTo(0, 10, 0.25, 0), 10);
    EXPECT_EQ(FMath::FInterpConstantTo(0, -10, 0.5, 4), -2);
    EXPECT_EQ(FMath::FInterpConstantTo(0, -10, 9, 4), -10);
}

TEST(RandomStream, RepeatsForASeed)
{
    const FRandomStream Stream(0);
    // The top half of SplitMix64's first output for seed 0. Games rely on the sequence staying the same.
    EXPECT_EQ(Stream.GetUnsignedInt(), 0xe220a839);
    Stream.Reset();
    EXPECT_EQ(Stream.GetUnsignedInt(), 0xe220a839);
    EXPECT_NE(FRandomStream(1).GetUnsignedInt(), 0xe220a839);
}

TEST(RandomStream, CoversItsRangesAndStaysInside)
{
    const FRandomStream Stream(3);
    TSet<int32> Seen;
    FVector Sum;
    for (int32 Round = 0; Round < 2000; ++Round)
    {
        Seen.Add(Stream.RandRange(-1, 1));
        Seen.Add(FMath::RandRange(-1, 1));
        const float Fraction = Stream.FRand();
        ASSERT_TRUE(Fraction >= 0 && Fraction < 1);
        const FVector Direction = Stream.VRand();
        ASSERT_NEAR(Direction.Size(), 1, 1e-12);
        Sum += Direction;
    }
    EXPECT_EQ(Seen, (TSet<int32>{-1, 0, 1}));
    EXPECT_LT(Sum.Size() / 2000, 0.05);
    EXPECT_EQ(Stream.RandRange(5, 2), 5);
    EXPECT_NE(Stream.RandRange(INT32_MIN, INT32_MAX), Stream.RandRange(INT32_MIN, INT32_MAX));
}
