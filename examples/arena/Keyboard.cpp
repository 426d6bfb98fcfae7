#include "Keyboard.h"

void FArenaKeyboard::FStick::Push(const FVector& Way, double Time)
{
    const double Gap = Time - std::exchange(LastKeyAt, Time);
    const FVector Previous = std::exchange(LastWay, Way);
    if (Way != Previous || Gap > RepeatSeconds)
    {
        Direction = Gap < ChordSeconds && (Way | Previous) == 0 ? Way + Previous : Way;
    }
}

void FArenaKeyboard::Press(const FString& Key, double LootSeconds)
{
    // An FString's case does not count, so these find capitals too.
    static const TMap<FString, FVector> Walks = {
        {"w", {1, 0, 0}}, {"s", {-1, 0, 0}}, {"a", {0, -1, 0}}, {"d", {0, 1, 0}}};
    static const TMap<FString, FVector> Aims = {
        {"Up", {1, 0, 0}}, {"Down", {-1, 0, 0}}, {"Left", {0, -1, 0}}, {"Right", {0, 1, 0}}};
    static const TMap<FString, uint32> Taps = {
        {" ", EArenaButton::Fire}, {"1", EArenaButton::Whirl}, {"2", EArenaButton::Dart}, {"3", EArenaButton::Heal}};

    ReleaseTimes.Add(EArenaButton::Loot, Key == "e" ? Now + LootSeconds : 0);
    if (Key == "e" || Key == "x")
    {
        Walk = {};
    }
    else if (const FVector* Way = Walks.Find(Key))
    {
        Walk.Push(*Way, Now);
        bRunning = FChar::IsUpper(Key[0]);
    }
    else if (const FVector* Bearing = Aims.Find(Key))
    {
        Aim.Push(*Bearing, Now);
        ReleaseTimes.Add(EArenaButton::Fire, Now + TapSeconds);
    }
    else if (const uint32* Button = Taps.Find(Key))
    {
        ReleaseTimes.Add(*Button, Now + TapSeconds);
    }
}

uint32 FArenaKeyboard::GetButtons() const
{
    uint32 Buttons = bRunning && !Walk.Direction.IsZero() ? EArenaButton::Run : 0u;
    for (const auto& [Button, ReleaseTime] : ReleaseTimes)
    {
        Buttons |= Now < ReleaseTime ? Button : 0;
    }
    return Buttons;
}
