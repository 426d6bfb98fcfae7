#include "../Core/ErrorOf.h"
#include "HttpClient.h"
#include "Metrics.h"
#include "TickInbox.h"

#include <Troupe/Admin/AdminPort.h>
#include <Troupe/Admin/Counters.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Testing/TestSession.h>

#include <gmock/gmock.h>

#include <set>

namespace Troupe::Testing
{
namespace
{
using namespace std::chrono_literals;
using testing::HasSubstr;

/// A real port in front of a server on virtual time.
class AdminPort : public testing::Test
{
protected:
    AdminPort() { Vitals.NoteRunning(); }

    std::future<FHttpResponse> Send(FHttpRequest Request) const
    {
        return std::async(std::launch::async, Fetch, FHostAndPort::Parse(Admin->GetAddress()), std::move(Request), 60s);
    }

    FHttpResponse Ask(const std::string& Method, const std::string& Path, const std::string& Body = "",
                      const std::string& Authorization = "Bearer sesame")
    {
        std::future<FHttpResponse> Response = Send({Method, Path, Authorization, Body});
        while (Response.wait_for(1ms) == std::future_status::timeout)
        {
            Admin->Attend(Session.GetServer());
        }
        return Response.get();
    }

    void Tick(int32 Count)
    {
        while (Count-- > 0)
        {
            Session.Tick();
            Admin->Attend(Session.GetServer());
        }
    }

    static std::string GetKickPath(const FTestClient& Client)
    {
        return "/api/players/" + std::to_string(static_cast<uint64>(Client.GetControllerId())) + "/kick";
    }

