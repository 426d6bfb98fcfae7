#include "Process.h"

#include <gtest/gtest.h>

#include <netinet/in.h>
#include <unistd.h>

#include <algorithm>

namespace Troupe::Testing
{
namespace
{
using testing::IsSubstring;

constexpr const char* PawnSpawn = R"("Controller":")";
constexpr const char* AnyChange = R"("event":"change")";

std::vector<FValue> Select(const std::vector<FValue>& Values, const char* Member, const FValue& Wanted)
{
    std::vector<FValue> Found;
    std::ranges::copy_if(Values, std::back_inserter(Found),
                         [&](const FValue& Each) { return Each.Find(Member) != nullptr && Each[Member] == Wanted; });
    return Found;
}

/// Stops a client that has --dump.
std::vector<FValue> StopAndGetActors(FProcess& Client, const char* Class)
{
    EXPECT_EQ(Client.Stop(), 0) << Client.GetLog();
    return Select(Client.GetJsonLines().back()["actors"].AsArray(), "class", Class);
}

void ExpectToJoin(FArguments Arguments)
{
    Arguments.emplace_back("--watch");
    FProcess Client("troupe-client", Arguments);
    Client.WaitFor(PawnSpawn);
    EXPECT_EQ(Client.Stop(SIGINT), 0) << Client.GetLog();
}

/// Holds a free loopback port, and answers nothing.
struct FMuteSocket
{
    FMuteSocket()
    {
        socklen_t Size = sizeof Address;
        EXPECT_EQ(bind(File, reinterpret_cast<sockaddr*>(&Address), Size), 0);
        EXPECT_EQ(getsockname(File, reinterpret_cast<sockaddr*>(&Address), &Size), 0);
    }
    ~FMuteSocket() { close(File); }

    std::string GetAddress() const { return "127.0.0.1:" + std::to_string(ntohs(Address.sin_port)); }

    int File = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    sockaddr_in Address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
};

void MakeKeyPair(const std::string& Name)
{
    ASSERT_EQ(FProcess("openssl", {"ecparam", "-name", "prime256v1", "-genkey", "-noout", "-out", Name}).Wait(), 0);
    ASSERT_EQ(FProcess("openssl", {"pkey", "-in", Name, "-pubout", "-out", Name + ".pub"}).Wait(), 0);
}

std::string MintWith(const std::string& Key)
{
    FProcess Minter("troupe-ticket", {"--key", Key, "--name", "Ada", "--expires-in", "600"});
    EXPECT_EQ(Minter.Wait(), 0) << Minter.GetLog();
    return SplitLines(Minter.GetOutput()).at(0);
}
}

TEST(ClientProgram, WatchesAndDumpsTheWorld)
{
    FServerProcess Server("troupe-server", {"--game", "crowd", "--set", "CrowdMode.Population=1"});
    FProcess Client("troupe-client", Server.Connect({"--name", "Zoë 名", "--watch", "--dump"}));
    Client.WaitFor(AnyChange);
    ExpectToJoin(Server.Connect());
    Client.WaitFor(R"("event":"remove")");

    const std::vector<FValue> Pawns = StopAndGetActors(Client, "ACrowdPawn");

    ASSERT_EQ(Pawns.size(), 1);
    EXPECT_EQ(Pawns[0]["properties"]["PlayerName"].AsString(), "Zoë 名");
    const std::vector<FValue> Events = Select(Client.GetJsonLines(), "id", Pawns[0]["id"]);
    EXPECT_EQ(Events.front()["event"].AsString(), "spawn");
    EXPECT_GT(Events.back()["tick"].AsInt64(), Events.front()["tick"].AsInt64());
    EXPECT_EQ(Events.back()["location"].ToJson(), Pawns[0]["location"].ToJson());
    EXPECT_EQ(Select(Client.GetJsonLines(), "event", "remove").at(0)["reason"].AsString(), "destroyed");

    const FValue Report = Server.Finish();
    EXPECT_EQ(Report["joins"].AsInt64(), 2);
    EXPECT_EQ(Report["traffic"][size_t{0}]["class"].AsString(), "ACrowdPawn");
}

