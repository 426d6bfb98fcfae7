#include "BotsReport.h"

#include <Troupe/Core/Error.h>

#include <absl/strings/str_format.h>

#include <algorithm>
#include <cmath>

namespace Troupe
{
namespace
{
/// To four decimals. Null if there was nothing to measure.
FValue Divide(double Sum, double Count)
{
    return Count > 0 ? FValue(std::round(Sum / Count * 1e4) / 1e4) : FValue();
}

std::string Show(const FValue& Figure, int Decimals)
{
    return Figure.IsNull() ? "-" : absl::StrFormat("%.*f", Decimals, Figure.AsDouble());
}
}

int32 FBotsReport::CountFailed() const
{
    int32 Failed = 0;
    for (const auto& [Reason, Bots] : Failures)
    {
        Failed += Bots;
    }
    return Failed;
}

bool FBotsReport::WereBotsOverloaded() const
{
    return Window.Steps + Count < 0.95 * TickRate * Window.BotSeconds;
}

std::string FBotsReport::DescribeProgress() const
{
    return absl::StrFormat("%d of %d connected, %d failed, %d checks, %d mismatches", Connected, Count, CountFailed(),
                           MirrorChecks, MirrorMismatches);
}

std::string FBotsReport::Summarize() const
{
    const FValue Report = ToValue();
    return absl::StrFormat("%s; %s visible, update ratio %s, %s bytes per actor and tick, round trip %s ms, %s server "
                           "ticks/s, steps %s ms late",
                           DescribeProgress(), Show(Report["mean_visible"], 1), Show(Report["update_ratio"], 3),
                           Show(Report["bytes_per_actor_tick"], 2), Show(Report["round_trip_ms"], 0),
                           Show(Report["server_ticks_per_second"], 1), Show(Report["step_late_mean_ms"], 1));
}

FValue FBotsReport::ToValue() const
{
    FValue::FObject Reasons;
    for (const auto& [Reason, Bots] : Failures)
    {
        Reasons.emplace_back(Reason, Bots);
    }
    return FValue::Object({
        {"game", Game},
        {"count", Count},
        {"connected", Connected},
        {"failed", CountFailed()},
        {"failures", FValue::Object(std::move(Reasons))},
        {"reconnections", Reconnections},
        {"mirror_checks", MirrorChecks},
        {"mirror_mismatches", MirrorMismatches},
        {"tick_rate", TickRate},
        {"seconds", Divide(Seconds, 1)},
        {"mean_visible", Divide(Window.VisibleSeconds, Window.BotSeconds)},
        {"update_ratio", Divide(Window.Moves, Window.MovesDue)},
        {"bytes_per_actor_tick", Divide(Window.BytesReceived, Window.VisibleTicks)},
        {"bytes_received_per_second", Divide(Window.BytesReceived, Window.BotSeconds)},
        {"bytes_sent_per_second", Divide(Window.BytesSent, Window.BotSeconds)},
        {"round_trip_ms", Divide(Window.RoundTripSum * 1000, Window.RoundTripSamples)},
        {"server_ticks_per_second", Divide(Window.ServerTicks, Window.BotSeconds)},
        {"steps_per_second", Divide(Window.Steps, Window.BotSeconds)},
        {"step_late_mean_ms", Divide(Window.LateSeconds * 1000, Window.Steps)},
        {"step_late_max_ms", Divide(Window.MaxLateSeconds * 1000, Window.Steps > 0 ? 1 : 0)},
    });
}

void FBotsReport::CheckSuccess() const
{
    if (!Failures.empty())
    {
        const auto Commonest = std::ranges::max_element(Failures, {}, [](const auto& Entry) { return Entry.second; });
        throw FError(absl::StrFormat("%d of %d bots failed%s: %s", CountFailed(), Count,
                                     Failures.size() > 1 ? ", most often" : "", Commonest->first));
    }
    if (MirrorMismatches > 0)
    {
        throw FError(
            absl::StrFormat("%d checks found a mirror that differed from the server's actor", MirrorMismatches));
    }
    if (Connected == 0)
    {
        throw FError("stopped before any bot had joined");
    }
}
}
