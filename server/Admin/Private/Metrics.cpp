#include "Metrics.h"

#include <Troupe/Admin/Counters.h>

#include <prometheus/text_serializer.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <unistd.h>
#include <utility>

namespace Troupe
{
namespace
{
using prometheus::MetricType;
using FLabels = std::vector<prometheus::ClientMetric::Label>;

constexpr std::pair<const char*, double FTickSample::*> TickPhases[] = {
    {"receive", &FTickSample::ReceiveSeconds},  {"calls", &FTickSample::CallsSeconds},
    {"game", &FTickSample::GameSeconds},        {"relevancy", &FTickSample::RelevancySeconds},
    {"capture", &FTickSample::CaptureSeconds},  {"send", &FTickSample::SendSeconds},
    {"clean_up", &FTickSample::CleanUpSeconds}, {"save", &FTickSample::SaveSeconds},
};

/// A page of metrics. Those that share a name are added one after another.
class FPage
{
public:
    void Add(const std::string& Name, std::string_view Help, double Value, FLabels Labels = {})
    {
        const MetricType Type = Name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge;
        GetFamily(Name, Help, Type)
            .metric.push_back({.label = std::move(Labels), .counter = {Value}, .gauge = {Value}});
    }

    void Add(const std::string& Name, std::string_view Help, const FMetrics::FHistogram& Value, FLabels Labels = {})
    {
        prometheus::ClientMetric::Histogram Histogram{.sample_sum = Value.Sum};
        for (size_t Index = 0; Index < Value.Counts.size(); ++Index)
        {
            Histogram.sample_count += Value.Counts[Index];
            Histogram.bucket.push_back(
                {Histogram.sample_count, Index < Value.Bounds.size() ? Value.Bounds[Index] : HUGE_VAL});
        }
        GetFamily(Name, Help, MetricType::Histogram)
            .metric.push_back({.label = std::move(Labels), .histogram = std::move(Histogram)});
    }

    std::string ToText() const { return prometheus::TextSerializer().Serialize(Families); }

private:
    prometheus::MetricFamily& GetFamily(const std::string& Name, std::string_view Help, MetricType Type)
    {
        if (Families.empty() || Families.back().name != Name)
        {
            Families.push_back({Name, std::string(Help), Type});
        }
        return Families.back();
    }

    std::vector<prometheus::MetricFamily> Families;
};

uint32 RoundToMicroseconds(double Seconds)
{
    return static_cast<uint32>(std::min<double>(std::round(1e6 * Seconds), UINT32_MAX));
}

double GetResidentBytes()
{
    double AllPages = 0;
    double ResidentPages = 0;
    std::ifstream("/proc/self/statm") >> AllPages >> ResidentPages;
    return ResidentPages * static_cast<double>(sysconf(_SC_PAGESIZE));
}
}

void FMetrics::FHistogram::Add(double Seconds)
{
    ++Counts[std::ranges::lower_bound(Bounds, Seconds) - Bounds.begin()];
    Sum += Seconds;
}

void FMetrics::Record(const FServerStats& Stats, const FTickSample& Tick)
{
    static_assert(std::size(TickPhases) == std::tuple_size_v<decltype(Totals.Phases)>, "Every phase needs a name");

    const std::scoped_lock Lock(Mutex);
    if (std::exchange(Totals.Stats, Stats).Ticks == Stats.Ticks)
    {
        return;
    }
    for (size_t Index = 0; Index < Totals.Phases.size(); ++Index)
    {
        Totals.Phases[Index].Add(Tick.*TickPhases[Index].second);
    }
    Totals.Tick.Add(Tick.GetTickSeconds());
    TickSamples[Samples % TickSamples.size()] = Tick;
    TickMicroseconds[Samples++ % TickMicroseconds.size()] = RoundToMicroseconds(Tick.GetTickSeconds());
    Totals.SerialSeconds += Tick.SerialSeconds;
    Totals.PollSeconds += Tick.PollSeconds;
    if (Tick.RoundTripSeconds > 0)
    {
        Totals.RoundTrip.Add(Tick.RoundTripSeconds);
    }
}

FMetrics::FTotals FMetrics::CopyTotals() const
{
    const std::scoped_lock Lock(Mutex);
    return Totals;
}

FValue FMetrics::DescribeLatestTicks() const
{
    std::unique_lock Lock(Mutex);
    const auto [Ring, End, Tick] = std::tuple(TickMicroseconds, Samples, Totals.Stats.Ticks);
    Lock.unlock();

    FValue::FArray Microseconds;
    for (uint64 Sample = End - std::min<uint64>(End, Ring.size()); Sample < End; ++Sample)
    {
        Microseconds.emplace_back(uint64{Ring[Sample % Ring.size()]});
    }
    return FValue::Object({{"tick", Tick}, {"microseconds", FValue::Array(std::move(Microseconds))}});
}

FValue FMetrics::DescribeLatestPhases(uint64 AfterTick) const
{
    std::unique_lock Lock(Mutex);
    const auto [Ring, End, Tick] = std::tuple(TickSamples, Samples, Totals.Stats.Ticks);
    Lock.unlock();

    const auto Count = std::min<uint64>({End, Ring.size(), Tick - std::min(Tick, AfterTick)});
    FValue::FObject Phases;
    for (const auto& [Name, Seconds] : TickPhases)
    {
        FValue::FArray Microseconds;
        for (uint64 Sample = End - Count; Sample < End; ++Sample)
        {
            Microseconds.emplace_back(RoundToMicroseconds(Ring[Sample % Ring.size()].*Seconds));
        }
        Phases.emplace_back(Name, FValue::Array(std::move(Microseconds)));
    }
    return FValue::Object({{"tick", Tick}, {"phases", FValue::Object(std::move(Phases))}});
}

std::string FMetrics::Render(bool bReady) const
{
    const FTotals Copy = CopyTotals();
    FPage Page;
    Page.Add("troupe_info", "What this server runs.", 1, {{"game", GameName}});
    Page.Add("troupe_ready", "1 if /readyz succeeds.", bReady ? 1 : 0);
    Page.Add("troupe_max_bytes_per_second", "The most that one client is sent.", Budget);
    for (const FCounter& Counter : GetCounters())
    {
        Page.Add("troupe_" + std::string(Counter.Metric.Name), Counter.Metric.Help, Copy.Stats.*Counter.Member,
                 Counter.Reason.empty() ? FLabels() : FLabels{{"reason", std::string(Counter.Reason)}});
    }

    Page.Add("troupe_tick_seconds", "How long a tick took.", Copy.Tick);
    for (size_t Index = 0; Index < Copy.Phases.size(); ++Index)
    {
        Page.Add("troupe_tick_phase_seconds", "How long a phase of a tick took.", Copy.Phases[Index],
                 {{"phase", TickPhases[Index].first}});
    }
    Page.Add("troupe_poll_seconds_total", "Time spent on receiving between ticks.", Copy.PollSeconds);
    Page.Add("troupe_serial_seconds_total", "Time in ticks and polls that more threads would not shorten.",
             Copy.SerialSeconds);
    Page.Add("troupe_round_trip_seconds", "The round trip of one connection in each tick, in turn.", Copy.RoundTrip);
    Page.Add("troupe_admin_unauthorized_total", "Admin requests without the right token.", Unauthorized);

    Page.Add("process_start_time_seconds", "When the process started, in Unix time.", StartTime);
    Page.Add("process_cpu_seconds_total", "User and system CPU time.",
             static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    Page.Add("process_resident_memory_bytes", "Resident memory.", GetResidentBytes());
    return Page.ToText();
}
}
