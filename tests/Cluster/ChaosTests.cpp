#include "Audit.h"
#include "HttpClient.h"
#include "NatsCluster.h"

#include <Troupe/Client/Client.h>

#include <gmock/gmock.h>

#include <future>
#include <random>
#include <thread>

// docs/cluster.md says how to run this for longer, and what it prints.

namespace Troupe::Testing
{
namespace
{
using namespace std::chrono_literals;
using testing::HasSubstr;
using FSteadyClock = std::chrono::steady_clock;

#ifdef __SANITIZE_ADDRESS__
constexpr int32 UsualBots = 30;
#else
constexpr int32 UsualBots = 300;
#endif

/// About as long as NATS takes to find a new leader, so that some leases last through that and some do not.
constexpr int32 LeaseSeconds = 8;

int32 ReadSetting(const char* Variable, int32 Usual)
{
    const char* Text = std::getenv(Variable);
    return Text != nullptr ? std::stoi(Text) : Usual;
}

/// A server that keeps its ports and its data when it is killed, and is asked to save over and over.
class FZoneServer
{
public:
    FZoneServer(std::string InZone, std::string InUrl, FAudit& InAudit)
        : Zone(std::move(InZone)), Url(std::move(InUrl)), Audit(InAudit)
    {
        Start();
    }

    void Start()
    {
        Process.emplace("trek-server",
                        FArguments{"--listen", Address, "--admin", Admin, "--admin-token", "t", "--data", Address,
                                   "--cluster", Url, "--zone", Zone, "--cluster-replicas", "3", "--cluster-lease",
                                   std::to_string(LeaseSeconds), "--set", "TrekMode.AuditFile=audit"});
        Id = Process->GetId();
    }

    void Kill()
    {
        Log += Process->GetLog();
        Process.reset();
    }

    const std::string Address = "127.0.0.1:" + PickPort();
    std::optional<FProcess> Process;
    std::string Log;
    std::atomic<int32> Saves = 0;

private:
    void SaveOnce()
    {
        const int32 Asked = Id;
        std::vector<std::tuple<FAccount*, int64, int32>> Before;
        for (FAccount& Account : Audit.Accounts)
        {
            const int64 Login = Account.Login;
            Account.Process == Asked ? void(Before.emplace_back(&Account, Login, Account.Items)) : void();
        }
        if (Fetch(FHostAndPort::Parse(Admin), {"POST", "/api/save", "Bearer t"}, 20s).Status != 200)
        {
            return;
        }
        ++Saves;
        for (const auto& [Account, Login, Items] : Before)
        {
            // One who was dropped meanwhile was not part of it.
            Account->Process == Asked && Account->Login == Login&& Id == Asked ? Account->NoteSafe(Items) : void();
        }
    }

    void KeepSaving(const std::stop_token& Stop)
    {
        for (; !Stop.stop_requested(); std::this_thread::sleep_for(2s))
        {
            try
            {
                Id != 0 ? SaveOnce() : void();
            }
            catch (const FError&) // NOLINT(bugprone-empty-catch): it has been killed.
            {
            }
        }
    }

    const std::string Zone;
    const std::string Url;
    const std::string Admin = "127.0.0.1:" + PickPort();
    FAudit& Audit;
    std::atomic<int32> Id = 0;
    std::jthread Saver{[this](const std::stop_token& Stop) { KeepSaving(Stop); }};
};

class Chaos : public testing::Test
{
protected:
    struct FBot
    {
        std::optional<FClient> Client;
        FSteadyClock::time_point RetryAt;
        uint64 ServerChanges = 0;
        int32 Arrivals = 0;
    };

    Chaos()
    {
        for (const char* Zone : {"East", "West", "West"})
        {
            Servers.emplace_back(Zone, Nats.GetUrl(), Audit);
        }
    }

    /// One who has given up starts over, through any server.
    void TickBot(size_t Index)
    {
        FBot& Bot = Bots[Index];
        if (!Bot.Client && FSteadyClock::now() >= Bot.RetryAt)
        {
            Bot.Client.emplace(FClientSettings{.Connect = Servers[Random() % Servers.size()].Address,
                                               .Name = std::to_string(Index),
                                               .bTypedMirrors = false,
                                               .TimeoutSeconds = 3});
            Bot.ServerChanges = 0;
        }
        if (!Bot.Client)
        {
            return;
        }
        FClient& Client = *Bot.Client;
        Client.Tick();
        if (Client.GetStats().ServerChanges > Bot.ServerChanges && Client.FindMirror(Client.GetPawnId()) != nullptr)
        {
            Bot.ServerChanges = Client.GetStats().ServerChanges;
            ++Bot.Arrivals;
            const std::chrono::nanoseconds AskedAt(Audit.Accounts.at(Index).AskedAt.exchange(0));
            AskedAt > 0s ? HandOvers.push_back(FSteadyClock::now().time_since_epoch() - AskedAt) : void();
        }
        if (Client.GetState() == EClientState::Failed)
        {
            Mismatches += Client.GetStats().MirrorMismatches;
            Bot.Client.reset();
            Bot.RetryAt = FSteadyClock::now() + 1s * (1 + Random() % 2);
        }
    }

