#include "../Admin/RawClient.h"
#include "HttpClient.h"
#include "Process.h"

#include <Troupe/Internal/Log.h>

#include <gmock/gmock.h>

#include <fstream>

namespace Troupe::Testing
{
namespace
{
using testing::HasSubstr;

const FArguments WithAdmin{"--admin", "127.0.0.1:0"};

/// Waits for the server to say where its admin port is.
FHostAndPort FindAdminPort(FProcess& Server)
{
    Server.WaitFor(", with the token");
    return FHostAndPort::Parse(ExtractAfter(Server.GetLog(), "admin port at http://"));
}

FHttpResponse AskAdmin(FProcess& Server, const std::string& Path, const std::string& Token = "",
                       const std::string& Method = "GET")
{
    return Fetch(FindAdminPort(Server), {Method, Path, "Bearer " + Token}, std::chrono::seconds(60));
}

void WaitForStatus(FProcess& Server, const std::string& Path, int Status)
{
    WaitUntil(Path, [&] { return AskAdmin(Server, Path).Status == Status; });
}

/// A vault whose saves are all asked for.
class Saving : public testing::Test
{
protected:
    Saving() { Start(); }

    void Start()
    {
        Server.emplace("vault-server", FArguments{"--admin", "127.0.0.1:0", "--admin-token", "sesame", "--data", Data,
                                                  "--save-interval", "0"});
    }

    /// Has Ada join and take ten more, and waits until she is left with `Gold`.
    void TakeGold(const std::string& Gold)
    {
        Ada.emplace("troupe-client", Server->Connect({"--name", "Ada", "--watch", "--call", "Chest.ServerTake=[10]"}));
        Ada->WaitFor(R"("Gold":)" + Gold);
    }

    FHttpResponse Save() { return AskAdmin(*Server, "/api/save", "sesame", "POST"); }

    void WaitForMetric(const std::string& Line)
    {
        WaitUntil(Line, [&] { return AskAdmin(*Server, "/metrics").Body.find(Line) != std::string::npos; });
    }

    std::string PrintSave() const
    {
        FProcess Printer("troupe-save", {Data});
        EXPECT_EQ(Printer.Wait(), 0) << Printer.GetLog();
        return Printer.GetOutput();
    }

