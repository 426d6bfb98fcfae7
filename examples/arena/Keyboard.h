#pragma once

#include "GladiatorMovement.h"

/// Makes held buttons out of a terminal's keys. A terminal tells of no release, and repeats only the last key that went
/// down, so a direction lasts until the next, and a button for a while after its key.
class FArenaKeyboard
{
public:
    /// Keys that come this close together count as pressed together, which makes a diagonal.
    static constexpr double ChordSeconds = 0.12;
    /// Longer than a terminal waits before it repeats a key.
    static constexpr double RepeatSeconds = 0.7;
    /// Longer than the gap between two repeats.
    static constexpr double TapSeconds = 0.2;

    /// `LootSeconds` is how long the loot key is to count as held, unless another key comes first.
    void Press(const FString& Key, double LootSeconds);
    void Advance(double DeltaSeconds) { Now += DeltaSeconds; }

    FVector GetDirection() const { return Walk.Direction.GetSafeNormal(); }
    uint32 GetButtons() const;
    /// Where the arrow keys point, or zero unless they are what is firing.
    FVector GetAim() const { return Now - Aim.LastKeyAt < TapSeconds ? Aim.Direction : FVector(); }

private:
    struct FStick
    {
        void Push(const FVector& Way, double Time);

        FVector Direction;
        FVector LastWay;
        double LastKeyAt = -1;
    };

    double Now = 0;
    FStick Walk;
    FStick Aim;
    bool bRunning = false;
    TMap<uint32, double> ReleaseTimes;
};
