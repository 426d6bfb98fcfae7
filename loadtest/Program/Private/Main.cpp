#include <Troupe/Internal/ClientFlags.h>
#include <Troupe/Internal/LoadTest.h>
#include <Troupe/Internal/Process.h>
#include <Troupe/Object/Class.h>

namespace Troupe
{
namespace
{
constexpr int32 MaxBots = 100'000;

void AddBotFlags(FCommandLine& CommandLine, FSwarmSettings& Out)
{
    CommandLine.AddNumber({"--threads", "N", "Threads that share the bots"}, Out.Threads, 1, 256);
    CommandLine.AddPlayerName({"--name", "NAME", "Each bot's name is this and its index"}, Out.Client.Name);
    CommandLine.AddText({"--ticket-key", "FILE", "A PEM private key to sign the bots' tickets"}, Out.TicketKeyFile);
    CommandLine.AddAssignments("Override a default, such as the behaviour's; may be repeated", SetClassDefault);
}

void AddPlanFlags(FCommandLine& CommandLine, FLoadPlan& Out)
{
    CommandLine.BeginGroup("Load");
    CommandLine.AddNumber({"--count", "N", "How many bots"}, Out.Count, 1, MaxBots);
    CommandLine.AddNumber({"--join-rate", "N", "Bots that set out per second"}, Out.JoinsPerSecond, 0.01, 1e6);
    CommandLine.AddNumber({"--warmup", "S", "From the last join to the start of measuring"}, Out.WarmupSeconds, 0,
                          MaxFlagSeconds);
    CommandLine.AddDuration("Measure for this long; with --ramp or --search, at each count", Out.DurationSeconds);
    CommandLine.AddNumber({"--churn", "N", "Bots that leave and are replaced, per second"}, Out.ChurnPerSecond, 0, 1e6);
    CommandLine.AddNumber({"--burst", "N", "More bots, which all set out as measuring starts"}, Out.Burst, 0, MaxBots);
    CommandLine.AddNumber({"--ramp", "N", "Rise to --count in steps of N, and measure each"}, Out.RampStep, 0, MaxBots);
    CommandLine.AddNumber({"--search", "N", "Find the most that hold, starting at N, up to --count"}, Out.SearchStart,
                          0, MaxBots);
}

void AddReportFlags(FCommandLine& CommandLine, FLoadTestSettings& Out)
{
    CommandLine.BeginGroup("Report");
    CommandLine.AddText({"--report", "FILE", "Write the measurements as JSON"}, Out.JsonFile);
    CommandLine.AddText({"--html", "FILE", "Write them as a page with plots"}, Out.HtmlFile);
    CommandLine.AddAddress({"--server-admin", "HOST:PORT", "Read tick times and drops from the server's admin port"},
                           Out.ServerAdmin);
    CommandLine.AddNumber({"--min-update-ratio", "R", "A count holds only with this update ratio"},
                          Out.Targets.MinUpdateRatio, 0, 1);
    CommandLine.AddNumber({"--max-input-latency", "MS", "And with 99% of inputs mirrored this soon; 0 for any"},
                          Out.Targets.MaxInputLatencyMs, 0, 1e6);
    CommandLine.AddNumber({"--max-update-gap", "MS", "And with no longer wait for a mirror's move; 0 for any"},
                          Out.Targets.MaxUpdateGapMs, 0, 1e6);
}

void CheckPlan(const FLoadPlan& Plan)
{
    if ((Plan.Burst > 0) + (Plan.RampStep > 0) + (Plan.SearchStart > 0) > 1)
    {
        throw FUsageError("give only one of --burst, --ramp and --search");
    }
    if (std::max(Plan.RampStep, Plan.SearchStart) > Plan.Count)
    {
        throw FUsageError(std::string(Plan.RampStep > 0 ? "--ramp" : "--search") +
                          " goes up to --count, which is only " + std::to_string(Plan.Count));
    }
}

void RunBots(const FClientFlags& Flags, FLoadTestSettings Settings)
{
    CheckPlan(Settings.Plan);
    const std::string Name = Settings.Swarm.Client.Name;
    Settings.Swarm.Client = Flags.GetSettings();
    Settings.Swarm.Client.Name = Name;
    Settings.Swarm.Seed = Flags.GetSeed();
    Settings.Swarm.Games = GetLinkedGames().Games;
    RaiseOpenFileLimit();
    CatchStopSignals();
    RunLoadTest(Settings);
}
}
}

int main(int ArgumentCount, char** Arguments)
{
    using namespace Troupe;

    FLoadTestSettings Settings;
    FCommandLine CommandLine("Joins a server as many players, and measures what they get.",
                             ESettingSources::FlagsAndVariables);
    AddBotFlags(CommandLine, Settings.Swarm);
    AddPlanFlags(CommandLine, Settings.Plan);
    AddReportFlags(CommandLine, Settings);
    FClientFlags Flags(CommandLine);
    return CommandLine.Run(ArgumentCount, Arguments, [&] { RunBots(Flags, Settings); });
}
