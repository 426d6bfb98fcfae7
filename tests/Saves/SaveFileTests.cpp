#include "SaveFixture.h"

#include <sqlite3.h>

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>

using namespace Troupe;
using testing::HasSubstr;

namespace
{
class ASaveFile : public FSaveFixture
{
protected:
    ASaveFile()
    {
        Start();
        Spawn().Text = "A text to find";
        Spawn("Tent", &Join("Ada"));
        Stop();
    }

    /// As another program would. What it locks stays locked for as long as the result is kept.
    std::shared_ptr<sqlite3> RunSql(const char* Sql) const
    {
        sqlite3* Database = nullptr;
        sqlite3_open(File.c_str(), &Database);
        EXPECT_EQ(sqlite3_exec(Database, Sql, nullptr, nullptr, nullptr), SQLITE_OK);
        return {Database, sqlite3_close};
    }
};

TEST_F(ASaveFile, ThatIsDamagedStopsTheStart)
{
    // So that no stale copy of a text is left to find.
    RunSql("VACUUM");
    const std::string Good = ReadFile();
    const auto WithChange = [&](size_t Place)
    { return std::string(Good).replace(Place, 1, 1, static_cast<char>(~Good.at(Place))); };
    for (const std::string& Bad : {Good.substr(0, Good.size() / 2), std::string(5000, 'x'), WithChange(4096),
                                   WithChange(Good.find("A text to find")), WithChange(Good.find("Tent")),
                                   WithChange(Good.find("guest:Ada")), WithChange(Good.rfind("guest:Ada"))})
    {
        WriteFile(Bad);
        EXPECT_THAT(FailToStart(), HasSubstr("cannot open the save \"" + File + "\": it is damaged"));
    }
}

TEST_F(ASaveFile, ThatIsEmptyStopsTheStart)
{
    for (const char* Rest : {"", "S"})
    {
        WriteFile(Rest);
        EXPECT_THAT(FailToStart(), HasSubstr("it is damaged"));
    }
}

TEST_F(ASaveFile, ThatWasNeverFinishedIsMadeAnew)
{
    std::ofstream(File + ".new") << "SQLite for";
    Start();
    EXPECT_EQ(Save(), "");
}

TEST_F(ASaveFile, ThatIsNewerOrAnotherProgramsStopsTheStart)
{
    RunSql("PRAGMA user_version = 2");
    EXPECT_THAT(FailToStart(), HasSubstr("its format is 2, from a newer Troupe"));
    EXPECT_THROW(GetJson(), FError);
    RunSql("PRAGMA application_id = 0");
    EXPECT_THAT(FailToStart(), HasSubstr("some other program's database"));
}

TEST_F(ASaveFile, ThatIsLockedStopsTheStart)
{
    {
        const FTestSession Other(ARealmMode::StaticClass(), Settings);
        EXPECT_THAT(FailToStart(), HasSubstr("another server has locked it"));
    }
    const auto Lock = RunSql("BEGIN IMMEDIATE");
    EXPECT_THAT(FailToStart(), HasSubstr("another program has locked it"));
}

TEST_F(ASaveFile, WithAnyByteOfADocumentChangedIsRestoredOrRefused)
{
    const FBytes Good = *FSaveFile::OpenToRead(File).Read(FSaveFile::WorldKey);
    FRandomStream Random(1);
    int32 Refused = 0;
    for (int32 Round = 0; Round < 150; ++Round)
    {
        FBytes Bad = Good;
        Bad[Random.RandRange(0, static_cast<int32>(Bad.size()) - 1)] = Random.RandRange(0, Round % 2 == 0 ? 20 : 255);
        FSaveFile::OpenToRead(File).Write({{"world", 0, std::make_shared<const FBytes>(Bad)}});
        Refused += FailToStart() != "it started" ? 1 : 0;
        Stop();
    }
    EXPECT_GT(Refused, 10);
}

TEST_F(ASaveFile, OnAFullDiskKeepsTheLastGoodSaveWhileTheGameGoesOn)
{
    Start();
    const std::string Good = GetJson();
    Get().Text = std::string(1 << 20, 'x');
    rlimit Limit{};
    getrlimit(RLIMIT_FSIZE, &Limit);
    const rlimit Small{1 << 18, Limit.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);

    setrlimit(RLIMIT_FSIZE, &Small);
    const std::string Error = Save();
    setrlimit(RLIMIT_FSIZE, &Limit);
    EXPECT_THAT(Error, HasSubstr("cannot write the save"));
    EXPECT_TRUE(Logs.Contains(Error));
    EXPECT_EQ(GetStats().SavesFailed, 1);
    EXPECT_EQ(GetJson(), Good);
    Join("Ada");
    EXPECT_EQ(Save(), "");

    Get().Text = std::string(1 << 21, 'y');
    setrlimit(RLIMIT_FSIZE, &Small);
    EXPECT_THROW(Session->GetServer().Stop(), FError);
    setrlimit(RLIMIT_FSIZE, &Limit);
    Start();
    EXPECT_EQ(Get().Text.Len(), 1 << 20);
}

class AKilledServer : public FSaveFixture
{
protected:
    static constexpr int32 NumKeeps = 300;
    static constexpr int32 NumPlayers = 3;

