#include <Troupe/Core/Math.h>

#include <Troupe/Core/RandomStream.h>
#include <Troupe/Core/Rotator.h>

#include "Mix.h"

namespace
{
const FRandomStream& GetThreadStream()
{
    thread_local const FRandomStream Stream(static_cast<int32>(Troupe::DrawSeed()));
    return Stream;
}
}

double FMath::FindDeltaAngleDegrees(double From, double To)
{
    return FRotator::NormalizeAxis(To - From);
}

double FMath::FInterpTo(double Current, double Target, double DeltaTime, double Speed)
{
    if (Speed <= 0 || DeltaTime * Speed >= 1 || IsNearlyEqual(Current, Target, KINDA_SMALL_NUMBER))
    {
        return Target;
    }
    return Lerp(Current, Target, Max(DeltaTime * Speed, 0));
}

double FMath::FInterpConstantTo(double Current, double Target, double DeltaTime, double Speed)
{
    const double Step = Max(DeltaTime * Speed, 0);
    return Clamp(Target, Current - Step, Current + Step);
}

float FMath::FRand()
{
    return GetThreadStream().FRand();
}

double FMath::FRandRange(double Low, double High)
{
    return GetThreadStream().FRandRange(Low, High);
}

bool FMath::RandBool()
{
    return RandRange(0, 1) == 1;
}

int32 FMath::RandRange(int32 Low, int32 High)
{
    return GetThreadStream().RandRange(Low, High);
}