    const FLogCapture Log;
    FVitals Vitals{1h};
    std::optional<FAdminPort> Admin{std::in_place, FAdminSettings{"127.0.0.1:0", "sesame", "", "a \"game\"\n"}, Vitals};
    FTestSession Session{AGameModeBase::StaticClass()};
};
}

TEST(Vitals, OnlyAStalledTickIsUnhealthyAndOnlyAnAdvancingOneIsReady)
{
    const FTime Start(100h);
    FVitals Vitals(5s);
    EXPECT_EQ(Vitals.WhyUnhealthy(Start), "");
    EXPECT_EQ(Vitals.WhyUnready(Start), "the server is starting");

    Vitals.NoteRunning(Start);
    EXPECT_EQ(Vitals.WhyUnhealthy(Start + 5s) + Vitals.WhyUnready(Start + 5s), "");
    EXPECT_EQ(Vitals.WhyUnhealthy(Start + 6s), "the tick has stalled for 6.0 s");
    EXPECT_EQ(Vitals.WhyUnready(Start + 6s), "the tick has stalled for 6.0 s");

    Vitals.NoteStopping();
    EXPECT_EQ(Vitals.WhyUnhealthy(Start + 1h), "");
    EXPECT_EQ(Vitals.WhyUnready(Start), "the server is stopping");
}

TEST(Counters, EachHasItsOwnMemberKeyAndSeries)
{
    FServerStats Stats;
    std::set<std::string_view> Keys;
    std::set<std::pair<std::string_view, std::string_view>> Series;
    for (const FCounter& Counter : GetCounters())
    {
        EXPECT_EQ(Stats.*Counter.Member, FServerStats().*Counter.Member) << Counter.ReportKey;
        ++(Stats.*Counter.Member);
        EXPECT_TRUE(Keys.insert(Counter.ReportKey).second) << Counter.ReportKey;
        EXPECT_TRUE(Series.emplace(Counter.Metric.Name, Counter.Reason).second) << Counter.ReportKey;
    }
}

TEST_F(AdminPort, AllButHealthAndMetricsNeedsTheWholeToken)
{
    const FTestClient& Ada = Session.Join("Ada");
    for (const char* Wrong :
         {"", "Bearer", "Bearer sesam", "Bearer sesame1", "Bearer SESAME", "sesame", "Basic sesame"})
    {
        EXPECT_EQ(Ask("GET", "/api/players", "", Wrong).Status, 401) << Wrong;
        EXPECT_EQ(Ask("POST", GetKickPath(Ada), "", Wrong).Status, 401) << Wrong;
        EXPECT_EQ(Ask("GET", "/healthz/../api/players", "", Wrong).Status, 401) << Wrong;
        EXPECT_EQ(Ask("GET", "/healthz", "", Wrong).Body + Ask("GET", "/readyz", "", Wrong).Body, "ok\nok\n");
    }
    Tick(10);
    EXPECT_EQ(Ada.GetState(), EClientState::Joined);
    EXPECT_THAT(Ask("GET", "/metrics", "", "").Body, HasSubstr("\ntroupe_admin_unauthorized_total 21\n"));
    EXPECT_EQ(Ask("GET", "/api/players", "", "bearer  sesame").Status, 200);
    EXPECT_FALSE(Log.Contains("sesame"));
}

TEST(Metrics, TheLatestTicksAreListedOldestFirst)
{
    FMetrics Metrics("", 0);
    EXPECT_EQ(Metrics.DescribeLatestTicks().ToJson(), FValue::FromJson(R"({"tick": 0, "microseconds": []})").ToJson());
    for (uint64 Tick = 1; Tick <= 3000; ++Tick)
    {
        Metrics.Record({.Ticks = Tick}, {.GameSeconds = 1e-6 * static_cast<double>(Tick), .SendSeconds = 0.01});
    }
    const FValue Latest = Metrics.DescribeLatestTicks();
    EXPECT_EQ(Latest["tick"].AsDouble(), 3000);
    ASSERT_EQ(Latest["microseconds"].AsArray().size(), 2048U);
    EXPECT_EQ(Latest["microseconds"].AsArray().front().AsDouble(), 10'953);
    EXPECT_EQ(Latest["microseconds"].AsArray().back().AsDouble(), 13'000);
}

TEST_F(AdminPort, TickTimesNeedNoToken)
{
    Tick(3);
    EXPECT_EQ(FValue::FromJson(Ask("GET", "/metrics/ticks", "", "").Body)["microseconds"].AsArray().size(), 3U);
}

TEST_F(AdminPort, ListsWhatEachPropertyHasCost)
{
    Session.Join("Ada");
    Tick(3);
    const FValue Answer = FValue::FromJson(Ask("GET", "/api/traffic").Body);
    const std::vector<FPropertyTraffic> Traffic = Session.GetServer().GetTraffic();
    ASSERT_FALSE(Traffic.empty());
    EXPECT_EQ(Answer["tick"].AsDouble(), Session.GetServer().GetStats().Ticks);
    ASSERT_EQ(Answer["traffic"].AsArray().size(), Traffic.size());
    const FValue& Costliest = Answer["traffic"].AsArray().front();
    EXPECT_EQ(Costliest["class"].AsString(), Traffic.front().Class);
    EXPECT_EQ(Costliest["property"].AsString(), Traffic.front().Property);
    EXPECT_EQ(Costliest["bytes"].AsDouble(), Traffic.front().Bytes);
    EXPECT_EQ(Ask("GET", "/api/traffic", "", "").Status, 401);
}

TEST_F(AdminPort, ListsPlayersAndKicksOne)
{
    const FTestClient& Ada = Session.Join("<b>\"Ada\" 名");
    Session.Join("Bob");

    const FValue Players = FValue::FromJson(Ask("GET", "/api/players").Body)["players"];
    ASSERT_EQ(Players.AsArray().size(), 2U);
    EXPECT_EQ(Players[size_t{0}]["name"].AsString(), "<b>\"Ada\" 名");
    EXPECT_NEAR(Players[size_t{0}]["round_trip_ms"].AsDouble(), 120, 30);

    const std::string Path = "/api/players/" + Players[size_t{0}]["id"].AsString() + "/kick";
    EXPECT_EQ(Ask("POST", Path, R"({"reason": "go to\nbed"})").Status, 200);
    Tick(10);
    EXPECT_THAT(Ada.GetReason(), HasSubstr("bed"));
    EXPECT_TRUE(Log.Contains("go to\\nbed"));
    EXPECT_EQ(Ask("POST", Path).Status, 404);
    EXPECT_EQ(Session.GetServer().GetPlayers().at(0).Name, "Bob");
}

TEST_F(AdminPort, ABadRequestSaysWhyAndKicksNobody)
{
    const FTestClient& Ada = Session.Join("Ada");
    for (const std::string& Body : std::vector<std::string>{"{", "[]", R"({"reason": 5})", R"({"raison": "x"})",
                                                            R"({"reason": ")" + std::string(513, 'x') + "\"}"})
    {
        const FHttpResponse Response = Ask("POST", GetKickPath(Ada), Body);
        EXPECT_EQ(Response.Status, 400) << Body;
        EXPECT_THAT(FValue::FromJson(Response.Body)["error"].AsString(), HasSubstr("reason"));
    }
    for (const char* Path : {"/api/players/Ada/kick", "/api/players//kick", "/api/players/99999999999999999999/kick",
                             "/api/players/", "/api/players/1/2/kick", "/api"})
    {
        EXPECT_EQ(Ask("POST", Path).Status, 404) << Path;
    }
    EXPECT_EQ(Ask("GET", GetKickPath(Ada)).Status, 405);
    Tick(10);
    EXPECT_EQ(Ada.GetState(), EClientState::Joined);
}

TEST_F(AdminPort, MetricsFollowTheServer)
{
    Session.Join("Ada");
    Session.AddClient({.Name = "\n"});
    Tick(60);

    const std::string Page = Ask("GET", "/metrics").Body;
    for (const char* Line :
         {R"(troupe_info{game="a \"game\"\n"} 1)", "troupe_ready 1", "troupe_connections 1",
          "# TYPE troupe_connections gauge", "# TYPE troupe_joins_total counter",
          R"(troupe_joins_refused_total{reason="name"} 1)", R"(troupe_joins_refused_total{reason="full"} 0)",
          "troupe_tick_seconds_count 60", R"(troupe_tick_phase_seconds_bucket{phase="send",le="+Inf"} 60)",
          R"(troupe_round_trip_seconds_bucket{le="0.075"} 0)", R"(troupe_round_trip_seconds_bucket{le="0.25"} 60)"})
    {
        EXPECT_THAT(Page, HasSubstr(Line + std::string("\n")));
    }
}

