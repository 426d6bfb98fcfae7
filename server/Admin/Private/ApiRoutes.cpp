#include "ApiRoutes.h"

#include "EditorRoutes.h"

#include <Troupe/Admin/Counters.h>
#include <Troupe/Internal/ServerAccess.h>

#include <absl/strings/numbers.h>

namespace Troupe
{
namespace
{
/// What a goodbye carries.
constexpr size_t MaxReasonBytes = 512;

FValue Describe(const FPlayerInfo& Player)
{
    return FValue::Object(
        {{"id", std::to_string(static_cast<uint64>(Player.Id))},
         {"name", Player.Name},
         {"address", Player.Address},
         {"seconds_since_join", Player.SecondsSinceJoin},
         {"connected", Player.bConnected},
         {"round_trip_ms", Player.RoundTripSeconds > 0 ? FValue(1000 * Player.RoundTripSeconds) : FValue()},
         {"packets_delivered", Player.PacketsDelivered},
         {"packets_lost", Player.PacketsLost},
         {"bytes_sent", Player.BytesSent},
         {"bytes_received", Player.BytesReceived}});
}

FHttpResponse ListPlayers(FTickInbox& Inbox)
{
    const auto Players = Inbox.Ask<std::vector<FPlayerInfo>>([](FServer& Server, const auto& Answer)
                                                             { Answer->set_value(Server.GetPlayers()); });
    FValue::FArray Rows(Players.size());
    std::ranges::transform(Players, Rows.begin(), Describe);
    return FHttpResponse::Json(FValue::Object({{"players", FValue::Array(std::move(Rows))}}));
}

FHttpResponse ListTraffic(FTickInbox& Inbox)
{
    const auto [Tick, Traffic] = Inbox.Ask<std::pair<uint64, std::vector<FPropertyTraffic>>>(
        [](FServer& Server, const auto& Answer) { Answer->set_value({Server.GetStats().Ticks, Server.GetTraffic()}); });
    return FHttpResponse::Json(FValue::Object({{"tick", Tick}, {"traffic", DescribeTraffic(Traffic)}}));
}

std::string ReadReason(const std::string& Body)
{
    try
    {
        std::string Reason = "removed by an operator";
        const FValue Members = FValue::FromJson(Body.empty() ? "{}" : Body);
        for (const auto& [Name, Value] : Members.AsObject())
        {
            Reason = Name == "reason" ? Value.AsString() : throw FError("it has a member named " + Name);
        }
        return Reason.size() <= MaxReasonBytes ? Reason : throw FError("the reason is over 512 bytes");
    }
    catch (const FError& Error)
    {
        throw FHttpError(400, std::string(R"(the body has to be empty or {"reason": TEXT}: )") + Error.what());
    }
}

FHttpResponse KickPlayer(FTickInbox& Inbox, const FHttpRequest& Request, const std::string& IdText)
{
    const std::string Reason = ReadReason(Request.Body);
    uint64 Id = 0;
    if (!absl::SimpleAtoi(IdText, &Id) || !Inbox.Ask<bool>([Id, Reason](FServer& Server, const auto& Answer)
                                                           { Answer->set_value(Server.Kick(FActorId{Id}, Reason)); }))
    {
        throw FHttpError(404, "no player has the id " + IdText);
    }
    return FHttpResponse::Json(FValue::Object({{"kicked", std::to_string(Id)}}));
}

void TellStatus(FServer& Server, const FTickInbox::TAnswer<FHttpResponse>& Answer)
{
    try
    {
        const std::vector<std::string> Levels = Server.GetLevels();
        const FString Level = Server.GetWorld().GetMapName();
        const FServerStats Stats = Server.GetStats();
        const FServerSettings& Settings = Internal::FServerAccess::GetSettings(Server);
        FValue::FObject Status{{"tick", Stats.Ticks},
                               {"players", Stats.Connections + Stats.AwaitingResume},
                               {"level", Level.IsEmpty() ? FValue() : FValue(*Level)},
                               {"levels", FValue::Array({Levels.begin(), Levels.end()})},
                               {"game", Settings.GameName},
                               {"tick_rate", Settings.TickRate},
                               {"reloads", Stats.Reloads},
                               {"zone", Settings.Cluster.Urls.empty() ? FValue() : FValue(Settings.Cluster.Zone)}};
        std::ranges::move(DescribePause(Server), std::back_inserter(Status));
        Answer->set_value(FHttpResponse::Json(FValue::Object(std::move(Status))));
    }
    catch (const FError& Error)
    {
        Answer->set_value(FHttpResponse::Error(500, Error.what()));
    }
}

std::string ReadLevelName(const std::string& Body)
{
    try
    {
        const FValue Request = FValue::FromJson(Body);
        const FValue::FObject& Members = Request.AsObject();
        return Members.size() == 1 && Members[0].first == "level" ? Members[0].second.AsString()
                                                                  : throw FError("it has other members");
    }
    catch (const FError& Error)
    {
        throw FHttpError(400, std::string(R"(the body has to be {"level": NAME}: )") + Error.what());
    }
}

void TravelTo(const std::string& Level, FServer& Server, const FTickInbox::TAnswer<FHttpResponse>& Answer)
{
    try
    {
        Server.Travel(Level);
        Answer->set_value(FHttpResponse::Json(FValue::Object({{"level", Level}})));
    }
    catch (const FError& Error)
    {
        Answer->set_value(FHttpResponse::Error(422, Error.what()));
    }
}

void BeginReload(const FAdminSettings& Settings, FServer& /*Server*/, const FTickInbox::TAnswer<FHttpResponse>& Answer)
{
    Settings.Reload(
        [Answer](const std::string& Error)
        {
            Answer->set_value(Error.empty() ? FHttpResponse::Json(FValue::Object({{"reloading", true}}))
                                            : FHttpResponse::Error(422, Error));
        });
}

void BeginDrain(FServer& Server, const FTickInbox::TAnswer<FHttpResponse>& Answer)
{
    try
    {
        Server.Drain();
        Answer->set_value(FHttpResponse::Json(FValue::Object({{"draining", true}})));
    }
    catch (const FError& Error)
    {
        Answer->set_value(FHttpResponse::Error(409, Error.what()));
    }
}

void BeginSave(FServer& Server, const FTickInbox::TAnswer<FHttpResponse>& Answer)
{
    if (!Server.HasSaves())
    {
        return Answer->set_value(FHttpResponse::Error(409, "this game has opted out of saves"));
    }
    Server.Save(
        [&Server, Answer](const std::string& Error)
        {
            const FValue Saved = FValue::Object({{"saved", true}, {"bytes", Server.GetStats().LastSaveBytes}});
            Answer->set_value(Error.empty() ? FHttpResponse::Json(Saved) : FHttpResponse::Error(500, Error));
        });
}
}

void AddApiRoutes(FRouter& Router, FTickInbox& Inbox, const FAdminSettings& Settings)
{
    if (Settings.Reload)
    {
        Router.Add("POST", "/api/reload", [&Inbox, Settings](const auto&...)
                   { return Inbox.Ask<FHttpResponse>(std::bind_front(BeginReload, Settings)); });
    }
    Router.Add("POST", "/api/drain", [&Inbox](const auto&...) { return Inbox.Ask<FHttpResponse>(BeginDrain); });
    Router.Add("GET", "/api/status", [&Inbox](const auto&...) { return Inbox.Ask<FHttpResponse>(TellStatus); });
    Router.Add("POST", "/api/travel", [&Inbox](const FHttpRequest& Request, const std::string& /*Part*/)
               { return Inbox.Ask<FHttpResponse>(std::bind_front(TravelTo, ReadLevelName(Request.Body))); });
    Router.Add("GET", "/api/players", [&Inbox](const auto&...) { return ListPlayers(Inbox); });
    Router.Add("POST", "/api/players/*/kick", std::bind_front(KickPlayer, std::ref(Inbox)));
    Router.Add("GET", "/api/traffic", [&Inbox](const auto&...) { return ListTraffic(Inbox); });
    Router.Add("POST", "/api/save", [&Inbox](const auto&...) { return Inbox.Ask<FHttpResponse>(BeginSave); });
}
}
