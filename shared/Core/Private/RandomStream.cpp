#include <Troupe/Core/RandomStream.h>

#include "Mix.h"

// SplitMix64 with scaling of our own: the standard distributions give different numbers in each standard library.

void FRandomStream::Initialize(int32 Seed)
{
    InitialSeed = Seed;
    Reset();
}

uint64 FRandomStream::Draw() const
{
    State += 0x9e3779b97f4a7c15;
    return Troupe::MixBits(State);
}

uint32 FRandomStream::GetUnsignedInt() const
{
    return static_cast<uint32>(Draw() >> 32);
}

float FRandomStream::FRand() const
{
    return static_cast<float>(Draw() >> 40) * 0x1p-24f;
}

double FRandomStream::FRandRange(double Low, double High) const
{
    return FMath::Lerp(Low, High, static_cast<double>(Draw() >> 11) * 0x1p-53);
}

int32 FRandomStream::RandRange(int32 Low, int32 High) const
{
    const uint64 Choices = FMath::Max(int64{High} - Low + 1, 1);
    return static_cast<int32>(Low + static_cast<int64>(Draw() % Choices));
}

FVector FRandomStream::VRand() const
{
    const double Height = FRandRange(-1, 1);
    const double Heading = FRandRange(-PI, PI);
    const double Radius = FMath::Sqrt(1 - Height * Height);
    return {Radius * FMath::Cos(Heading), Radius * FMath::Sin(Heading), Height};
}