TEST_F(AdminPort, WhileStoppingItIsHealthyButTakesNoCommands)
{
    Vitals.NoteStopping();

    EXPECT_EQ(Ask("GET", "/healthz").Status, 200);
    EXPECT_EQ(Ask("GET", "/readyz").Status, 503);
    EXPECT_EQ(Ask("GET", "/api/players").Status, 503);
    EXPECT_THAT(Ask("GET", "/metrics").Body, HasSubstr("\ntroupe_ready 0\n"));
}

TEST_F(AdminPort, AJobThatTheTickWasTooLateForIsNeverDone)
{
    FTickInbox Inbox(1ms);
    bool bDone = false;

    EXPECT_THAT(ErrorOf([&] { Inbox.Ask<int>([&](FServer&, const auto&) { bDone = true; }); }), HasSubstr("in time"));
    Inbox.Run(Session.GetServer());

    EXPECT_FALSE(bDone);
}

TEST(TickInbox, ClosingReleasesThoseWhoWait)
{
    FTickInbox Inbox(1h);
    auto Waiter = std::async(std::launch::async, [&] { return ErrorOf([&] { Inbox.Ask<int>([](auto&...) {}); }); });
    EXPECT_EQ(Waiter.wait_for(20ms), std::future_status::timeout);

    Inbox.Close();

    EXPECT_EQ(Waiter.get(), "the server is stopping");
}
}
