#include "Report/Summary.h"

#include "Report/Figures.h"

#include <Troupe/Internal/Log.h>

#include <absl/strings/str_format.h>

namespace Troupe
{
namespace
{
std::string DescribePercentiles(const FValue& Figures, const std::string& Name, int Decimals)
{
    return absl::StrFormat("p50 %s, p99 %s, max %s ms", Show(Figures[Name + "_p50_ms"], Decimals),
                           Show(Figures[Name + "_p99_ms"], Decimals), Show(Figures[Name + "_max_ms"], Decimals));
}

std::string SummarizeJoins(const FBotTotals& Bots)
{
    const FValue Joins = FValue::Object(DescribeJoins(Bots));
    std::string Line = absl::StrFormat("joins: %d, in %s; %d dropped", Bots.JoinTimes.GetCount(),
                                       DescribePercentiles(Joins, "join", 0), Bots.Dropped);
    if (Bots.BurstJoinTimes.GetCount() > 0)
    {
        absl::StrAppendFormat(&Line, "; %d of the burst were in after %s ms", Bots.BurstJoinTimes.GetCount(),
                              Show(Joins["burst_join_last_ms"], 0));
    }
    return Line;
}

std::string SummarizeBots(const FValue& Window)
{
    return absl::StrFormat("bots: input to mirror %s; longest update gap %s ms; at most %s bytes/s to one; %s%% busy, "
                           "%s kernel drops",
                           DescribePercentiles(Window, "input_latency", 0), Show(Window["update_gap_max_ms"], 0),
                           Show(Window["busiest_bot_bytes_per_second"], 0), Show(Window["bot_busy_percent"], 0),
                           Show(Window["bot_kernel_drops"], 0));
}

std::string SummarizeServer(const FValue& Window)
{
    if (Window["server_cpu_percent"].IsNull())
    {
        return "server: its tick time, lowered send rates and kernel drops are unknown without --server-admin";
    }
    return absl::StrFormat("server: tick %s; %s%% of a core, %s kernel drops",
                           DescribePercentiles(Window, "server_tick", 1), Show(Window["server_cpu_percent"], 0),
                           Show(Window["server_kernel_drops"], 0));
}
}

std::string DescribeProgress(const FStage& Stage, int32 Connected)
{
    const FBotTotals& Bots = Stage.Whole.Bots;
    return absl::StrFormat("%d of %d connected, %d failed, %d checks, %d mismatches", Connected, Stage.Count,
                           Bots.CountFailed(), Bots.MirrorChecks, Bots.MirrorMismatches);
}

std::string Summarize(const FStage& Stage, int32 Connected)
{
    const FValue Window = FValue::Object(DescribeWindow(Stage.Window));
    return absl::StrFormat("%s; %s visible, update ratio %s, %s bytes per actor and tick, round trip %s ms, %s server "
                           "ticks/s, steps %s ms late",
                           DescribeProgress(Stage, Connected), Show(Window["mean_visible"], 1),
                           Show(Window["update_ratio"], 3), Show(Window["bytes_per_actor_tick"], 2),
                           Show(Window["round_trip_ms"], 0), Show(Window["server_ticks_per_second"], 1),
                           Show(Window["step_late_mean_ms"], 1));
}

void LogStage(const FStage& Stage, int32 Connected, const std::vector<FFinding>& Findings)
{
    Log(ELogLevel::Info, absl::StrFormat("measured for %.1f s: %s", Stage.Window.Seconds, Summarize(Stage, Connected)));
    Log(ELogLevel::Info, SummarizeJoins(Stage.Whole.Bots));
    if (Stage.Window.Seconds > 0)
    {
        const FValue Window = FValue::Object(DescribeWindow(Stage.Window));
        Log(ELogLevel::Info, SummarizeBots(Window));
        Log(ELogLevel::Info, SummarizeServer(Window));
    }
    for (const FFinding& Finding : Findings)
    {
        Log(ELogLevel::Warning, GetName(Finding.Cause) + ": " + Finding.Evidence);
    }
}
}
