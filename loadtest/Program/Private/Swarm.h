#pragma once

#include "Bot.h"

#include <functional>

namespace Troupe
{
struct FSwarmSettings
{
    /// Each bot's name is this one's with its index.
    FClientSettings Client{.Name = "Bot"};
    /// A PEM private key, with which each bot signs its own ticket.
    std::string TicketKeyFile;
    int32 Count = 10;
    double JoinsPerSecond = 200;
    uint64 Seed = 1;
};

/// Many bots on the calling thread. The server's tick period is cut into slices of about a millisecond, and each bot
/// steps in one of them, so that the server meets an even stream of datagrams, as it would from real players.
///
/// The first bot goes alone. It learns the tick rate, and if it cannot join, the others fail with it.
class FSwarm
{
public:
    explicit FSwarm(FSwarmSettings InSettings) : Settings(std::move(InSettings)) {}

    /// Returns when `IsDone` says so, which is asked before each slice, or when no bot is left.
    void RunUntil(const std::function<bool()>& IsDone);

    bool IsJoining() const { return NumLaunched() < Settings.Count || NumPending > 0; }
    bool HasBotsLeft() const { return Bots.empty() || NumEnded < NumLaunched(); }

    void StartMeasuring();
    /// Its window is what came after StartMeasuring, or nothing without that.
    FBotsReport MakeReport();

private:
    int32 NumLaunched() const { return static_cast<int32>(Bots.size()); }
    void AdoptTickRate(double InTickRate);
    void LaunchBots();
    void LaunchBot();
    void RunSlice();
    void StepBot(FBot& Bot, bool bSample);

    FSwarmSettings Settings;
    const std::vector<FGame> Games = GetLinkedGames().Games;
    std::vector<std::unique_ptr<FBot>> Bots;
    int32 NumPending = 0;
    int32 NumEnded = 0;
    /// Set once the first bot has joined.
    std::optional<FTime> NextLaunch;

    /// Until the server has told its own.
    double TickRate = 200;
    int32 SlicesPerTick = 1;
    uint64 SlicesRun = 0;
    FTime SliceDue;

    std::optional<FTime> MeasuringSince;
    FWindowTotals Totals;
};
}
