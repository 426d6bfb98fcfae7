#include "Measures/ServerReading.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Core/Value.h>

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <span>

namespace Troupe
{
namespace
{
/// One without labels, from Prometheus' text format.
double FindMetric(const std::string& Page, const std::string& Name)
{
    const std::string Prefix = Name + " ";
    for (absl::string_view Line : absl::StrSplit(Page, '\n'))
    {
        if (double Value = 0; absl::ConsumePrefix(&Line, Prefix) && absl::SimpleAtod(Line, &Value))
        {
            return Value;
        }
    }
    throw FError("/metrics has no " + Name);
}
}

FServerReading::FServerReading(FTime InTime, const std::string& MetricsPage, const std::string& TicksPage)
    : Time(InTime), StartTime(FindMetric(MetricsPage, "process_start_time_seconds")),
      Totals{.Ticks = FindMetric(MetricsPage, "troupe_ticks_total"),
             .TicksOverloaded = FindMetric(MetricsPage, "troupe_ticks_overloaded_total"),
             .KernelDrops = FindMetric(MetricsPage, "troupe_kernel_drops_total"),
             .UpdatesDeferred = FindMetric(MetricsPage, "troupe_updates_deferred_total"),
             .CpuSeconds = FindMetric(MetricsPage, "process_cpu_seconds_total"),
             .ResidentBytes = FindMetric(MetricsPage, "process_resident_memory_bytes"),
             .BudgetBytesPerSecond = FindMetric(MetricsPage, "troupe_max_bytes_per_second")}
{
    const FValue Ticks = FValue::FromJson(TicksPage);
    LastTick = Ticks["tick"].AsUInt64();
    for (const FValue& Microseconds : Ticks["microseconds"].AsArray())
    {
        TickTimes.emplace_back(std::chrono::microseconds(static_cast<uint32>(Microseconds.AsUInt64())));
    }
}

FServerTotals FServerReading::Since(const FServerReading& Earlier) const
{
    const bool bRestarted = StartTime != Earlier.StartTime;
    const FServerTotals Before = bRestarted ? FServerTotals() : Earlier.Totals;

    FServerTotals Rise = Totals;
    Rise.Seconds = ToSeconds(Time - Earlier.Time);
    Rise.Ticks -= Before.Ticks;
    Rise.TicksOverloaded -= Before.TicksOverloaded;
    Rise.KernelDrops -= Before.KernelDrops;
    Rise.UpdatesDeferred -= Before.UpdatesDeferred;
    Rise.CpuSeconds -= Before.CpuSeconds;

    const uint64 NewTicks = LastTick - (bRestarted ? 0 : Earlier.LastTick);
    for (const FDuration TickTime : std::span(TickTimes).last(std::min<size_t>(NewTicks, TickTimes.size())))
    {
        Rise.TickTimes.Add(TickTime);
    }
    return Rise;
}
}
