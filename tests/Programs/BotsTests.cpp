#include "Process.h"

#include <Troupe/Server/ServerSettings.h>

#include <gtest/gtest.h>

namespace Troupe::Testing
{
namespace
{
using testing::IsSubstring;

FValue RunBots(const std::string& Program, FArguments Arguments, int ExpectedStatus)
{
    Arguments.insert(Arguments.begin(), {"--report", "bots.json", "--warmup", "0", "--duration", "0.1"});
    FProcess Bots(Program, Arguments);
    EXPECT_EQ(Bots.Wait(), ExpectedStatus) << Bots.GetLog();
    EXPECT_EQ(Bots.GetOutput(), "");
    return FValue::FromJson(ReadFile(GetScratchPath("bots.json")));
}
}

TEST(BotsProgram, PlaysTheCrowdGameAndReports)
{
    // On a square this small, everyone sees everyone.
    FServerProcess Server("troupe-server", {"--game", "crowd", "--set", "CrowdMode.Population=12", "--threads", "2"});

    const FValue Report = RunBots(
        "troupe-bots",
        Server.Connect({"--count", "12", "--warmup", "1", "--duration", "1.5", "--rtt", "40", "--loss", "5"}), 0);

    EXPECT_EQ(Report["game"].AsString(), "crowd");
    EXPECT_EQ(Report["connected"].AsInt64(), 12);
    EXPECT_EQ(Report["failed"].AsInt64(), 0);
    EXPECT_NEAR(Report["mean_visible"].AsDouble(), 12 + 1, 1);
    EXPECT_GT(Report["update_ratio"].AsDouble(), 0);
    EXPECT_GT(Report["bytes_per_actor_tick"].AsDouble(), 0);
    EXPECT_GT(Report["mirror_checks"].AsInt64(), 0);
    EXPECT_EQ(Report["mirror_mismatches"].AsInt64(), 0);
    EXPECT_GT(Server.Finish()["calls_run"].AsInt64(), 0);
}

TEST(BotsProgram, OnlyWatchesAGameThatItDoesNotKnow)
{
    FServerProcess Server("vault-server");

    const FValue Report = RunBots("troupe-bots", Server.Connect({"--count", "3"}), 0);

    EXPECT_EQ(Report["connected"].AsInt64(), 3);
    EXPECT_TRUE(Report["update_ratio"].IsNull());
    EXPECT_EQ(Server.Finish()["calls_run"].AsInt64(), 0);
}

TEST(BotsProgram, AGamesBotsUseTypedMirrorsAndStopOnASignal)
{
    const FServerProcess Server("vault-server");
    FProcess Bots("vault-bots", Server.Connect({"--count", "1", "--set", "VaultBot.MaxHandful=1"}));

    Bots.WaitFor("Your chest holds 99 gold.");

    EXPECT_EQ(Bots.Stop(SIGINT), 0);
    EXPECT_PRED_FORMAT2(IsSubstring, "1 of 1 connected", Bots.GetLog());
}

TEST(BotsProgram, CountsThoseWhoAreRefused)
{
    const FServerProcess Server("troupe-server", {"--max-connections", "2"});

    const FValue Report = RunBots("troupe-bots", Server.Connect({"--count", "5"}), 1);

    EXPECT_EQ(Report["connected"].AsInt64(), 2);
    EXPECT_EQ(Report["failed"].AsInt64(), 3);
    EXPECT_PRED_FORMAT2(IsSubstring, "full", Report["failures"].ToJson());
}

TEST(BotsProgram, ABehaviourThatThrowsFailsOnlyItsOwnBot)
{
    const FServerProcess Server("echo-server");

    const FValue Report = RunBots("echo-bots", Server.Connect({"--count", "3"}), 1);

    EXPECT_EQ(Report["connected"].AsInt64(), 2);
    EXPECT_EQ(Report["failures"].ToJson(), R"({"the behaviour threw: tripped":1})");
}

TEST(BotsProgram, BurstsAndChurnsOnSeveralThreadsAndWritesAPage)
{
    FServerProcess Server("troupe-server", {"--game", "crowd", "--admin", "127.0.0.1:0"});
    Server.WaitFor("admin port at");
    const std::string Admin = ExtractAfter(Server.GetLog(), "admin port at http://");

    const FValue Report =
        RunBots("troupe-bots",
                Server.Connect({"--count", "5", "--burst", "7", "--churn", "20", "--threads", "3", "--warmup", "0.5",
                                "--duration", "1", "--server-admin", Admin, "--html", "bots.html"}),
                0);

    EXPECT_EQ(Report["burst_joined"].AsInt64(), 7);
    EXPECT_GT(Report["churned"].AsInt64(), 0);
    EXPECT_EQ(Report["joins"].AsInt64(), Report["connected"].AsInt64() + Report["churned"].AsInt64());
    EXPECT_EQ(Report["dropped"].AsInt64(), 0);
    EXPECT_GT(Report["server_tick_p99_ms"].AsDouble(), 0);
    EXPECT_EQ(Report["server_budget_bytes_per_second"].AsInt64(), FServerSettings().MaxBytesPerSecond);
    EXPECT_PRED_FORMAT2(IsSubstring, "<td>ACrowdPawn</td>", ReadFile(GetScratchPath("bots.html")));
}

TEST(BotsProgram, RampsUpToItsCount)
{
    FServerProcess Server("vault-server");

    const FValue Report = RunBots("troupe-bots", Server.Connect({"--count", "5", "--ramp", "2", "--threads", "2"}), 0);

    std::vector<int64> Counts;
    for (const FValue& Stage : Report["stages"].AsArray())
    {
        Counts.push_back(Stage["count"].AsInt64());
    }
    EXPECT_EQ(Counts, (std::vector<int64>{2, 4, 5}));
    EXPECT_EQ(Server.Finish()["joins"].AsInt64(), 5);
}

TEST(BotsProgram, SearchesForTheLargestCountThatHolds)
{
    const FServerProcess Server("vault-server", {"--max-connections", "3"});

    // So short a window cannot find fault with a busy machine's pace.
    const FValue Report =
        RunBots("troupe-bots", Server.Connect({"--count", "50", "--search", "2", "--duration", "0"}), 0);

    EXPECT_EQ(Report["largest_count"].AsInt64(), 3);
    EXPECT_EQ(Report["stages"][1]["count"].AsInt64(), 4);
    EXPECT_PRED_FORMAT2(IsSubstring, "full", Report["stages"][1]["findings"].ToJson());
}

TEST(BotsProgram, CountsEachBotOnceWhenTheFirstFailsAfterJoining)
{
    const FServerProcess Server("echo-server");

    const FValue Report = RunBots("echo-bots", Server.Connect({"--count", "3", "--set", "ClumsyBot.Tripper=0"}), 1);

    EXPECT_EQ(Report["connected"].AsInt64(), 2);
    EXPECT_EQ(Report["failed"].AsInt64(), 1);
}

TEST(BotsProgram, NamesAnAdminPortThatIsNotThere)
{
    FServerProcess Gone("vault-server", {"--admin", "127.0.0.1:0"});
    Gone.WaitFor("admin port at");
    const std::string Admin = ExtractAfter(Gone.GetLog(), "admin port at http://");
    Gone.Finish();
    const FServerProcess Server("vault-server");

    ExpectFailure("troupe-bots", Server.Connect({"--server-admin", Admin}), 1, "admin port at " + Admin);
}

TEST(BotsProgram, RefusesAPlanThatMakesNoSense)
{
    ExpectFailure("troupe-bots", {"--ramp", "2", "--search", "2"}, 2, "only one of");
    ExpectFailure("troupe-bots", {"--search", "500"}, 2, "--search goes up to --count");
}

TEST(Soak, BotsPlayArenaThroughATravel)
{
    FProcess Soak(TROUPE_SOURCE "/loadtest/soak.sh", {"--bots", "6", "--seconds", "3", "--round", "2"});

    EXPECT_EQ(Soak.Wait(), 0) << Soak.GetOutput() << Soak.GetLog();

    EXPECT_PRED_FORMAT2(IsSubstring, "6 of 6 connected", Soak.GetOutput());
    EXPECT_PRED_FORMAT2(IsSubstring, "round 2 begins in Marsh", Soak.GetOutput());
}

TEST(Demo, ShowsArenaWithBots)
{
    FProcess Demo(TROUPE_SOURCE "/loadtest/demo.sh", {"--bots", "3"});

    Demo.WaitFor("4 AArenaPlayerState");

    EXPECT_PRED_FORMAT2(IsSubstring, "AGladiator", Demo.GetOutput());
    EXPECT_PRED_FORMAT2(IsSubstring, "Play: http://127.0.0.1:", Demo.GetOutput());
    EXPECT_EQ(ExtractAfter(Demo.GetOutput(), "/editor/#token=").size(), 32U);
    EXPECT_EQ(Demo.Stop(), 128 + SIGTERM);
}
}
