#include <Troupe/Admin/Counters.h>

namespace Troupe
{
namespace
{
using FStats = FServerStats;

constexpr FMetricName Refusals{"joins_refused_total", "Clients that were not let in."};
constexpr FMetricName Kicks{"kicks_total", "Players that were removed."};
constexpr FMetricName DatagramDrops{"datagrams_dropped_total", "Datagrams that were of no use, or never left."};
constexpr FMetricName CallDrops{"calls_dropped_total", "RPCs that were dropped, in either direction."};

/// Those of one metric stand together, as Prometheus wants them.
constexpr FCounter Counters[] = {
    {"ticks", &FStats::Ticks, {"ticks_total", "Ticks that ran."}},
    {"ticks_skipped", &FStats::TicksSkipped, {"ticks_skipped_total", "Ticks left out for being too late."}},
    {"connection_ticks", &FStats::ConnectionTicks, {"connection_ticks_total", "Connections, summed over all ticks."}},
    {"connections", &FStats::Connections, {"connections", "Players whose link is up."}},
    {"awaiting_resume", &FStats::AwaitingResume, {"awaiting_resume", "Players within their grace period."}},
    {"actors", &FStats::Actors, {"actors", "Actors that replicate."}},

    {"joins", &FStats::Joins, {"joins_total", "Players that joined."}},
    {"resumes", &FStats::Resumes, {"resumes_total", "Players that came back on a new link."}},
    {"timeouts", &FStats::Timeouts, {"timeouts_total", "Links that fell silent."}},
    {"handshakes_failed", &FStats::HandshakesFailed, Refusals, "handshake_failed"},
    {"handshakes_refused", &FStats::HandshakesRefused, Refusals, "too_many_handshakes"},
    {"refused_full", &FStats::RefusedFull, Refusals, "full"},
    {"refused_version", &FStats::RefusedVersion, Refusals, "version"},
    {"refused_name", &FStats::RefusedName, Refusals, "name"},
    {"refused_ticket", &FStats::RefusedTicket, Refusals, "ticket"},
    {"refused_by_cluster", &FStats::RefusedByCluster, Refusals, "cluster"},
    {"refused_by_game", &FStats::RefusedByGame, Refusals, "game"},
    {"refused_by_save", &FStats::RefusedBySave, Refusals, "save"},
    {"kicked_by_game", &FStats::KickedByGame, Kicks, "game"},
    {"kicked_by_admin", &FStats::KickedByAdmin, Kicks, "admin"},
    {"kicked_by_validation", &FStats::KickedByValidation, Kicks, "validation"},
    {"kicked_for_protocol", &FStats::KickedForProtocol, Kicks, "protocol"},
    {"kicked_for_backlog", &FStats::KickedForBacklog, Kicks, "backlog"},
    {"kicked_for_lease", &FStats::KickedForLease, Kicks, "lease"},

    {"bytes_sent", &FStats::BytesSent, {"sent_bytes_total", "UDP payload and WebSocket frames sent."}},
    {"bytes_received", &FStats::BytesReceived, {"received_bytes_total", "UDP payload and WebSocket frames received."}},
    {"datagrams_dropped", &FStats::DatagramsDropped, DatagramDrops, "invalid"},
    {"messages_malformed", &FStats::MessagesMalformed, DatagramDrops, "malformed_message"},
    {"datagrams_unsent", &FStats::DatagramsUnsent, DatagramDrops, "unsent"},
    {"kernel_drops", &FStats::KernelDrops, {"kernel_drops_total", "Datagrams that the kernel had no room for."}},
    {"packets_delivered", &FStats::PacketsDelivered, {"packets_delivered_total", "Packets that reached a player."}},
    {"packets_lost", &FStats::PacketsLost, {"packets_lost_total", "Packets lost on the way to a player."}},

    {"calls_run", &FStats::CallsRun, {"calls_run_total", "Server RPCs that ran."}},
    {"calls_malformed", &FStats::CallsMalformed, CallDrops, "malformed"},
    {"calls_over_rate", &FStats::CallsOverRate, CallDrops, "over_rate"},
    {"calls_on_dead_target", &FStats::CallsOnDeadTarget, CallDrops, "dead_target"},
    {"calls_on_unowned_target", &FStats::CallsOnUnownedTarget, CallDrops, "unowned_target"},
    {"calls_on_irrelevant_target", &FStats::CallsOnIrrelevantTarget, CallDrops, "irrelevant_target"},
    {"calls_over_budget", &FStats::CallsOverBudget, CallDrops, "over_budget"},

    {"updates_deferred", &FStats::UpdatesDeferred, {"updates_deferred_total", "Updates that waited for the budget."}},
    {"mirrors_over_limit", &FStats::MirrorsOverLimit, {"mirrors_over_limit_total", "Mirrors past max-mirrors."}},
    {"values_over_limit", &FStats::ValuesOverLimit, {"values_over_limit_total", "Values too large to be sent."}},

    {"saves_written", &FStats::SavesWritten, {"saves_written_total", "Saves that reached the disk."}},
    {"saves_failed", &FStats::SavesFailed, {"saves_failed_total", "Saves that did not reach the disk."}},
    {"last_save_time", &FStats::LastSaveTime, {"last_save_timestamp_seconds", "When this run last saved, or 0."}},
    {"last_save_bytes", &FStats::LastSaveBytes, {"last_save_bytes", "What the last good save wrote."}},
    {"unsaved_bytes", &FStats::UnsavedBytes, {"unsaved_bytes", "State of players who left since the last save."}},

    {"overloads", &FStats::Overloads, {"overloads_total", "Times that send rates began to be lowered."}},
    {"ticks_overloaded", &FStats::TicksOverloaded, {"ticks_overloaded_total", "Ticks with lowered send rates."}},
    {"send_rate_percent", &FStats::SendRatePercent, {"send_rate_percent", "Of the tick rate, for each player."}},

    {"web_sockets", &FStats::WebSockets, {"web_sockets", "WebSockets that are open."}},
    {"web_requests_refused", &FStats::WebRequestsRefused, {"web_requests_refused_total", "Bad or slow requests."}},
    {"web_sockets_dropped",
     &FStats::WebSocketsDropped,
     {"web_sockets_dropped_total", "WebSockets closed for a fault."}},
    {"sends_withheld", &FStats::SendsWithheld, {"sends_withheld_total", "Ticks that a slow browser was not sent."}},

    {"blueprint_reloads",
     &FStats::BlueprintReloads,
     {"blueprint_reloads_total", "Times that Blueprints were loaded anew."}},
    {"blueprints_refused", &FStats::BlueprintsRefused, {"blueprints_refused_total", "Saved files that had a fault."}},
    {"script_errors", &FStats::ScriptErrors, {"script_errors_total", "Calls of a script that failed."}},
    {"reloads", &FStats::Reloads, {"reloads_total", "Times that a binary took over the running game."}},

    {"cluster_up", &FStats::ClusterUp, {"cluster_up", "1 if NATS has answered the latest renewal of the lease."}},
    {"draining", &FStats::Draining, {"draining", "1 if it takes no more players."}},
    {"referrals", &FStats::Referrals, {"referrals_total", "Joins that were sent on to another server."}},
    {"zone_arrivals", &FStats::ZoneArrivals, {"zone_arrivals_total", "Players that were handed to this server."}},
    {"zone_departures", &FStats::ZoneDepartures, {"zone_departures_total", "Players that it handed to another."}},
    {"zone_travels_failed", &FStats::ZoneTravelsFailed, {"zone_travels_failed_total", "Players that had to stay."}},
    {"zone_messages_published",
     &FStats::ZoneMessagesPublished,
     {"zone_messages_published_total", "Structs that the game sent."}},
    {"zone_messages_received",
     &FStats::ZoneMessagesReceived,
     {"zone_messages_received_total", "Structs from other servers."}},
    {"zone_messages_dropped",
     &FStats::ZoneMessagesDropped,
     {"zone_messages_dropped_total", "Structs that were lost or unreadable."}},
};
static_assert(std::size(Counters) * sizeof(uint64) == sizeof(FServerStats), "Every member belongs in the table");
}

std::span<const FCounter> GetCounters()
{
    return Counters;
}

FValue DescribeTraffic(std::span<const FPropertyTraffic> Traffic)
{
    FValue::FArray Rows;
    for (const FPropertyTraffic& Row : Traffic)
    {
        Rows.push_back(FValue::Object({{"class", Row.Class}, {"property", Row.Property}, {"bytes", Row.Bytes}}));
    }
    return FValue::Array(std::move(Rows));
}
}
