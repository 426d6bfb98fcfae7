#pragma once

#include "SimActors.h"

#include <random>

/// The same on every platform, which the standard's distributions are not.
class FDice
{
public:
    explicit FDice(uint64 Seed) : Engine(Seed) {}

    uint64 Word() { return Engine(); }
    /// From 0 to below `Count`.
    int32 Below(int32 Count) { return static_cast<int32>(Engine() % static_cast<uint64>(Count)); }
    bool Percent(int32 Chance) { return Below(100) < Chance; }

    template <class T>
    T OneOf(std::initializer_list<T> Options)
    {
        return std::data(Options)[Below(static_cast<int32>(Options.size()))];
    }

private:
    std::mt19937_64 Engine;
};

/// Changes one member. Values mostly come from small sets, so that going from A to B and back to A is common.
void WriteSomething(FSimValues& Values, FDice& Dice, bool bMayBeLarge);
