#include "Report/Diagnosis.h"

#include <Troupe/Protocol/Channel.h>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

namespace Troupe
{
namespace
{
constexpr double MinTickShare = 0.97;
constexpr double MinStepShare = 0.95;
constexpr double MaxDropShare = 0.01;
/// Each end of a window may fall on either side of a tick.
constexpr double SlackTicks = 2;

using FEvidence = std::vector<std::string>;

/// The bots that were there for any of the window.
double CountTakingPart(const FStage& Stage)
{
    return static_cast<double>(Stage.Count + Stage.Window.Bots.JoinTimes.GetCount());
}

FEvidence CheckBots(const FStage& Stage, double TickRate)
{
    const FBotTotals& Bots = Stage.Window.Bots;
    if (Bots.Steps + CountTakingPart(Stage) >= MinStepShare * TickRate * Bots.BotSeconds)
    {
        return {};
    }
    return {absl::StrFormat("each stepped %.1f times a second in place of %g, so the figures say little about the "
                            "server: give them more threads or machines",
                            Bots.Steps / Bots.BotSeconds, TickRate)};
}

FEvidence CheckServerByItsOwnWord(const FServerTotals& Server, double TickRate)
{
    FEvidence Evidence;
    if (const double P99 = Server.TickTimes.GetPercentileMs(99).value_or(0); P99 >= 1000 / TickRate)
    {
        Evidence.push_back(absl::StrFormat("tick p99 is %.1f ms, of %.1f allowed", P99, 1000 / TickRate));
    }
    if (Server.Ticks + SlackTicks < MinTickShare * TickRate * Server.Seconds)
    {
        Evidence.push_back(
            absl::StrFormat("it ran %.1f ticks a second in place of %g", Server.Ticks / Server.Seconds, TickRate));
    }
    if (Server.TicksOverloaded > 0)
    {
        Evidence.push_back(
            absl::StrFormat("it lowered its send rates in %.0f of %.0f ticks", Server.TicksOverloaded, Server.Ticks));
    }
    return Evidence;
}

FEvidence CheckServer(const FStage& Stage, double TickRate)
{
    // Its figures end at its last answer, and look as well as they did then. A server that stops sends its players
    // home.
    if (Stage.Window.Server.bSilent && Stage.Window.Playing > 0)
    {
        return {"it stopped answering on its admin port"};
    }
    if (Stage.Window.Server.Seconds > 0)
    {
        return CheckServerByItsOwnWord(Stage.Window.Server, TickRate);
    }
    // Bots that fall behind see the ticks late, whatever the server does.
    const FBotTotals& Bots = Stage.Window.Bots;
    // With nothing to send, a server shows its tick only now and then.
    const double Slack = SlackTicks + ToSeconds(KeepAliveInterval) * TickRate;
    if (!CheckBots(Stage, TickRate).empty() ||
        Bots.ServerTicks + Slack * CountTakingPart(Stage) >= MinTickShare * TickRate * Bots.BotSeconds)
    {
        return {};
    }
    return {absl::StrFormat("the bots saw %.1f ticks a second in place of %g", Bots.ServerTicks / Bots.BotSeconds,
                            TickRate)};
}

FEvidence CheckKernel(const FSpan& Window, double TickRate)
{
    // A bot sends and gets about one datagram in each tick.
    const double Allowed = MaxDropShare * TickRate * Window.Bots.BotSeconds;
    FEvidence Evidence;
    if (Window.Server.KernelDrops > Allowed)
    {
        Evidence.push_back(absl::StrFormat(
            "%.0f datagrams found the server's receive buffer full: see net.core.rmem_max", Window.Server.KernelDrops));
    }
    if (static_cast<double>(Window.Bots.KernelDrops) > Allowed)
    {
        Evidence.push_back(absl::StrFormat("%d datagrams found a bot's receive buffer full", Window.Bots.KernelDrops));
    }
    return Evidence;
}

FEvidence CheckPlayers(const FBotTotals& Bots)
{
    FEvidence Evidence;
    if (Bots.Dropped > 0)
    {
        Evidence.push_back(absl::StrFormat("%d lost their link or were removed", Bots.Dropped));
    }
    else if (Bots.Reconnections > 0)
    {
        Evidence.push_back(absl::StrFormat("%d lost their link once more", Bots.Reconnections));
    }
    if (!Bots.Failures.empty())
    {
        Evidence.push_back(absl::StrFormat("%d failed (%s)", Bots.CountFailed(), Bots.GetCommonestFailure()));
    }
    return Evidence;
}

FEvidence CheckMirrors(const FBotTotals& Bots)
{
    if (Bots.MirrorMismatches == 0)
    {
        return {};
    }
    return {absl::StrFormat("%d of %d checks found a difference", Bots.MirrorMismatches, Bots.MirrorChecks)};
}

/// A target that could not be measured is missed.
FEvidence CheckTargets(const FBotTotals& Bots, const FLoadTargets& Targets)
{
    FEvidence Evidence;
    if (const double Ratio = Bots.MovesDue > 0 ? Bots.Moves / Bots.MovesDue : 0; Ratio < Targets.MinUpdateRatio)
    {
        Evidence.push_back(Bots.MovesDue > 0
                               ? absl::StrFormat("the update ratio is %.3f, below %g", Ratio, Targets.MinUpdateRatio)
                               : "nothing moved, so there is no update ratio");
    }
    if (const std::optional<double> P99 = Bots.InputLatencies.GetPercentileMs(99);
        Targets.MaxInputLatencyMs > 0 && (!P99 || *P99 > Targets.MaxInputLatencyMs))
    {
        Evidence.push_back(
            P99 ? absl::StrFormat("input latency p99 is %.0f ms, above %g", *P99, Targets.MaxInputLatencyMs)
                : "no input was answered, so there is no input latency");
    }
    if (const double Gap = 1000 * Bots.LongestGapSeconds; Targets.MaxUpdateGapMs > 0 && Gap > Targets.MaxUpdateGapMs)
    {
        Evidence.push_back(
            absl::StrFormat("a mirror waited %.0f ms for a move, above %g", Gap, Targets.MaxUpdateGapMs));
    }
    return Evidence;
}
}

std::string GetName(ECause Cause)
{
    switch (Cause)
    {
    case ECause::SlowServer: return "slow server";
    case ECause::OverloadedBots: return "overloaded bots";
    case ECause::KernelDrops: return "kernel drops";
    case ECause::LostPlayers: return "lost players";
    case ECause::MismatchedMirrors: return "mismatched mirrors";
    case ECause::MissedTarget: return "missed target";
    }
    return {};
}

std::string GetKey(ECause Cause)
{
    return absl::StrReplaceAll(GetName(Cause), {{" ", "_"}});
}

std::string ListCauses(const std::vector<FFinding>& Findings)
{
    return absl::StrJoin(Findings, ", ", [](std::string* Out, const FFinding& Each) { *Out += GetName(Each.Cause); });
}

std::vector<FFinding> Diagnose(const FStage& Stage, double TickRate, const FLoadTargets& Targets)
{
    const std::pair<ECause, FEvidence> Checks[] = {
        {ECause::SlowServer, CheckServer(Stage, TickRate)},
        {ECause::OverloadedBots, CheckBots(Stage, TickRate)},
        {ECause::KernelDrops, CheckKernel(Stage.Window, TickRate)},
        {ECause::LostPlayers, CheckPlayers(Stage.Whole.Bots)},
        {ECause::MismatchedMirrors, CheckMirrors(Stage.Whole.Bots)},
        {ECause::MissedTarget, CheckTargets(Stage.Window.Bots, Targets)},
    };
    std::vector<FFinding> Findings;
    for (const auto& [Cause, Evidence] : Checks)
    {
        if (!Evidence.empty())
        {
            Findings.push_back({Cause, absl::StrJoin(Evidence, "; ")});
        }
    }
    return Findings;
}
}
