#pragma once

#include <Troupe/Core/Value.h>
#include <Troupe/Server/ServerStats.h>

#include <span>
#include <string_view>

namespace Troupe
{
struct FMetricName
{
    /// After "troupe_". One that ends in "_total" is a counter, and any other a gauge.
    std::string_view Name;
    std::string_view Help;
};

/// A member of FServerStats, as --report and /metrics name it.
struct FCounter
{
    std::string_view ReportKey;
    uint64 FServerStats::* Member;
    FMetricName Metric;
    /// The label that tells apart the members that share a metric. Those are listed together.
    std::string_view Reason;
};

/// Every member.
std::span<const FCounter> GetCounters();

/// As --report and /api/traffic list it.
FValue DescribeTraffic(std::span<const FPropertyTraffic> Traffic);
}
