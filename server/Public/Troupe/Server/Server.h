#pragma once

#include <Troupe/Server/PlayerInfo.h>
#include <Troupe/Server/ServerSettings.h>
#include <Troupe/Server/ServerStats.h>
#include <Troupe/World/GameModeBase.h>
#include <Troupe/World/World.h>

#include <functional>
#include <memory>
#include <vector>

namespace Troupe
{
namespace Internal
{
class FServerAccess;
}

class IServerTransport;

/// One world and the clients that mirror it. Use it from one thread at a time.
class FServer
{
public:
    /// Listens, restores the save and begins play. Throws FError for a bad setting, a port in use, a class that cannot
    /// replicate, a faulty first level, or a save that cannot be restored.
    FServer(TSubclassOf<AGameModeBase> GameMode, const FServerSettings& Settings);
    /// For Troupe's own use, on virtual time.
    FServer(TSubclassOf<AGameModeBase> GameMode, const FServerSettings& Settings,
            std::unique_ptr<IServerTransport> Transport);
    /// Stops if it has not yet, and ends play.
    ~FServer();

    /// Ticks at the tick rate for as long as `ShouldContinue`, which is asked before each tick, and may use the server
    /// and its world. A late tick is caught up on; when the server is several ticks late, it skips them.
    void Run(const std::function<bool()>& ShouldContinue);
    /// One tick, now, for a program with its own loop. The world always advances by 1 / TickRate.
    void Tick();
    /// Tells the clients that the server is stopping, and makes the last save. Throws FError if that fails. There is
    /// no ticking afterwards.
    void Stop();

    /// False without a DataDirectory, or if the game mode has opted out.
    bool HasSaves() const;
    /// Begins a save at the end of the next tick, or once the one under way is done. `OnDone` runs at the end of a
    /// tick or in Stop, with the reason if the save failed. Throws FError unless HasSaves.
    void Save(std::function<void(const std::string& Error)> OnDone = {});

    /// As UWorld::ServerTravel, but between ticks it travels at once. Throws FError, and changes nothing, if it cannot.
    void Travel(const std::string& Level);
    /// The names of those that there are now, sorted. Throws FError if the LevelDirectory has gone.
    std::vector<std::string> GetLevels() const;

    /// From now on it takes no new players, and moves those that it has to other instances of its zone as they have
    /// room. Throws FError unless it is in a cluster.
    void Drain();
    /// Is it draining, with players left who have somewhere to go, or who wait for NATS to come back?
    bool IsMovingPlayers() const;

    UWorld& GetWorld() const;
    /// HOST:PORT, with the port that was really bound.
    std::string GetAddress() const;
    /// The same for browsers. Empty without a WebSocketListen.
    std::string GetWebSocketAddress() const;
    /// What clients pass as their Fingerprint.
    std::string GetFingerprint() const;

    /// In order of joining, with those whose link is down.
    std::vector<FPlayerInfo> GetPlayers() const;
    /// As APlayerController::Kick, but counted as the operator's doing. False if there is no such player.
    bool Kick(FActorId Player, const std::string& Reason);

    FServerStats GetStats() const;
    FTickSample GetLastTick() const;
    /// The costliest first. Properties that cost nothing are left out.
    std::vector<FPropertyTraffic> GetTraffic() const;

private:
    friend class Internal::FServerAccess;

    class FImpl;
    explicit FServer(std::unique_ptr<FImpl> InImpl);

    std::unique_ptr<FImpl> Impl;
};
}
