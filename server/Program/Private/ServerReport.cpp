#include "ServerReport.h"

#include <absl/strings/str_format.h>

namespace Troupe
{
namespace
{
constexpr std::pair<const char*, uint64 FServerStats::*> Counters[] = {
    {"ticks", &FServerStats::Ticks},
    {"ticks_skipped", &FServerStats::TicksSkipped},
    {"connection_ticks", &FServerStats::ConnectionTicks},
    {"connections", &FServerStats::Connections},
    {"awaiting_resume", &FServerStats::AwaitingResume},
    {"actors", &FServerStats::Actors},
    {"joins", &FServerStats::Joins},
    {"resumes", &FServerStats::Resumes},
    {"timeouts", &FServerStats::Timeouts},
    {"handshakes_failed", &FServerStats::HandshakesFailed},
    {"handshakes_refused", &FServerStats::HandshakesRefused},
    {"refused_full", &FServerStats::RefusedFull},
    {"refused_version", &FServerStats::RefusedVersion},
    {"refused_name", &FServerStats::RefusedName},
    {"refused_ticket", &FServerStats::RefusedTicket},
    {"refused_by_game", &FServerStats::RefusedByGame},
    {"kicked_by_game", &FServerStats::KickedByGame},
    {"kicked_by_admin", &FServerStats::KickedByAdmin},
    {"kicked_by_validation", &FServerStats::KickedByValidation},
    {"kicked_for_protocol", &FServerStats::KickedForProtocol},
    {"kicked_for_backlog", &FServerStats::KickedForBacklog},
    {"bytes_sent", &FServerStats::BytesSent},
    {"bytes_received", &FServerStats::BytesReceived},
    {"datagrams_dropped", &FServerStats::DatagramsDropped},
    {"datagrams_unsent", &FServerStats::DatagramsUnsent},
    {"kernel_drops", &FServerStats::KernelDrops},
    {"packets_delivered", &FServerStats::PacketsDelivered},
    {"packets_lost", &FServerStats::PacketsLost},
    {"messages_malformed", &FServerStats::MessagesMalformed},
    {"calls_run", &FServerStats::CallsRun},
    {"calls_malformed", &FServerStats::CallsMalformed},
    {"calls_over_rate", &FServerStats::CallsOverRate},
    {"calls_on_dead_target", &FServerStats::CallsOnDeadTarget},
    {"calls_on_unowned_target", &FServerStats::CallsOnUnownedTarget},
    {"calls_on_irrelevant_target", &FServerStats::CallsOnIrrelevantTarget},
    {"calls_over_budget", &FServerStats::CallsOverBudget},
    {"updates_deferred", &FServerStats::UpdatesDeferred},
    {"mirrors_over_limit", &FServerStats::MirrorsOverLimit},
    {"values_over_limit", &FServerStats::ValuesOverLimit},
};
static_assert(std::size(Counters) * sizeof(uint64) == sizeof(FServerStats), "Every counter belongs in the report");
}

std::string FServerReport::Summarize() const
{
    const uint64 Refused =
        Stats.RefusedFull + Stats.RefusedVersion + Stats.RefusedName + Stats.RefusedTicket + Stats.RefusedByGame;
    const uint64 Kicked = Stats.KickedByGame + Stats.KickedByAdmin + Stats.KickedByValidation +
                          Stats.KickedForProtocol + Stats.KickedForBacklog;
    return absl::StrFormat("stopping after %.1f s: %d ticks, %d skipped; %d joined, %d refused, %d kicked, %d timed "
                           "out; %.2f MB sent, %.2f MB received, %d datagrams dropped",
                           Seconds, Stats.Ticks, Stats.TicksSkipped, Stats.Joins, Refused, Kicked, Stats.Timeouts,
                           Stats.BytesSent / 1e6, Stats.BytesReceived / 1e6, Stats.DatagramsDropped);
}

FValue FServerReport::ToValue() const
{
    FValue::FObject Report{{"game", Game}, {"seconds", Seconds}};
    for (const auto& [Name, Counter] : Counters)
    {
        Report.emplace_back(Name, Stats.*Counter);
    }

    FValue::FArray Rows;
    for (const FPropertyTraffic& Row : Traffic)
    {
        Rows.push_back(FValue::Object({{"class", Row.Class}, {"property", Row.Property}, {"bytes", Row.Bytes}}));
    }
    Report.emplace_back("traffic", FValue::Array(std::move(Rows)));
    return FValue::Object(std::move(Report));
}
}