    /// With a real socket and the disk's own thread. It saves without pause, and in every tick stamps each actor.
    [[noreturn]] void ServeUntilKilled(int Saved)
    {
        FServer Server(ARealmMode::StaticClass(), {.Listen = "127.0.0.1:0", .TickRate = 1000, .DataDirectory = Folder});
        std::vector<std::unique_ptr<FClient>> Clients(NumPlayers);
        for (int32 Index = 0; Index < NumPlayers; ++Index)
        {
            Clients[Index] = std::make_unique<FClient>(
                FClientSettings{.Connect = Server.GetAddress(), .Name = std::to_string(Index)});
        }
        int32& Stamp = Server.GetWorld().GetAuthGameMode<ARealmMode>()->Tax;
        Server.Run(
            [&]
            {
                std::ranges::for_each(Clients, &FClient::Tick);
                if (Server.GetStats().Joins < NumPlayers)
                {
                    return true;
                }
                ++Stamp;
                for (AKeep* Keep : TActorRange<AKeep>(&Server.GetWorld()))
                {
                    Keep->Gold = Keep->Purse->Coins = Stamp;
                }
                for (AHero* Hero : TActorRange<AHero>(&Server.GetWorld()))
                {
                    Hero->Coins = Stamp;
                }
                Server.Save([Saved, AsOf = Stamp](const std::string& Error)
                            { Error.empty() && write(Saved, &AsOf, sizeof AsOf) > 0 ? void() : _exit(1); });
                return true;
            });
        _exit(1);
    }

    /// Returns the stamp that a save was reported for.
    int32 RunAndKill(int32 Microseconds)
    {
        std::array<int, 2> Pipe{};
        EXPECT_EQ(pipe(Pipe.data()), 0);
        const pid_t Child = fork();
        if (Child == 0)
        {
            alarm(60);
            ServeUntilKilled(Pipe[1]);
        }
        close(Pipe[1]);
        int32 Reported = 0;
        EXPECT_EQ(read(Pipe[0], &Reported, sizeof Reported), sizeof Reported);
        std::this_thread::sleep_for(std::chrono::microseconds(Microseconds));
        kill(Child, SIGKILL);
        waitpid(Child, nullptr, 0);
        while (read(Pipe[0], &Reported, sizeof Reported) > 0)
        {
        }
        close(Pipe[0]);
        return Reported;
    }
};

TEST_F(AKilledServer, AlwaysRestartsIntoAWholeSaveOfOneMoment)
{
    Start();
    for (int32 Index = 0; Index < NumKeeps; ++Index)
    {
        Spawn().Text = std::string(Index * 20, 'x');
    }
    Stop();

    FRandomStream Random(1);
    int32 InATransaction = 0;
    for (int32 Round = 0; Round < 100; ++Round)
    {
        const int32 Reported = RunAndKill(Random.RandRange(0, 30'000));
        InATransaction += std::filesystem::exists(File + "-journal") ? 1 : 0;
        Start();
        const int32 Stamp = GetMode().Tax;
        ASSERT_GE(Stamp, Reported) << "round " << Round;
        ASSERT_EQ(std::ranges::count_if(GetAll(), [&](const AKeep* Keep)
                                        { return Keep->Gold == Stamp && Keep->Purse->Coins == Stamp; }),
                  NumKeeps);
        for (int32 Index = 0; Index < NumPlayers; ++Index)
        {
            ASSERT_EQ(Join(std::to_string(Index)).Coins, Stamp);
        }
        Stop();
    }
    std::printf("%d of the kills fell inside a transaction\n", InATransaction);
}
}
