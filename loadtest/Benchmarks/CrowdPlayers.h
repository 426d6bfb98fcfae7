#pragma once

#include <Troupe/Client/Client.h>
#include <Troupe/Core/RandomStream.h>
#include <Troupe/Internal/ClientAccess.h>
#include <Troupe/Transport/Transport.h>

#include <deque>

namespace Troupe
{
/// Real clients that play the crowd game as its bots do, one step at a time, and the same way in every run.
class FCrowdPlayers
{
public:
    void Add(std::unique_ptr<IClientTransport> Transport)
    {
        const FClientSettings Settings{.Name = "Bot" + std::to_string(Players.size()), .bTypedMirrors = false};
        FClientAccess::StopAutoFlush(Players.emplace_back(Settings, std::move(Transport)));
    }

    void Step()
    {
        for (FPlayer& Player : Players)
        {
            Player.Tick();
            if (Player.GetPawnId() != FActorId{})
            {
                if (Player.Heading.empty() || Random.FRand() < 1 / Player.GetTickRate())
                {
                    Player.Heading = {Random.FRandRange(-180, 180)};
                }
                Player.Call(Player.GetPawnId(), "ServerSetHeading", Player.Heading);
            }
            Player.Flush();
        }
    }

    uint64 GetTotal(uint64 FClientStats::* Counter) const
    {
        uint64 Total = 0;
        for (const FPlayer& Player : Players)
        {
            Total += Player.GetStats().*Counter;
        }
        return Total;
    }

private:
    struct FPlayer : FClient
    {
        using FClient::FClient;

        std::vector<FValue> Heading;
    };

    std::deque<FPlayer> Players;
    FRandomStream Random{1};
};
}
