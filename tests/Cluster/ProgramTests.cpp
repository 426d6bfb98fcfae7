#include "HttpClient.h"
#include "NatsCluster.h"

#include <gmock/gmock.h>

namespace Troupe::Testing
{
namespace
{
using testing::HasSubstr;

FArguments InZone(const std::string& Url, const std::string& Zone, FArguments More = {})
{
    More.insert(More.end(), {"--cluster", Url, "--zone", Zone, "--log-level", "debug"});
    return More;
}

TEST(ClusterProgram, ArenasBotsGoThroughItsPortals)
{
    const FNatsCluster Nats;
    FServerProcess Yard("troupe-server", InZone(Nats.GetUrl(), "Yard"));
    FServerProcess Marsh("troupe-server", InZone(Nats.GetUrl(), "Marsh"));
    EXPECT_THAT(Marsh.GetLog(), HasSubstr("starting in the level Marsh"));
    FProcess Bots("troupe-bots", Yard.Connect({"--count", "30", "--warmup", "0", "--report", "bots.json"}));
    Yard.WaitFor("leaves for Marsh");
    Marsh.WaitFor("joined from");

    EXPECT_EQ(Bots.Stop(), 0) << Bots.GetLog();
    const FValue Report = FValue::FromJson(ReadFile(GetScratchPath("bots.json")));
    EXPECT_EQ(Report["failed"], 0);
    EXPECT_EQ(Report["mirror_mismatches"], 0);
}

TEST(ClusterProgram, KeepsItsPlayersThroughAReloadAndHandsThemOnWhenItIsStopped)
{
    const FNatsCluster Nats;
    FServerProcess Old("trek-server", InZone(Nats.GetUrl(), "East"));
    FProcess Ada("troupe-client", Old.Connect({"--name", "Ada", "--watch"}));
    Ada.WaitFor("ATrekker");
    FServerProcess New("trek-server", InZone(Nats.GetUrl(), "East", {"--admin", "127.0.0.1:0", "--admin-token", "t"}));

    Old.Send(SIGHUP);
    Old.WaitFor("Ada resumed");
    const FValue Report = Old.Finish();
    EXPECT_EQ(Report["zone_departures"], 1);
    EXPECT_EQ(Report["kicked_for_lease"], 0);
    New.WaitFor("Ada joined");

    const auto Admin = FHostAndPort::Parse(ExtractAfter(New.GetLog(), "admin port at http://"));
    EXPECT_EQ(Fetch(Admin, {"POST", "/api/drain", "Bearer t"}, std::chrono::seconds(60)).Body, R"({"draining":true})"
                                                                                               "\n");
    New.Send(SIGHUP);
    New.WaitFor("Ada resumed");
    EXPECT_EQ(New.Finish()["draining"], 1);
    EXPECT_EQ(Ada.Wait(), 0);
}

TEST(ClusterProgram, UsesTlsAndCredentialsAndLogsNoPassword)
{
    for (const std::string Name : {"nats", "client"})
    {
        ASSERT_EQ(FProcess("openssl", {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                                       "-subj", "/CN=" + Name, "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1",
                                       "-keyout", Name + ".key", "-out", Name + ".pem"})
                      .Wait(),
                  0);
    }
    const FNatsCluster Nats(1, {"--user", "ada", "--pass", "sesame", "--tlscert", "nats.pem", "--tlskey", "nats.key",
                                "--tlsverify", "--tlscacert", "client.pem"});
    const auto Start = [&](const std::string& Password, const std::string& Ca)
    {
        const std::string Url = Nats.GetUrl();
        return FServerProcess(
                   "trek-server",
                   InZone("tls://ada:" + Password + "@localhost" + Url.substr(Url.rfind(':')), "East",
                          {"--cluster-ca", Ca, "--cluster-cert", "client.pem", "--cluster-key", "client.key"}))
            .GetLog();
    };
    const auto Omits = [](const char* Text) { return testing::Not(HasSubstr(Text)); };

    EXPECT_THAT(Start("sesame", "nats.pem"), testing::AllOf(HasSubstr("in the cluster trek"), Omits("sesame")));
    EXPECT_THAT(Start("barley", "nats.pem"), testing::AllOf(HasSubstr("Authorization Violation"), Omits("barley")));
    EXPECT_THAT(Start("sesame", "client.pem"), testing::AllOf(HasSubstr("NATS is away"), HasSubstr("SSL")));
}

TEST(ClusterProgram, RefusesBadSettings)
{
    const std::string Url = "nats://127.0.0.1:" + PickPort();
    const auto Expect = [](FArguments Arguments, int Status, const std::string& Cause)
    {
        Arguments.insert(Arguments.begin(), {"--listen", "127.0.0.1:0"});
        ExpectFailure("trek-server", Arguments, Status, Cause);
    };
    Expect({"--cluster", Url}, 2, "--cluster and --zone need each other");
    Expect({"--zone", "East"}, 2, "--cluster and --zone need each other");
    Expect({"--cluster", "http://127.0.0.1", "--zone", "East"}, 1, "nats://HOST:PORT");
    Expect({"--cluster", Url + 'x', "--zone", "East"}, 1, "nats://HOST:PORT");
    Expect({"--cluster", Url, "--zone", "East", "--cluster-key", "key"}, 1, "--cluster-key needs --cluster-cert");
    Expect({"--cluster", Url, "--zone", "East", "--advertise", "0.0.0.0:1"}, 1, "clients cannot be sent to 0.0.0.0:1");
    Expect({"--cluster", Url, "--zone", "Far East"}, 1, "(--zone) is 1 to 64 ASCII letters");
    Expect({"--cluster", Url, "--zone", "East", "--cluster-creds", "missing"}, 1, "cannot read missing");
    Expect({"--cluster", Url, "--zone", "East", "--advertise-ws", "host:1"}, 1, "--advertise-ws takes a URL");
    Expect({"--cluster", Url, "--zone", "East", "--set", "TrekMode.bSavePlayers=false"}, 1, "this game saves none");
}
}
}
