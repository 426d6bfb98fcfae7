#include "Process.h"

#include <Troupe/Internal/CommandLine.h>
#include <Troupe/Internal/Log.h>

#include <gmock/gmock.h>

#include <fstream>

namespace Troupe::Testing
{
namespace
{
using testing::ElementsAre;
using testing::HasSubstr;

std::string WriteConfig(const std::string& Text)
{
    std::ofstream(GetScratchPath("troupe.toml")) << Text;
    return GetScratchPath("troupe.toml");
}

/// A program with one setting of each kind.
class Settings : public testing::Test
{
protected:
    /// Returns what it complained of.
    std::string Read(const std::string& Config, FArguments Arguments = {})
    {
        FCommandLine CommandLine("", ESettingSources::FlagsVariablesAndFile);
        CommandLine.AddNumber({"--tick-rate"}, TickRate, 1, 1000);
        CommandLine.AddNumber({"--max-connections"}, Connections, 1);
        CommandLine.AddText({"--admin-token"}, Token);
        CommandLine.AddSwitch("--insecure", "", bInsecure);
        CommandLine.AddAssignments("", [this](const std::string& Text) { Assignments.push_back(Text); });

        Arguments.insert(Arguments.begin(), {"program", "--config", WriteConfig(Config)});
        std::vector<char*> Pointers(Arguments.size());
        std::ranges::transform(Arguments, Pointers.begin(), [](std::string& Word) { return Word.data(); });
        testing::internal::CaptureStderr();
        const int Status = CommandLine.Run(static_cast<int>(Pointers.size()), Pointers.data(), [] {});
        std::string Complaint = testing::internal::GetCapturedStderr();
        EXPECT_EQ(Status, Complaint.empty() ? 0 : 2);
        return Complaint;
    }

