#include <Troupe/Admin/AdminPort.h>

#include "ApiRoutes.h"
#include "EditorPage.h"
#include "EditorRoutes.h"
#include "HttpClient.h"
#include "HttpServer.h"
#include "Metrics.h"
#include "Token.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Server/Server.h>

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <filesystem>

namespace Troupe
{
namespace
{
constexpr FDuration TickPatience = std::chrono::seconds(5);
constexpr FDuration HealthCheckTimeout = std::chrono::seconds(2);

FHttpResponse GiveVerdict(const std::string& Fault)
{
    return {Fault.empty() ? 200 : 503, "text/plain; charset=utf-8", (Fault.empty() ? "ok" : Fault) + '\n'};
}

std::string GetTokenPath(const FAdminSettings& Settings)
{
    return std::filesystem::path(Settings.DataDirectory) / "admin-token";
}
}

class FAdminPort::FImpl
{
public:
    FImpl(const FAdminSettings& Settings, const FVitals& InVitals)
        : Vitals(InVitals), Metrics(Settings.GameName, Settings.MaxBytesPerSecond),
          Token(Settings.Token.empty() ? KeepToken(GetTokenPath(Settings)) : CheckAdminToken(Settings.Token))
    {
        Open.Add("GET", "/healthz", [this](const auto&...) { return GiveVerdict(Vitals.WhyUnhealthy()); });
        Open.Add("GET", "/readyz", [this](const auto&...) { return GiveVerdict(Vitals.WhyUnready()); });
        Open.Add("GET", "/metrics", [this](const auto&...) { return ShowMetrics(); });
        Open.Add("GET", "/metrics/ticks",
                 [this](const auto&...) { return FHttpResponse::Json(Metrics.DescribeLatestTicks()); });
        AddEditorPage(Open);
        AddApiRoutes(Guarded, Inbox, Settings);
        try
        {
            Http.emplace(FHostAndPort::Parse(Settings.Listen), std::bind_front(&FImpl::Respond, this));
        }
        catch (const FError& Error)
        {
            throw FError(std::string(Error.what()) + " (give --admin another address, or off)");
        }
    }

    ~FImpl() { Inbox.Close(); }

    FHttpResponse ShowMetrics() const
    {
        return {200, "text/plain; version=0.0.4; charset=utf-8", Metrics.Render(Vitals.WhyUnready().empty())};
    }

    FHttpResponse Respond(const FHttpRequest& Request)
    {
        if (Open.HasPath(Request.Path))
        {
            return Open.Route(Request);
        }
        if (!BearsToken(Request.Authorization, Token))
        {
            Metrics.NoteUnauthorized();
            FHttpResponse Response = FHttpResponse::Error(401, "send the admin token as Authorization: Bearer TOKEN");
            Response.Headers.emplace_back("WWW-Authenticate", "Bearer");
            return Response;
        }
        const std::string Fault = Vitals.WhyUnready();
        return Fault.empty() ? Guarded.Route(Request) : FHttpResponse::Error(503, Fault);
    }

    const FVitals& Vitals;
    FMetrics Metrics;
    const std::string Token;
    FTickInbox Inbox{TickPatience};
    FRouter Open;
    FRouter Guarded;
    FEditorRoutes EditorRoutes{Guarded, Inbox, Metrics};
    /// Last, because its threads use all the rest.
    std::optional<FHttpServer> Http;
};

FAdminPort::FAdminPort(const FAdminSettings& Settings, const FVitals& Vitals)
    : Impl(std::make_unique<FImpl>(Settings, Vitals))
{
    Log(ELogLevel::Info, "admin port at http://" + GetAddress() + ", with the token " +
                             (Settings.Token.empty() ? "in " + GetTokenPath(Settings) : "that was given"));
    Log(ELogLevel::Info, "editor at http://" + GetAddress() + "/editor/");
}

FAdminPort::~FAdminPort() = default;

void FAdminPort::Attend(FServer& Server)
{
    Impl->Metrics.Record(Server.GetStats(), Server.GetLastTick());
    Impl->Inbox.Run(Server);
}

std::string FAdminPort::GetAddress() const
{
    return Impl->Http->GetAddress().ToString();
}

void CheckHealth(const std::string& Listen)
{
    if (Listen.empty())
    {
        throw FError("a health check needs the admin port, which is off");
    }
    FHostAndPort Address = FHostAndPort::Parse(Listen);
    if (Address.Port == 0)
    {
        throw FError("a health check cannot tell which port the system chose for " + Listen);
    }
    // [::] takes IPv4 too, and many a container has no ::1.
    if (Address.Host.find_first_not_of("0.:") == std::string::npos)
    {
        Address.Host = "127.0.0.1";
    }
    const FHttpResponse Response = Fetch(Address, {"GET", "/healthz"}, HealthCheckTimeout);
    if (Response.Status != 200)
    {
        throw FError(absl::StrCat(Address.ToString(), " answers ", Response.Status, ": ",
                                  absl::StripAsciiWhitespace(Response.Body.substr(0, 200))));
    }
}
}
