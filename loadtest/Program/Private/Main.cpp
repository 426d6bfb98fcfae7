#include "Swarm.h"

#include <Troupe/Internal/ClientFlags.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Output.h>
#include <Troupe/Internal/Process.h>

#include <absl/strings/str_format.h>

namespace Troupe
{
namespace
{
constexpr double ProgressSeconds = 2;

struct FBotsOptions
{
    FSwarmSettings Swarm;
    double WarmupSeconds = 1;
    std::optional<double> DurationSeconds;
    std::string ReportFile;
};

void AddFlags(FCommandLine& CommandLine, FBotsOptions& Out)
{
    CommandLine.AddNumber({"--count", "N", "How many bots"}, Out.Swarm.Count, 1, 100'000);
    CommandLine.AddNumber({"--join-rate", "N", "Bots that set out per second"}, Out.Swarm.JoinsPerSecond, 0.01, 1e6);
    CommandLine.AddNumber({"--warmup", "S", "From the last join to the start of measuring"}, Out.WarmupSeconds, 0,
                          MaxFlagSeconds);
    CommandLine.AddDuration("Measure for this long, then leave", Out.DurationSeconds);
    CommandLine.AddText({"--report", "FILE", "Write the measurements as JSON"}, Out.ReportFile);
    CommandLine.AddPlayerName({"--name", "NAME", "Each bot's name is this and its index"}, Out.Swarm.Client.Name);
    CommandLine.AddText({"--ticket-key", "FILE", "A PEM private key to sign the bots' tickets"},
                        Out.Swarm.TicketKeyFile);
    CommandLine.AddAssignments("Override a default, such as the behaviour's; may be repeated", SetClassDefault);
}

/// Logs the progress as it goes. Returns whether there is any point in another phase.
bool RunPhase(FSwarm& Swarm, const std::string& Phase, const std::function<bool()>& IsDone)
{
    const auto IsOver = [&] { return IsStopRequested() || !Swarm.HasBotsLeft() || IsDone(); };
    while (true)
    {
        Swarm.RunUntil([&, NextLine = GetDeadline(ProgressSeconds)] { return IsOver() || Now() >= NextLine; });
        if (IsOver())
        {
            return !IsStopRequested() && Swarm.HasBotsLeft();
        }
        if (const FBotsReport Report = Swarm.MakeReport(); Report.Connected > 0)
        {
            Log(ELogLevel::Info, Phase + ": " + (Report.Seconds > 0 ? Report.Summarize() : Report.DescribeProgress()));
        }
    }
}

bool RunPhaseFor(FSwarm& Swarm, const std::string& Phase, std::optional<double> Seconds)
{
    return RunPhase(Swarm, Phase, [End = GetDeadline(Seconds)] { return Now() >= End; });
}

void RunBots(const FClientFlags& Flags, FBotsOptions Options)
{
    const std::string Name = Options.Swarm.Client.Name;
    Options.Swarm.Client = Flags.GetSettings();
    Options.Swarm.Client.Name = Name;
    Options.Swarm.Seed = Flags.GetSeed();
    FReportFile ReportFile(Options.ReportFile);
    RaiseOpenFileLimit();
    CatchStopSignals();

    FSwarm Swarm(Options.Swarm);
    if (RunPhase(Swarm, "joining", [&] { return !Swarm.IsJoining(); }) &&
        RunPhaseFor(Swarm, "warming up", Options.WarmupSeconds))
    {
        // loadtest/bench.sh reads the server's CPU time at this line and at the summary.
        Log(ELogLevel::Info, "measuring from now on");
        Swarm.StartMeasuring();
        RunPhaseFor(Swarm, "measuring", Options.DurationSeconds);
    }

    const FBotsReport Report = Swarm.MakeReport();
    if (Report.Connected > 0)
    {
        Log(ELogLevel::Info, absl::StrFormat("measured for %.1f s: %s", Report.Seconds, Report.Summarize()));
    }
    if (Report.WereBotsOverloaded())
    {
        Log(ELogLevel::Warning, "the bots could not step once per tick: spread them over more processes");
    }
    ReportFile.Write(Report.ToValue());
    Report.CheckSuccess();
}
}
}

int main(int ArgumentCount, char** Arguments)
{
    using namespace Troupe;

    FBotsOptions Options;
    FCommandLine CommandLine("Joins a server as many players, and measures what they get.",
                             ESettingSources::FlagsAndVariables);
    AddFlags(CommandLine, Options);
    FClientFlags Flags(CommandLine);
    return CommandLine.Run(ArgumentCount, Arguments, [&] { RunBots(Flags, Options); });
}