    /// At 60 frames a second.
    void PlayFor(FSteadyClock::duration Time, const std::function<bool()>& IsDone = [] { return false; })
    {
        for (const auto End = FSteadyClock::now() + Time; FSteadyClock::now() < End && !IsDone();)
        {
            const auto NextFrame = FSteadyClock::now() + 1'000'000us / 60;
            for (size_t Index = 0; Index < Bots.size(); ++Index)
            {
                TickBot(Index);
            }
            std::this_thread::sleep_until(NextFrame);
        }
    }

    bool PlayUntilAllHaveTravelled()
    {
        std::ranges::for_each(Bots, [](FBot& Bot) { Bot.Arrivals = 0; });
        const auto IsDone = [&] { return std::ranges::all_of(Bots, [](const FBot& Bot) { return Bot.Arrivals > 0; }); };
        PlayFor(100s, IsDone);
        return IsDone();
    }

    /// In turn, kills a server, a NATS node, and both, and freezes a server past its lease. Each then comes back.
    /// Returns how many hand-overs that met.
    int64 Strike(int32 Turn)
    {
        const auto IsTravelling = [](const FAccount& Account) { return Account.AskedAt != 0; };
        PlayFor(1ms * (Plan() % 3000));
        PlayFor(10s, [&] { return std::ranges::any_of(Audit.Accounts, IsTravelling); });
        const int64 Travelling = std::ranges::count_if(Audit.Accounts, IsTravelling);
        FZoneServer& Server = Servers[Plan() % Servers.size()];
        const size_t Node = Plan() % 3;
        const bool bServer = Turn % 4 == 0 || Turn % 4 == 2;
        const bool bNode = Turn % 4 == 1 || Turn % 4 == 2;
        const bool bFreeze = Turn % 4 == 3;
        bFreeze ? Server.Process->Send(SIGSTOP) : void();
        bServer ? Server.Kill() : void();
        bNode ? Nats.Kill(Node) : void();
        PlayFor(1ms * (500 + Plan() % 6000) + (bFreeze ? 1s * (LeaseSeconds + 4) : 0s));
        bFreeze ? Server.Process->Send(SIGCONT) : void();
        bNode ? Nats.Start(Node) : void();
        bServer ? Server.Start() : void();
        // Long enough for travel to pick up again, so that the next strike meets some.
        std::ranges::for_each(Audit.Accounts, [](FAccount& Account) { Account.AskedAt = 0; });
        PlayFor(30s, [&, Before = Audit.Travels.load()] { return Audit.Travels > Before + std::ssize(Bots) / 10; });
        return Travelling;
    }

    void PrintHandOvers()
    {
        std::ranges::sort(HandOvers);
        const auto At = [&](size_t Percent) { return HandOvers.at((HandOvers.size() - 1) * Percent / 100) / 1ms; };
        std::cout << HandOvers.size() << " hand-overs in calm: " << At(50) << " ms median, " << At(99) << " ms p99, "
                  << At(100) << " ms at most\n";
    }

    const int32 Seed = ReadSetting("CHAOS_SEED", 1);
    std::mt19937 Plan{static_cast<uint32>(Seed)};
    std::mt19937 Random{static_cast<uint32>(Seed)};
    FAudit& Audit = FAudit::Map(GetScratchPath("audit"));
    FNatsCluster Nats{3};
    std::deque<FZoneServer> Servers;
    std::deque<FBot> Bots{static_cast<size_t>(ReadSetting("CHAOS_BOTS", UsualBots))};
    std::vector<FSteadyClock::duration> HandOvers;
    uint64 Mismatches = 0;
};

TEST_F(Chaos, NoKillMakesAPlayerLiveTwiceDuplicatesAnItemOrLosesAnAcknowledgedSave)
{
    SCOPED_TRACE("seed " + std::to_string(Seed));
    std::ranges::for_each(Servers, [](FZoneServer& Server) { Server.Process->WaitFor("in the cluster"); });
    ASSERT_TRUE(PlayUntilAllHaveTravelled());
    if (const int32 Seconds = ReadSetting("CHAOS_CALM_SECONDS", 0); Seconds > 0)
    {
        HandOvers.clear();
        PlayFor(1s * Seconds);
        PrintHandOvers();
    }

    const int32 Strikes = ReadSetting("CHAOS_STRIKES", 4);
    int64 Interrupted = 0;
    for (int32 Turn = 0; Turn < Strikes; ++Turn)
    {
        Interrupted += Strike(Turn);
    }
    EXPECT_TRUE(PlayUntilAllHaveTravelled()) << "not all have recovered";

    int32 Saves = 0;
    for (FZoneServer& Server : Servers)
    {
        Server.Kill();
        Saves += Server.Saves;
        EXPECT_THAT(SplitLines(Server.Log), testing::Not(testing::Contains(HasSubstr("violation"))));
        std::cerr << (HasFailure() ? Server.Log : "");
    }
    std::cout << Strikes << " strikes met " << Interrupted << " hand-overs; " << Audit.Travels << " travels, " << Saves
              << " acknowledged saves, " << Audit.Setbacks << " logins that went back to a save\n";
    EXPECT_EQ(Audit.Violations, 0);
    EXPECT_EQ(Mismatches, 0U);
    EXPECT_GT(Saves, 0);
    EXPECT_TRUE(Strikes == 0 || Interrupted > 0);
}
}
}
