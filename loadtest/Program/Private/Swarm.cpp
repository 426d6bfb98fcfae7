#include "Swarm.h"

#include <Troupe/Internal/ClientQueries.h>
#include <Troupe/Internal/Process.h>
#include <Troupe/Transport/Ticket.h>

#include <ctime>
#include <thread>

namespace Troupe
{
namespace
{
/// A server that is slow to shake hands slows the joins down, in place of timing them out.
constexpr int32 MaxPendingJoins = 128;
/// Sampling walks a bot's mirrors, so it is not done in every step.
constexpr double SamplesPerSecond = 4;
constexpr double SlicesPerSecond = 1000;
constexpr int64 TicketSeconds = 24 * 3600;
}

void FSwarm::RunUntil(const std::function<bool()>& IsDone)
{
    if (Bots.empty())
    {
        LaunchBot();
        SliceDue = Now();
    }
    while (HasBotsLeft() && !IsDone())
    {
        std::this_thread::sleep_until(SliceDue);
        RunSlice();
        LaunchBots();
        // Steps that are more than a tick late are given up, and show as fewer steps per second.
        SliceDue = std::max(SliceDue + FromSeconds(1 / TickRate / SlicesPerTick), Now() - FromSeconds(1 / TickRate));
    }
}

void FSwarm::AdoptTickRate(double InTickRate)
{
    TickRate = InTickRate;
    SlicesPerTick = std::clamp(static_cast<int32>(SlicesPerSecond / TickRate), 1, Settings.Count);
}

void FSwarm::LaunchBots()
{
    if (!NextLaunch && Bots[0]->HasJoined())
    {
        AdoptTickRate(Bots[0]->GetClient().GetTickRate());
        NextLaunch = Now();
    }
    const FDuration Interval = FromSeconds(1 / Settings.JoinsPerSecond);
    while (NextLaunch && NumLaunched() < Settings.Count && NumPending < MaxPendingJoins && *NextLaunch <= SliceDue)
    {
        LaunchBot();
        NextLaunch = std::max(*NextLaunch, SliceDue - FromSeconds(1 / TickRate)) + Interval;
    }
}

void FSwarm::LaunchBot()
{
    const int32 Index = NumLaunched();
    // Runs whose seeds are neighbours must not share their bots' seeds.
    const uint64 Seed = Settings.Seed * 1'000'003 + Index;

    FClientSettings Client = Settings.Client;
    Client.Name += std::to_string(Index);
    Client.bTypedMirrors = false;
    if (Client.Link)
    {
        Client.Link->Seed = Seed;
    }
    if (!Settings.TicketKeyFile.empty())
    {
        Client.Ticket = MintTicket(Settings.TicketKeyFile, Client.Name, std::time(nullptr) + TicketSeconds);
    }
    Bots.push_back(std::make_unique<FBot>(Client, Games, Index, static_cast<int32>(Seed)));
    ++NumPending;
}

void FSwarm::RunSlice()
{
    const uint64 Round = SlicesRun / SlicesPerTick;
    const auto RoundsPerSample = static_cast<uint64>(std::ceil(TickRate / SamplesPerSecond));
    for (size_t Index = SlicesRun % SlicesPerTick; Index < Bots.size(); Index += SlicesPerTick)
    {
        if (!HasEnded(Bots[Index]->GetClient()))
        {
            StepBot(*Bots[Index], (Round + Index / SlicesPerTick) % RoundsPerSample == 0);
        }
    }
    ++SlicesRun;
}

void FSwarm::StepBot(FBot& Bot, bool bSample)
{
    const FTime Start = Now();
    const bool bWasPending = !Bot.HasJoined();
    Bot.Step();
    const bool bEnded = HasEnded(Bot.GetClient());
    NumPending -= bWasPending && (bEnded || Bot.HasJoined());
    NumEnded += bEnded;

    if (MeasuringSince)
    {
        const double LateSeconds = ToSeconds(Start - SliceDue);
        ++Totals.Steps;
        Totals.LateSeconds += LateSeconds;
        Totals.MaxLateSeconds = std::max(Totals.MaxLateSeconds, LateSeconds);
        if (bSample || bEnded)
        {
            Bot.Sample(Start, Totals);
        }
    }
}

void FSwarm::StartMeasuring()
{
    MeasuringSince = Now();
    for (const std::unique_ptr<FBot>& Bot : Bots)
    {
        Bot->SkipTo(*MeasuringSince);
    }
}

FBotsReport FSwarm::MakeReport()
{
    const FTime End = Now();
    FBotsReport Report{.Game = Bots[0]->GetClient().GetGameName(), .Count = Settings.Count};
    for (const std::unique_ptr<FBot>& Bot : Bots)
    {
        const FClient& Client = Bot->GetClient();
        if (MeasuringSince && !HasEnded(Client))
        {
            Bot->Sample(End, Totals);
        }
        if (const std::optional<std::string> Failure = Bot->GetFailure())
        {
            Report.Failures[*Failure] += Bots[0]->HasJoined() ? 1 : Settings.Count;
        }
        else if (Bot->HasJoined())
        {
            ++Report.Connected;
        }
        const FClientStats Stats = Client.GetStats();
        Report.Reconnections += Stats.Reconnections;
        Report.MirrorChecks += Stats.MirrorChecks;
        Report.MirrorMismatches += Stats.MirrorMismatches;
    }
    Report.TickRate = NextLaunch ? TickRate : 0;
    Report.Seconds = ToSeconds(End - MeasuringSince.value_or(End));
    Report.Window = Totals;
    return Report;
}
}
