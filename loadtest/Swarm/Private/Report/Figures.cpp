#include "Report/Figures.h"

#include <absl/strings/str_format.h>

#include <algorithm>
#include <cmath>

namespace Troupe
{
namespace
{
FValue NullUnless(bool bMeasured, double Figure)
{
    return Divide(Figure, bMeasured ? 1 : 0);
}

FValue Percentile(const FDurationHistogram& Durations, int32 Percent)
{
    return NullUnless(Durations.GetCount() > 0, Durations.GetPercentileMs(Percent).value_or(0));
}

double CountBytes(const FClassTraffic& Traffic)
{
    return Traffic.StateBits / 8.0 + Traffic.CallBytes;
}
}

FValue Divide(double Sum, double Count)
{
    return Count > 0 ? FValue(std::round(Sum / Count * 1e4) / 1e4) : FValue();
}

FValue::FObject DescribeWindow(const FSpan& Window)
{
    const FBotTotals& Bots = Window.Bots;
    const FServerTotals& Server = Window.Server;
    const bool bServerTold = Server.Seconds > 0;
    return {
        {"seconds", Divide(Window.Seconds, 1)},
        {"mean_visible", Divide(Bots.VisibleSeconds, Bots.BotSeconds)},
        {"update_ratio", Divide(Bots.Moves, Bots.MovesDue)},
        {"update_gap_max_ms", NullUnless(Bots.LongestGapSeconds > 0, Bots.LongestGapSeconds * 1000)},
        {"bytes_per_actor_tick", Divide(Bots.BytesReceived, Bots.VisibleTicks)},
        {"bytes_received_per_second", Divide(Bots.BytesReceived, Bots.BotSeconds)},
        {"busiest_bot_bytes_per_second", NullUnless(Bots.MostBytesPerSecond > 0, Bots.MostBytesPerSecond)},
        {"busiest_second_bytes", NullUnless(Bots.PeakBytesPerSecond > 0, Bots.PeakBytesPerSecond)},
        {"bytes_sent_per_second", Divide(Bots.BytesSent, Bots.BotSeconds)},
        {"round_trip_ms", Divide(Bots.RoundTripSum * 1000, Bots.RoundTripSamples)},
        {"input_latency_p50_ms", Percentile(Bots.InputLatencies, 50)},
        {"input_latency_p99_ms", Percentile(Bots.InputLatencies, 99)},
        {"input_latency_max_ms", Percentile(Bots.InputLatencies, 100)},
        {"server_ticks_per_second", Divide(Bots.ServerTicks, Bots.BotSeconds)},
        {"steps_per_second", Divide(Bots.Steps, Bots.BotSeconds)},
        {"step_late_mean_ms", Divide(Bots.LateSeconds * 1000, Bots.Steps)},
        {"step_late_max_ms", NullUnless(Bots.Steps > 0, Bots.MaxLateSeconds * 1000)},
        {"bot_busy_percent", Divide(Bots.BusySeconds * 100, Bots.ThreadSeconds)},
        {"bot_kernel_drops", Bots.KernelDrops},
        {"server_tick_p50_ms", Percentile(Server.TickTimes, 50)},
        {"server_tick_p99_ms", Percentile(Server.TickTimes, 99)},
        {"server_tick_max_ms", Percentile(Server.TickTimes, 100)},
        {"server_ticks_overloaded", NullUnless(bServerTold, Server.TicksOverloaded)},
        {"server_kernel_drops", NullUnless(bServerTold, Server.KernelDrops)},
        {"server_updates_deferred", NullUnless(bServerTold, Server.UpdatesDeferred)},
        {"server_budget_bytes_per_second", NullUnless(bServerTold, Server.BudgetBytesPerSecond)},
        {"server_cpu_percent", Divide(Server.CpuSeconds * 100, Server.Seconds)},
        {"server_resident_bytes", NullUnless(bServerTold, Server.ResidentBytes)},
    };
}

FValue::FObject DescribeJoins(const FBotTotals& Bots)
{
    return {
        {"joins", Bots.JoinTimes.GetCount()},
        {"join_p50_ms", Percentile(Bots.JoinTimes, 50)},
        {"join_p99_ms", Percentile(Bots.JoinTimes, 99)},
        {"join_max_ms", Percentile(Bots.JoinTimes, 100)},
        {"burst_joined", Bots.BurstJoinTimes.GetCount()},
        {"burst_join_last_ms", Percentile(Bots.BurstJoinTimes, 100)},
        {"churned", Bots.Churned},
        {"dropped", Bots.Dropped},
        {"failed", Bots.CountFailed()},
        {"reconnections", Bots.Reconnections},
    };
}

FValue DescribeTraffic(const FBotTotals& Bots)
{
    std::vector<std::pair<std::string, FClassTraffic>> Classes(Bots.Classes.begin(), Bots.Classes.end());
    std::ranges::sort(Classes, {}, [](const auto& Entry) { return std::pair(-CountBytes(Entry.second), Entry.first); });

    FValue::FArray Rows;
    for (const auto& [Class, Traffic] : Classes)
    {
        Rows.push_back(FValue::Object({
            {"class", Class},
            {"state_bytes_per_second", Divide(Traffic.StateBits / 8.0, Bots.BotSeconds)},
            {"rpc_bytes_per_second", Divide(Traffic.CallBytes, Bots.BotSeconds)},
            {"updates_per_second", Divide(Traffic.Updates, Bots.BotSeconds)},
        }));
    }
    return FValue::Array(std::move(Rows));
}

std::string Show(const FValue& Figure, int Decimals)
{
    return Figure.IsNull() ? "-" : absl::StrFormat("%.*f", Decimals, Figure.AsDouble());
}
}