TEST(ClientProgram, PrintsPlainLinesWithoutATerminalAndIsToldThatTheServerStops)
{
    FServerProcess Server;
    FProcess Client("troupe-client", Server.Connect());
    Client.WaitFor("1 AGladiator");

    EXPECT_EQ(Server.Stop(SIGINT), 0);

    EXPECT_EQ(Client.Wait(), 0) << Client.GetLog();
    EXPECT_EQ(Client.GetOutput().find('\x1b'), std::string::npos);
    EXPECT_PRED_FORMAT2(IsSubstring, "1 joined", Server.GetLog());
}

TEST(ClientProgram, FailsWhenTheServerVanishes)
{
    FServerProcess Server;
    FProcess Client("troupe-client", Server.Connect({"--timeout", "3", "--reconnect", "0"}));
    Client.WaitFor("actors");

    Server.Stop(SIGKILL);

    EXPECT_EQ(Client.Wait(), 1);
}

TEST(ClientProgram, ConnectsByIpv6)
{
    const int Probe = socket(AF_INET6, SOCK_DGRAM, 0);
    const sockaddr_in6 Loopback{.sin6_family = AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    const bool bHasIpv6 = bind(Probe, reinterpret_cast<const sockaddr*>(&Loopback), sizeof Loopback) == 0;
    close(Probe);
    if (!bHasIpv6)
    {
        GTEST_SKIP() << "this machine has no ::1";
    }

    const FServerProcess Server("troupe-server", {"--listen", "[::1]:0"});
    EXPECT_TRUE(Server.Address.starts_with("[::1]:"));
    ExpectToJoin(Server.Connect());
}

TEST(ClientProgram, ConnectsByHostNameAndChecksTheFingerprint)
{
    const FServerProcess Server;
    ExpectToJoin(Server.Connect({"--connect", "localhost:" + Server.GetPort(), "--fingerprint", Server.Fingerprint}));
    ExpectFailure("troupe-client", Server.Connect({"--fingerprint", std::string(64, '0')}), 1, "fingerprint");
}

TEST(ClientProgram, AGamesClientRunsItsOwnClasses)
{
    const FServerProcess Server("vault-server", {"--set", "Chest.Gold=70"});
    FProcess Other("troupe-client", Server.Connect({"--watch"}));
    Other.WaitFor("AChest");

    FProcess Client("vault-client", Server.Connect({"--dump", "--call", "Chest.ServerTake=[25]"}));
    Client.WaitFor("Your chest holds 45 gold.");

    const std::vector<FValue> Chests = StopAndGetActors(Client, "AChest");
    ASSERT_EQ(Chests.size(), 2);
    EXPECT_EQ(Chests[0]["properties"]["Gold"].AsInt64(), 70);
    EXPECT_EQ(Chests[0].ToJson().find("SpareKey"), std::string::npos);
    EXPECT_EQ(Chests[1]["properties"]["Secrets"].ToJson(), R"(["SpareKey"])");
}

TEST(ClientProgram, CallsInOrderByNameWithoutGameCode)
{
    const FServerProcess Server("echo-server");
    FProcess Client("troupe-client", Server.Connect({"--watch", "--call", R"(AEchoController.ServerSay=["a=b, c"])",
                                                     "--call", R"(PlayerController.ServerSay=["last"])"}));
    Client.WaitFor(R"({"Words":"last"})");
    EXPECT_EQ(Client.Stop(), 0);

    const std::vector<FValue> Calls = Select(Client.GetJsonLines(), "event", "rpc");
    ASSERT_EQ(Calls.size(), 2);
    EXPECT_EQ(Calls[0]["function"].AsString(), "ClientHear");
    EXPECT_EQ(Calls[0]["arguments"]["Words"].AsString(), "a=b, c");
}

TEST(ClientProgram, ACallThatCannotBeMadeFails)
{
    const FServerProcess Server("vault-server");
    const auto Run = [&](const char* Call, int Status, const char* Cause, const char* Seconds = "60")
    {
        FProcess Client("troupe-client", Server.Connect({"--call", Call, "--duration", Seconds}));
        EXPECT_EQ(Client.Wait(), Status) << Call;
        EXPECT_PRED_FORMAT2(IsSubstring, Cause, Client.GetLog());
    };
    Run("Chest.ServerGive=[1]", 2, "ServerGive");
    Run(R"(Chest.ServerTake=["all"])", 2, "--call");
    Run("Chest.ServerTake=[-1]", 1, "ServerTake");
    Run("Barrel.ServerTake=[1]", 1, "owned no Barrel", "0.1");
    Run("999999.ServerTake=[1]", 1, "saw no actor 999999", "0.1");
}

TEST(ClientProgram, AReplayShowsWhatTheRecordingClientSaw)
{
    FServerProcess Server;
    FProcess Live("troupe-client", Server.Connect({"--record", "game.replay", "--watch", "--dump", "--loss", "5"}));
    Live.WaitFor(AnyChange);
    EXPECT_EQ(Live.Stop(), 0);
    Server.Finish();

    FProcess Replay("troupe-client", {"--replay", "game.replay", "--watch", "--dump"});

    EXPECT_EQ(Replay.Wait(), 0) << Replay.GetLog();
    EXPECT_EQ(Replay.GetOutput(), Live.GetOutput());
}

TEST(ServerProgram, AdmitsOnlyHoldersOfATicket)
{
    MakeKeyPair("right");
    MakeKeyPair("wrong");
    FServerProcess Server("troupe-server", {"--auth-public-key", "right.pub"});

    ExpectFailure("troupe-client", Server.Connect(), 1, "ticket");
    ExpectFailure("troupe-client", Server.Connect({"--ticket", MintWith("wrong")}), 1, "ticket");
    FProcess Client("troupe-client", Server.Connect({"--ticket", MintWith("right"), "--watch"}));
    Client.WaitFor(R"("PlayerNamePrivate":"Ada")");
    FProcess Bots("troupe-bots",
                  Server.Connect({"--count", "2", "--ticket-key", "right", "--warmup", "0", "--duration", "0"}));
    EXPECT_EQ(Bots.Wait(), 0) << Bots.GetLog();

    const FValue Report = Server.Finish();
    EXPECT_EQ(Report["refused_ticket"].AsInt64(), 2);
    EXPECT_EQ(Report["joins"].AsInt64(), 3);
}

TEST(ServerProgram, SaysThatItIsFull)
{
    const FServerProcess Server("troupe-server", {"--max-connections", "1"});
    FProcess First("troupe-client", Server.Connect());
    First.WaitFor("actors");

    ExpectFailure("troupe-client", Server.Connect(), 1, "full");
}

TEST(ServerProgram, KeepsItsCertificateAndStopsAfterItsDuration)
{
    FProcess First("troupe-server", {"--listen", "127.0.0.1:0", "--duration", "0.1"});
    EXPECT_EQ(First.Wait(), 0);

    EXPECT_EQ(FServerProcess("troupe-server", {"--data", "troupe-data"}).Fingerprint,
              ExtractAfter(First.GetLog(), "fingerprint "));
}

TEST(ServerProgram, FailsOnAPortInUse)
{
    const FMuteSocket Squatter;
    ExpectFailure("troupe-server", {"--listen", Squatter.GetAddress()}, 1, "in use");
}

TEST(ServerProgram, CountsJunkAndPlaysOn)
{
    FServerProcess Server("vault-server");
    FProcess Client("troupe-client", Server.Connect({"--watch"}));
    Client.WaitFor("AChest");

    const FMuteSocket Sender;
    sockaddr_in Target = Sender.Address;
    Target.sin_port = htons(std::stoi(Server.GetPort()));
    for (size_t Size = 1; Size <= 20; ++Size)
    {
        const std::string Junk(Size * Size, static_cast<char>(Size + 10));
        sendto(Sender.File, Junk.data(), Junk.size(), 0, reinterpret_cast<sockaddr*>(&Target), sizeof Target);
    }
    const FProcess Latecomer("troupe-client", Server.Connect({"--call", "Chest.ServerTake=[1]"}));
    Client.WaitFor(R"("Gold":99)");

    EXPECT_EQ(Client.Stop(), 0);
    EXPECT_GE(Server.Finish()["datagrams_dropped"].AsInt64(), 20);
}

TEST(ClientProgram, FailsWhenNobodyAnswers)
{
    const FMuteSocket Mute;
    const std::string Closed = FMuteSocket().GetAddress();
    for (const std::string& Address : {Mute.GetAddress(), Closed})
    {
        ExpectFailure("troupe-client", {"--connect", Address, "--timeout", "0.2", "--dump"}, 1, Address);
        ExpectFailure("troupe-bots", {"--connect", Address, "--timeout", "0.2", "--count", "500"}, 1, "500 of 500");
    }
}
}
