#include "CrowdMode.h"
#include "CrowdPlayers.h"
#include "Median.h"
#include "SealingTransport.h"
#include "ThreadTeam.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Server/Server.h>

#include <absl/hash/hash.h>
#include <benchmark/benchmark.h>

using namespace Troupe;

namespace
{
/// What a second core gives to work that shares nothing and stays in the cache. Where the host runs something else on
/// it, or the two are halves of one, that is well below 2.
double MeasureSecondCore(FThreadTeam& Team)
{
    const auto Work = [](int32 /*Thread*/)
    {
        std::string Text(8192, 'x');
        for (int32 Pass = 0; Pass < 4000; ++Pass)
        {
            Text[Pass] = static_cast<char>(absl::HashOf(Text));
        }
        benchmark::DoNotOptimize(Text);
    };
    const FTime Start = std::chrono::steady_clock::now();
    Work(0);
    const FTime Middle = std::chrono::steady_clock::now();
    Team.Run(Work);
    return 2 * ToSeconds(Middle - Start) / ToSeconds(std::chrono::steady_clock::now() - Middle);
}

/// The crowd at a round trip of 100 ms, with the cipher and without sockets.
class FSealedCrowd
{
public:
    FSealedCrowd(int32 Count, int32 Threads)
        : Settings{.Threads = Threads, .MaxPendingHandshakes = Count},
          Transport(new FSealingTransport(Network, Count, Threads)),
          Server(ACrowdMode::StaticClass(), Settings, std::unique_ptr<IServerTransport>(Transport))
    {
        for (int32 Index = 0; Index < Count; ++Index)
        {
            FMemoryClient Client = Network.AddClient();
            Client.Link.SetSettings({.RoundTripMs = 100});
            Players.Add(std::move(Client.Transport));
        }
        TickFor(3);
    }

    /// Returns a digest of what each player was sent.
    std::vector<size_t> TimeTick()
    {
        TickServer();
        SendSeconds.push_back(ToSeconds(Transport->GetSendTime()));
        return TickPlayers();
    }

    double GetMedianSendSeconds() const { return GetMedian(SendSeconds); }

    uint64 CountConnections() const { return Server.GetStats().Connections; }

private:
    void TickFor(double Seconds)
    {
        for (int32 Tick = 0; Tick < Seconds * Settings.TickRate; ++Tick)
        {
            TickServer();
            TickPlayers();
        }
    }

    void TickServer()
    {
        Network.Advance(FromSeconds(1 / Settings.TickRate));
        Server.Tick();
    }

    std::vector<size_t> TickPlayers()
    {
        std::vector<size_t> Digests = Transport->Deliver();
        Players.Step();
        return Digests;
    }

    const FServerSettings Settings;
    FMemoryNetwork Network;
    /// The server owns it.
    FSealingTransport* const Transport;
    FServer Server;
    FCrowdPlayers Players;
    std::vector<double> SendSeconds;
};

/// Two servers play the same game, on one thread and on two. They take turns, so the machine's drift hits both alike.
void SendOnTwoThreads(benchmark::State& State)
{
    const auto Count = static_cast<int32>(State.range());
    SetLogLevel(ELogLevel::Warning);
    SetClassDefault("CrowdMode.Population=" + std::to_string(Count));
    FSealedCrowd One(Count, 1);
    FSealedCrowd Two(Count, 2);
    FThreadTeam Team(2);
    std::vector<double> Controls;
    bool bSamePlaintext = true;
    for ([[maybe_unused]] const auto Iteration : State)
    {
        const std::vector<size_t> Expected = One.TimeTick();
        bSamePlaintext &= Two.TimeTick() == Expected;
        Controls.push_back(MeasureSecondCore(Team));
    }
    if (!bSamePlaintext || std::cmp_not_equal(Two.CountConnections(), Count))
    {
        return State.SkipWithError(bSamePlaintext ? "some players are not in the game" : "the plaintext differs");
    }
    State.counters["one_thread_ms"] = One.GetMedianSendSeconds() * 1000;
    State.counters["two_threads_ms"] = Two.GetMedianSendSeconds() * 1000;
    State.counters["control_speedup"] = GetMedian(Controls);
    State.counters["speedup"] = One.GetMedianSendSeconds() / Two.GetMedianSendSeconds();
}

BENCHMARK(SendOnTwoThreads)->Arg(1500)->Iterations(120)->Unit(benchmark::kMillisecond);
}