    double TickRate = 30;
    int32 Connections = 1;
    std::string Token;
    bool bInsecure = false;
    FArguments Assignments;
    const FLogCapture Log;
};
}

TEST_F(Settings, AFlagBeatsAVariableWhichBeatsTheFile)
{
    const FVariables Variables{{"TROUPE_TICK_RATE", "20"},
                               {"TROUPE_MAX_CONNECTIONS", "20\r\n"},
                               {"TROUPE_INSECURE", "false"},
                               {"TROUPE_SET", "A.B=2; A.C=x y\nA.D=4\n"}};

    EXPECT_EQ(Read("tick-rate = 10\nmax-connections = 10\nadmin-token = 'file'\ninsecure = true\nset.A.B = 1",
                   {"--tick-rate", "40", "--set", "A.B=3"}),
              "");

    EXPECT_EQ(TickRate, 40);
    EXPECT_EQ(Connections, 20);
    EXPECT_EQ(Token, "file");
    EXPECT_FALSE(bInsecure);
    EXPECT_THAT(Assignments, ElementsAre("A.B=1", "A.B=2", "A.C=x y", "A.D=4", "A.B=3"));
}

TEST_F(Settings, AFileReadsTheSameAsWindowsSavesIt)
{
    EXPECT_EQ(Read("\xef\xbb\xbf# Größe 名\r\ntick-rate = \"0.1e2\"\r\nmax-connections = 1e5\r\nadmin-token = '名'"),
              "");

    EXPECT_EQ(TickRate, 10);
    EXPECT_EQ(Connections, 100'000);
    EXPECT_EQ(Token, "名");
}

TEST_F(Settings, DefaultsAreWrittenAsTomlValuesAndKeepTheirOrder)
{
    EXPECT_EQ(Read("[set]\nZ.Text = 'a,\"b'\n'A.Flag' = true\nA.List = ['x, y', 'z']\nA.Places = [{X = 0.1, Y = -2}]\n"
                   "[set.B]\nStats = {Armor = 2}\n[set.Empty]"),
              "");

    EXPECT_THAT(Assignments, ElementsAre("Z.Text=a,\"b", "A.Flag=true", R"(A.List=("x, y","z"))",
                                         "A.Places=((X=0.1,Y=-2))", "B.Stats.Armor=2"));
}

TEST_F(Settings, AFaultInTheFileIsNamedWithItsLine)
{
    const std::pair<std::string, const char*> Cases[] = {
        {"tick_rate = 5", ":2: unknown key 'tick_rate'; the nearest is 'tick-rate'"},
        {"tikc-rate = 5", "the nearest is 'tick-rate'"},
        {"connections = 5", "the nearest is 'max-connections'"},
        {"[admin]\ntoken = 'x'", ":3: unknown key 'admin.token'; the nearest is 'admin-token'"},
        {"[server]\ntick-rate = 5", ":3: unknown key 'server.tick-rate'; the nearest is 'tick-rate', which goes above"},
        {"[set]\nA.B = 1\ntick-rate = 5", ":4: unknown key 'set.tick-rate'"},
        {"tick-rate = 0", ":2: tick-rate: '0' is not a number from 1 to 1000"},
        {"tick-rate = nan", ":2: tick-rate: 'nan' is not"},
        {"tick-rate = [30]", ":2: tick-rate: the value has to be a number"},
        {"max-connections = 1.5", "is not a whole number"},
        {"admin-token = false", ":2: admin-token: the value has to be text"},
        {"insecure = 'maybe'", ":2: insecure: 'maybe' is not true or false"},
        {"set = 'A.B=1'", ":2: set: this is a table"},
        {"set.A.B = ['\"']", ":2: set.A.B: text in a list"},
        {"config = 'other.toml'", ":2: 'config' cannot be set in a file"},
        {"tick-rate = 5\ntick-rate = 6", ":3: this is not TOML"},
        {"tick-rate: 5", ":2: this is not TOML"},
        {"a = " + std::string(100'000, '['), ":2: this is not TOML"},
        {"a" + std::string(2000, '.'), ":2: a line can have at most"},
        {std::string(1 << 20, '#'), " is over 1 MiB"},
    };
    for (const auto& [Text, Complaint] : Cases)
    {
        EXPECT_THAT(Read("# A comment\n" + Text), testing::AllOf(HasSubstr("troupe.toml"), HasSubstr(Complaint)));
    }
}

TEST_F(Settings, ABadOrEmptyVariableIsNamed)
{
    for (const std::string Name : {"TROUPE_TICK_RATE", "TROUPE_ADMIN_TOKEN", "TROUPE_INSECURE"})
    {
        const FVariables Variables{{Name, ""}};
        EXPECT_THAT(Read(""), HasSubstr(Name + ": "));
    }
}

TEST_F(Settings, AnUnknownVariableGetsAWarningUnlessKubernetesSetIt)
{
    const FVariables Variables{{"TROUPE_TICKRATE", "5"},
                               {"TROUPE_BIN", "/bin"},
                               {"TROUPE_PORT", "udp://10.0.0.1:7777"},
                               {"TROUPE_PORT_7777_UDP_ADDR", "10.0.0.1"},
                               {"TROUPE_SERVICE_HOST", "10.0.0.1"},
                               {"TROUPE_ADMIN_SERVICE_PORT_HTTP", "7780"},
                               {"TROUPE_ADMIN_PORT", "tcp://10.0.0.2:7780"}};

    EXPECT_EQ(Read(""), "");

    EXPECT_EQ(TickRate, 30);
    EXPECT_THAT(Log.GetLines(),
                ElementsAre("ignoring TROUPE_TICKRATE, which is no setting; the nearest is TROUPE_TICK_RATE"));
}

TEST(ProgramSettings, ReachTheGameFromAllThreeSources)
{
    const FVariables ServerVariables{
        {"TROUPE_CONFIG", WriteConfig("log-level = 'DEBUG'\n[set]\nChest.Gold = 1\nChest.LidAngle = 0.0")},
        {"TROUPE_SET", "Chest.Gold=2"}};
    FServerProcess Server("vault-server");
    const FVariables ClientVariables{{"TROUPE_CONNECT", Server.Address}, {"TROUPE_WATCH", "1"}, {"TROUPE_NAME", "Ada"}};

    FProcess Client("troupe-client", {});

    Client.WaitFor(R"("Gold":2)");
    Server.WaitFor("Ada joined");
}

TEST(ProgramSettings, TheServerNamesWhatIsWrongWithItsFile)
{
    ExpectFailure("troupe-server", {"--config", WriteConfig("[set]\nCrowdMode.Populaton = 5")}, 2,
                  "troupe.toml:2: set: unknown property 'CrowdMode.Populaton'; the nearest is 'ACrowdMode.Population'");
    ExpectFailure("troupe-server", {"--config", WriteConfig("admin = '7780'")}, 2, "or off");
    ExpectFailure("troupe-server", {"--config", "none.toml"}, 1, "cannot read none.toml: No such file");
    ExpectFailure("troupe-server", {"--config", "."}, 1, "cannot read .: Is a directory");
    ExpectFailure("troupe-server", {"--log-format", "json", "--config", WriteConfig("x = 1")}, 2, R"("level":"error")");
}
}
