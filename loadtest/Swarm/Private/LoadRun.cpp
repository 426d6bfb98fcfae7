#include "LoadRun.h"

#include "CountSearch.h"
#include "Report/Summary.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Process.h>

namespace Troupe
{
namespace
{
constexpr FDuration CensusInterval = std::chrono::milliseconds(50);
constexpr FDuration CollectInterval = std::chrono::seconds(1);
constexpr int32 CollectionsPerLine = 2;
/// Of each stage of a ramp or a search, which cannot go without an end.
constexpr double DefaultStageSeconds = 10;
/// Longer than a server stays wary at its full rates.
constexpr double RecoverySpellSeconds = 3;
constexpr int32 MaxRecoverySpells = 6;
}

FLoadRun::FLoadRun(const FLoadTestSettings& InSettings)
    : Settings(InSettings), Swarm(Settings.Swarm), Report{.Plan = Plan, .Targets = Settings.Targets}, CollectedAt(Now())
{
}

FBotsReport FLoadRun::Play()
{
    if (SendScout())
    {
        if (!Settings.ServerAdmin.empty())
        {
            Watch.emplace(FHostAndPort::Parse(Settings.ServerAdmin));
        }
        PlayPlan();
        Log(ELogLevel::Info, Report.Conclude());
    }
    for (const auto& [Reason, Bots] : Census.Stranded)
    {
        Report.Whole.Bots.Failures[Reason] += Bots;
    }
    Report.Connected = CountConnected();
    return std::move(Report);
}

/// The first bot goes alone. If it cannot join, the others fail with it.
bool FLoadRun::SendScout()
{
    Swarm.Grow(1, Plan.JoinsPerSecond);
    AwaitJoins("joining");
    Collect(false);
    if (Census.TickRate > 0)
    {
        return true;
    }
    for (auto& [Reason, Bots] : Report.Whole.Bots.Failures)
    {
        Bots = Plan.Count + Plan.Burst;
    }
    return false;
}

void FLoadRun::PlayPlan()
{
    if (Plan.IsSearch())
    {
        FCountSearch Search(Plan.SearchStart, Plan.Count);
        while (Search.GetNext() && PlayStage(*Search.GetNext()))
        {
            Search.Note(Report.Diagnose(Report.Stages.back()).empty());
            if (Search.GetNext() && Report.Stages.back().Whole.Server.TicksOverloaded > 0)
            {
                LetServerRecover();
            }
        }
        return;
    }
    const int32 Step = Plan.RampStep > 0 ? Plan.RampStep : Plan.Count;
    int32 Count = Step;
    while (PlayStage(std::min(Count, Plan.Count)) && Count < Plan.Count)
    {
        Count += Step;
    }
}

bool FLoadRun::PlayStage(int32 Count)
{
    Stage.Count = Count;
    // The scout is one of the first stage, even if it has failed. Later stages replace those who did.
    Report.Stages.empty() ? Swarm.Grow(Count - 1, Plan.JoinsPerSecond) : Swarm.Resize(Count, Plan.JoinsPerSecond);
    const bool bWhole = AwaitJoins("joining") && Measure();
    Collect(true);
    Swarm.SetChurn(0);

    const bool bMeasured = std::exchange(bMeasuring, false);
    const std::vector<FFinding> Findings = bMeasured ? Report.Diagnose(Stage) : std::vector<FFinding>();
    LogStage(Stage, CountConnected(), Findings);
    // Next to others, a stage that was cut short has not shown that it holds.
    if (bMeasured && (bWhole || !Plan.HasManyStages() || !Findings.empty()))
    {
        Report.Stages.push_back(Stage);
    }
    Stage = {};
    return bWhole;
}

/// An overloaded server raises its send rates slowly, and only with room to spare. The next count is not to blame for
/// that.
void FLoadRun::LetServerRecover()
{
    const FStage* Held = Report.FindLargestHeld();
    const int32 Count = Held != nullptr ? (Held->Count + 1) / 2 : 1;
    Swarm.Resize(Count, Plan.JoinsPerSecond);
    bool bCalm = false;
    for (int32 Spell = 0; Spell < MaxRecoverySpells && !bCalm; ++Spell)
    {
        Stage.Count = Count;
        RunPhase("letting the server recover", GetDeadline(RecoverySpellSeconds));
        Collect(true);
        bCalm = std::exchange(Stage, {}).Whole.Server.TicksOverloaded == 0;
    }
}

bool FLoadRun::Measure()
{
    Swarm.SetChurn(Plan.ChurnPerSecond);
    if (!RunPhase("warming up", GetDeadline(Plan.WarmupSeconds)))
    {
        return false;
    }
    Collect(true);
    bMeasuring = true;
    Stage.WindowStartSeconds = Report.Whole.Seconds;
    // ./dev bench starts its own measuring at this line.
    Log(ELogLevel::Info, "measuring from now on");

    const FTime End =
        GetDeadline(Plan.HasManyStages() ? Plan.DurationSeconds.value_or(DefaultStageSeconds) : Plan.DurationSeconds);
    return (Plan.Burst == 0 || PlayBurst()) && RunPhase("measuring", End);
}

/// The window stays open until all of it has joined or failed. Churn would keep some joining for ever.
bool FLoadRun::PlayBurst()
{
    Stage.Count += Plan.Burst;
    Swarm.SetChurn(0);
    Swarm.Burst(Plan.Burst);
    const bool bGoOn = AwaitJoins("bursting");
    Swarm.SetChurn(Plan.ChurnPerSecond);
    return bGoOn;
}

bool FLoadRun::RunPhase(const std::string& Phase, FTime End, bool bUntilJoined)
{
    int64 Collections = 0;
    while (true)
    {
        Census = Swarm.TakeCensus();
        if (!CanGoOn() || Now() >= End || (bUntilJoined && Census.Joining == 0))
        {
            return CanGoOn();
        }
        if (Now() >= CollectedAt + CollectInterval)
        {
            Collect(false);
            if (++Collections % CollectionsPerLine == 0 && Census.Playing > 0)
            {
                Log(ELogLevel::Info,
                    Phase + ": " + (bMeasuring ? Summarize : DescribeProgress)(Stage, CountConnected()));
            }
        }
        std::this_thread::sleep_until(std::min(End, Now() + CensusInterval));
    }
}

void FLoadRun::Collect(bool bSettle)
{
    FSpan Span;
    std::tie(Span.Bots, Census) = Swarm.TakeTotals(bSettle);
    const FTime Time = Now();
    Span.Seconds = ToSeconds(Time - std::exchange(CollectedAt, Time));
    Span.Playing = Census.Playing;
    Span.Server = Watch ? Watch->TakeTotals() : FServerTotals();

    Report.Game = Census.Game;
    Report.TickRate = Census.TickRate;
    Report.Whole += Span;
    Report.Timeline.Add(Span);
    Stage.Whole += Span;
    if (bMeasuring)
    {
        Stage.Window += Span;
    }
}

bool FLoadRun::CanGoOn() const
{
    return !IsStopRequested() && Census.HasBotsLeft();
}
}
