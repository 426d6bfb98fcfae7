#include "ServerReport.h"

#include <Troupe/Admin/Counters.h>

#include <absl/strings/str_format.h>

namespace Troupe
{
std::string FServerReport::Summarize() const
{
    const uint64 Refused = Stats.RefusedFull + Stats.RefusedVersion + Stats.RefusedName + Stats.RefusedTicket +
                           Stats.RefusedByGame + Stats.RefusedBySave;
    const uint64 Kicked = Stats.KickedByGame + Stats.KickedByAdmin + Stats.KickedByValidation +
                          Stats.KickedForProtocol + Stats.KickedForBacklog;
    return absl::StrFormat("stopping after %.1f s: %d ticks, %d skipped; %d joined, %d refused, %d kicked, %d timed "
                           "out; %.2f MB sent, %.2f MB received, %d datagrams dropped",
                           Seconds, Stats.Ticks, Stats.TicksSkipped, Stats.Joins, Refused, Kicked, Stats.Timeouts,
                           Stats.BytesSent / 1e6, Stats.BytesReceived / 1e6, Stats.DatagramsDropped);
}

FValue FServerReport::ToValue() const
{
    FValue::FObject Report{{"game", Game}, {"seconds", Seconds}, {"serial_share", SerialShare}};
    for (const FCounter& Counter : GetCounters())
    {
        Report.emplace_back(Counter.ReportKey, Stats.*Counter.Member);
    }
    Report.emplace_back("traffic", DescribeTraffic(Traffic));
    return FValue::Object(std::move(Report));
}
}
