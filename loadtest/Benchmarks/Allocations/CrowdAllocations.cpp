#include "CrowdAllocations.h"

#include "CrowdMode.h"
#include "CrowdPlayers.h"
#include "LockstepUdp.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Server/Server.h>

namespace Troupe
{
FCrowdAllocations CountCrowdAllocations(const FCrowdAllocationSettings& Settings)
{
    SetLogLevel(ELogLevel::Warning);
    SetClassDefault("CrowdMode.Population=" + std::to_string(Settings.Players));
    const FServerSettings ServerSettings{.Threads = Settings.Threads, .MaxPendingHandshakes = Settings.Players};
    FLockstepUdp Network;
    FServer Server(ACrowdMode::StaticClass(), ServerSettings, Network.Listen(Settings.Threads));
    FCrowdPlayers Players;
    for (int32 Index = 0; Index < Settings.Players; ++Index)
    {
        Players.Add(Network.Connect({.RoundTripMs = 100, .LossPercent = 2}));
    }
    const auto Play = [&](int32 Ticks, const auto& TickServer)
    {
        for (int32 Tick = 0; Tick < Ticks; ++Tick)
        {
            Network.Advance(FromSeconds(1 / ServerSettings.TickRate));
            TickServer();
            Players.Step();
        }
    };

    Play(Settings.WarmUpTicks, [&] { Server.Tick(); });
    const FServerStats Before = Server.GetStats();
    const uint64 SpawnsBefore = Players.GetTotal(&FClientStats::Spawns);
    const uint64 RemovalsBefore = Players.GetTotal(&FClientStats::Removals);

    FCrowdAllocations Result;
    Play(Settings.Ticks, [&] { Result.Counter.Count([&] { Server.Tick(); }); });
    Result.ConnectionTicks = Server.GetStats().ConnectionTicks - Before.ConnectionTicks;
    Result.CallsRun = Server.GetStats().CallsRun - Before.CallsRun;
    Result.Spawns = Players.GetTotal(&FClientStats::Spawns) - SpawnsBefore;
    Result.Removals = Players.GetTotal(&FClientStats::Removals) - RemovalsBefore;
    return Result;
}
}
