#pragma once

#include <Troupe/Core/Vector.h>

/// Random numbers that repeat for the same seed. They are not Unreal's numbers, and not fit for secrets.
/// Drawing is const, as in Unreal, but not safe from two threads at once.
class FRandomStream
{
public:
    FRandomStream() = default;
    FRandomStream(int32 Seed) { Initialize(Seed); }

    void Initialize(int32 Seed);
    /// Starts the sequence again.
    void Reset() const { State = static_cast<uint32>(InitialSeed); }
    int32 GetInitialSeed() const { return InitialSeed; }

    uint32 GetUnsignedInt() const;
    /// In [0, 1).
    float FRand() const;
    float GetFraction() const { return FRand(); }
    double FRandRange(double Low, double High) const;
    /// Both ends are included. An empty range gives `Low`.
    int32 RandRange(int32 Low, int32 High) const;
    /// A unit vector, uniform over the sphere.
    FVector VRand() const;
    FVector GetUnitVector() const { return VRand(); }

private:
    uint64 Draw() const;

    int32 InitialSeed = 0;
    mutable uint64 State = 0;
};