    const std::string Data = testing::UnitTest::GetInstance()->current_test_info()->name();
    std::optional<FServerProcess> Server;
    std::optional<FProcess> Ada;
};

int CheckHealthAt(const std::string& Address)
{
    const FVariables Variables{{"TROUPE_ADMIN", Address}};
    return FProcess("troupe-server", {"--health-check"}).Wait();
}
}

TEST(AdminProgram, MakesATokenOnceThatOnlyItsOwnerCanRead)
{
    const FArguments Arguments{"--admin", "127.0.0.1:0", "--data", "kept/data"};
    const std::filesystem::path File = GetScratchPath("kept/data/admin-token");
    FServerProcess("troupe-server", Arguments).Finish();
    const std::string Token = SplitLines(ReadFile(File)).at(0);
    EXPECT_EQ(Token.size(), 64U);
    EXPECT_EQ(std::filesystem::status(File).permissions(), std::filesystem::perms(0600));

    FServerProcess Server("troupe-server", Arguments);
    FProcess Client("troupe-client", Server.Connect());
    Client.WaitFor("actors");
    EXPECT_EQ(AskAdmin(Server, "/api/players").Status, 401);
    const FValue Player = FValue::FromJson(AskAdmin(Server, "/api/players", Token).Body)["players"][size_t{0}];
    EXPECT_THAT(Player["address"].AsString(), testing::StartsWith("127.0.0.1:"));
    EXPECT_EQ(AskAdmin(Server, "/api/players/" + Player["id"].AsString() + "/kick", Token, "POST").Status, 200);

    EXPECT_EQ(Client.Wait(), 1);
    EXPECT_THAT(Client.GetLog(), HasSubstr("removed by an operator"));
    EXPECT_EQ(Server.Finish()["kicked_by_admin"].AsInt64(), 1);
    EXPECT_EQ(Server.GetLog().find(Token), std::string::npos);
}

TEST(AdminProgram, TravelsToAnOperatorsLevelWithItsClients)
{
    std::filesystem::create_directory(GetScratchPath("levels"));
    std::ofstream(GetScratchPath("levels/Well.toml"))
        << "format = 1\n[[actors]]\nclass = 'APawn'\nlocation = [0, 0, -1234]\n";
    std::ofstream(GetScratchPath("levels/Bad.toml")) << "format = 1\n[[actors]]\nclass = 'APwn'\n";
    ExpectFailure("echo-server",
                  {"--listen", "127.0.0.1:0", "--data", "faulty", "--levels", "levels", "--level", "Bad"}, 1,
                  "levels/Bad.toml:3: unknown class 'APwn'");
    FServerProcess Server("echo-server", {"--admin", "127.0.0.1:0", "--admin-token", "sesame", "--levels", "levels",
                                          "--status-interval", "0.05"});
    const auto GetStatus = [&] { return FValue::FromJson(AskAdmin(Server, "/api/status", "sesame").Body); };
    const auto Travel = [&](const std::string& Body)
    { return Fetch(FindAdminPort(Server), {"POST", "/api/travel", "Bearer sesame", Body}, std::chrono::seconds(60)); };
    FProcess Client("troupe-client", Server.Connect({"--watch"}));
    Client.WaitFor("AEchoController");

    EXPECT_EQ(Travel("{}").Status, 400);
    EXPECT_EQ(Travel(R"({"level": 1})").Status, 400);
    EXPECT_EQ(Travel(R"({"level": "Nowhere"})").Status, 422);
    EXPECT_THAT(Travel(R"({"level": "Bad"})").Body, HasSubstr("levels/Bad.toml:3"));
    EXPECT_EQ(GetStatus()["level"].AsString(), "Canyon");
    EXPECT_EQ(GetStatus()["levels"].ToJson(), R"(["Bad","Canyon","Well"])");

    EXPECT_EQ(Travel(R"({"level": "Well"})").Status, 200);
    EXPECT_EQ(GetStatus()["level"].AsString(), "Well");
    Client.WaitFor("-1234");
    Server.WaitFor(", level Well");
    EXPECT_EQ(Client.Stop(), 0);
    const FValue Report = Server.Finish();
    EXPECT_EQ(Report["joins"].AsInt64(), 1);
    EXPECT_EQ(Report["resumes"].AsInt64(), 0);
}

TEST(AdminProgram, TakesATokenThatIsGivenButNoEmptyOne)
{
    std::filesystem::create_directory(GetScratchPath("emptied"));
    std::ofstream(GetScratchPath("emptied/admin-token")) << "\r\n";
    const FArguments Arguments{"--admin", "127.0.0.1:0", "--listen", "127.0.0.1:0", "--data", "emptied"};
    ExpectFailure("troupe-server", Arguments, 1, "emptied/admin-token");
    ExpectFailure("troupe-server", {"--admin-token", "two words"}, 2, "--admin-token");

    const FVariables Variables{{"TROUPE_ADMIN_TOKEN", "sesame\n"}};
    FServerProcess Server("troupe-server", Arguments);
    WaitForStatus(Server, "/readyz", 200);
    EXPECT_EQ(AskAdmin(Server, "/api/players", "sesame").Body, "{\"players\":[]}\n");
}

TEST(AdminProgram, FailsOnAPortInUse)
{
    FServerProcess First("troupe-server", WithAdmin);
    ExpectFailure("troupe-server", {"--listen", "127.0.0.1:0", "--admin", FindAdminPort(First).ToString()}, 1,
                  "in use");
}

TEST(AdminProgram, IsHealthyButNotReadyWhileItStarts)
{
    FProcess Server("echo-server", {"--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0", "--stall-timeout", "2",
                                    "--data", "slow", "--set", "EchoMode.StartAfterFile=start"});

    EXPECT_EQ(AskAdmin(Server, "/healthz").Status, 200);
    EXPECT_EQ(AskAdmin(Server, "/readyz").Body, "the server is starting\n");
    EXPECT_EQ(AskAdmin(Server, "/metrics").Status, 200);
    Touch("start");
    WaitForStatus(Server, "/readyz", 200);
}

TEST(AdminProgram, IsUnhealthyForAsLongAsTheTickStalls)
{
    FServerProcess Server("echo-server", {"--admin", "127.0.0.1:0", "--stall-timeout", "0.5"});
    const std::string Port = std::to_string(FindAdminPort(Server).Port);
    const FProcess Client("troupe-client", Server.Connect({"--call", R"(EchoController.ServerStallUntil=["go"])"}));
    Server.WaitFor("waiting for go");

    WaitForStatus(Server, "/healthz", 503);
    EXPECT_THAT(AskAdmin(Server, "/metrics").Body, HasSubstr("\ntroupe_joins_total 1\n"));
    ExpectFailure("troupe-server", {"--health-check", "--admin", "127.0.0.1:" + Port}, 1, "the tick has stalled");

    Touch("go");
    for (const char* Host : {"127.0.0.1:", "0.0.0.0:", "[::]:", "localhost:"})
    {
        WaitUntil(Host, [&] { return CheckHealthAt(Host + Port) == 0; });
    }
    Server.Finish();
    EXPECT_EQ(CheckHealthAt("127.0.0.1:" + Port), 1);
    EXPECT_EQ(CheckHealthAt("off"), 1);
}

TEST(AdminProgram, PromtoolAcceptsTheMetrics)
{
    if (FProcess("promtool", {"--version"}).Wait() == 127)
    {
        GTEST_SKIP() << "there is no promtool, which Debian has in its prometheus package";
    }
    FServerProcess Server("troupe-server", WithAdmin);
    FProcess Client("troupe-client", Server.Connect());
    Client.WaitFor("actors");
    const std::string Page = AskAdmin(Server, "/metrics").Body;
    std::ofstream(GetScratchPath("metrics.txt")) << Page;

    FProcess Promtool("sh", {"-c", "promtool check metrics <metrics.txt"});

    EXPECT_EQ(Promtool.Wait(), 0) << Promtool.GetLog();
    EXPECT_THAT(Page, HasSubstr("\ntroupe_connections 1\n"));
}

TEST_F(Saving, OnRequestIsOnTheDiskByTheTimeOfTheAnswer)
{
    TakeGold("90");
    EXPECT_EQ(AskAdmin(*Server, "/api/save", "wrong", "POST").Status, 401);

    const FHttpResponse Response = Save();
    Server->Stop(SIGKILL);

    EXPECT_GT(FValue::FromJson(Response.Body)["bytes"].AsInt64(), 0);
    Start();
    TakeGold("80");
}

TEST_F(Saving, AtASignalKeepsThePlayersWhoWereStillThere)
{
    TakeGold("90");

    EXPECT_EQ(Server->Finish()["saves_written"].AsInt64(), 1);

    EXPECT_THAT(PrintSave(), HasSubstr(R"("Gold":90)"));
}

TEST_F(Saving, ThatFailsIsToldOfEverywhereWhileTheGameGoesOn)
{
    WaitForStatus(*Server, "/readyz", 200);
    EXPECT_EQ(Save().Status, 200);
    const std::string Good = PrintSave();
    Server->LimitFileSize(4000);

    const FHttpResponse Response = Save();

    EXPECT_EQ(Response.Status, 500);
    Server->WaitFor(FValue::FromJson(Response.Body)["error"].AsString());
    WaitForMetric("\ntroupe_saves_failed_total 1\n");
    TakeGold("90");
    EXPECT_EQ(Server->Stop(), 1);
    EXPECT_EQ(FValue::FromJson(ReadFile(GetScratchPath("server.json")))["saves_failed"].AsInt64(), 2);
    EXPECT_EQ(PrintSave(), Good);
}

TEST(AdminProgram, SavesAtTheIntervalUnlessTheGameHasOptedOut)
{
    FServerProcess Vault("vault-server", {"--admin", "127.0.0.1:0", "--save-interval", "0.05"});
    WaitUntil("a save",
              [&]
              {
                  return std::stod(ExtractAfter(AskAdmin(Vault, "/metrics").Body,
                                                "\ntroupe_last_save_timestamp_seconds ")) > 1e9;
              });

    FServerProcess Crowd("troupe-server", {"--game", "crowd", "--admin", "127.0.0.1:0", "--admin-token", "sesame"});
    WaitForStatus(Crowd, "/readyz", 200);
    EXPECT_EQ(AskAdmin(Crowd, "/api/save", "sesame", "POST").Status, 409);
}

TEST(Stopping, TellsClientsWhyWhateverAdminClientsAreDoing)
{
    for (const int Signal : {SIGTERM, SIGINT})
    {
        FServerProcess Server("troupe-server", WithAdmin);
        FProcess Client("troupe-client", Server.Connect());
        Client.WaitFor("actors");
        const uint16 Port = FindAdminPort(Server).Port;
        const FRawClient Deaf(Port, "GET /metrics HTTP/1.1\r\n\r\n");
        const FRawClient Silent(Port);
        const FRawClient Unfinished(Port, "POST /api/save HTTP/1.1\r\nContent-Length: 100\r\n\r\n{");
        EXPECT_EQ(AskAdmin(Server, "/readyz").Status, 200);

        EXPECT_EQ(Server.Stop(Signal), 0);

        EXPECT_EQ(Client.Wait(), 0);
        EXPECT_THAT(Client.GetLog(), HasSubstr("the server is stopping"));
    }
}

TEST(Stopping, DoesNotWaitForAStuckTickOrALongStart)
{
    FProcess Starting("echo-server", {"--listen", "127.0.0.1:0", "--set", "EchoMode.StartAfterFile=never"});
    FServerProcess Stuck("echo-server");
    const FProcess Client("troupe-client", Stuck.Connect({"--call", R"(EchoController.ServerStallUntil=["never"])"}));
    Starting.WaitFor("waiting for never");
    Stuck.WaitFor("waiting for never");

    Starting.Send(SIGTERM);
    EXPECT_EQ(Stuck.Stop(), 1);

    EXPECT_THAT(Stuck.GetLog(), HasSubstr("the tick is stuck"));
    EXPECT_EQ(Starting.Wait(), 0);
}

TEST(Logging, TheServerPlaysOnWhenItsLogHasNoReader)
{
    FProcess Shell("bash", {"-o", "pipefail", "-c",
                            "$TROUPE_BIN/troupe-server --listen 127.0.0.1:0 --data unread --status-interval 0.01 "
                            "--duration 0.5 --report unread.json 2>&1 | true"});

    EXPECT_EQ(Shell.Wait(), 0);
    EXPECT_GE(FValue::FromJson(ReadFile(GetScratchPath("unread.json")))["seconds"].AsDouble(), 0.5);
}

TEST(Logging, APlayersTextForgesNoLineInEitherFormat)
{
    for (const std::string Format : {"text", "json"})
    {
        FServerProcess Server("echo-server", {"--log-format", Format});
        const FProcess Client(
            "troupe-client",
            Server.Connect({"--call", R"(EchoController.ServerSay=["\"}\r\nforged \u001b[2J\u009b\u2028 end"])"}));
        Server.WaitFor(" end");
        Server.Finish();

        for (const std::string& Line : SplitLines(Server.GetLog()))
        {
            EXPECT_EQ(Printable(Line), Line);
            EXPECT_TRUE((Format == "json" ? FValue::FromJson(Line)["time"].AsString() : Line).starts_with("20"))
                << Line;
        }
    }
}
}
