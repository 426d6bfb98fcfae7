#include "StatusLine.h"

#include <absl/strings/str_format.h>

namespace Troupe
{
void FStatusLine::NoteTick(FDuration Duration)
{
    Total += Duration;
    Longest = std::max(Longest, Duration);
}

std::string FStatusLine::Describe(FTime Now, const FServerStats& Stats) const
{
    const double Seconds = ToSeconds(Now - Since);
    const auto Grown = [&](uint64 FServerStats::* Counter)
    { return static_cast<double>(Stats.*Counter - Before.*Counter); };
    const std::string Overload =
        Stats.SendRatePercent < 100 ? absl::StrFormat(", overloaded: sending at %d%%", Stats.SendRatePercent) : "";
    return absl::StrFormat("tick %d: %d players, %d actors, %.1f Hz, %.2f ms mean, %.2f ms longest, %.0f skipped, "
                           "%.0f kB/s out, %.0f kB/s in, %.0f datagrams dropped%s",
                           Stats.Ticks, Stats.Connections, Stats.Actors, Grown(&FServerStats::Ticks) / Seconds,
                           1000 * ToSeconds(Total) / Grown(&FServerStats::Ticks), 1000 * ToSeconds(Longest),
                           Grown(&FServerStats::TicksSkipped), Grown(&FServerStats::BytesSent) / Seconds / 1000,
                           Grown(&FServerStats::BytesReceived) / Seconds / 1000,
                           Grown(&FServerStats::DatagramsDropped) + Grown(&FServerStats::KernelDrops) +
                               Grown(&FServerStats::MessagesMalformed),
                           Overload);
}
}
