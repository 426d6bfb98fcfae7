#pragma once

#include "../Core/ErrorOf.h"
#include "NatsCluster.h"
#include "Trek.h"

#include <Troupe/Client/Client.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Server/Server.h>

#include <gmock/gmock.h>

#include <list>
#include <set>
#include <thread>

namespace Troupe::Testing
{
using testing::HasSubstr;

/// Servers and clients in this process, over loopback and a real NATS.
class FClusterFixture : public testing::Test
{
protected:
    ~FClusterFixture() override { HasFailure() ? void(std::cerr << testing::PrintToString(Logs.GetLines())) : void(); }

    FServer& Serve(const std::string& Zone, FServerSettings Own = {})
    {
        Own.Listen = "127.0.0.1:0";
        Own.Cluster.Urls = Own.Cluster.Urls.empty() ? Nats.GetUrl() : Own.Cluster.Urls;
        Own.Cluster.Zone = Zone;
        Own.Cluster.LeaseSeconds = LeaseSeconds;
        FServer& Server = Servers.emplace_back(ATrekMode::StaticClass(), Own);
        // For the others to hear of it.
        PlayFor(0.05);
        return Server;
    }

    /// Returns once it has its pawn, or has failed.
    FClient& Join(const FServer& Server, FClientSettings Settings)
    {
        Settings.Connect = Server.GetAddress();
        FClient& Client = Clients.emplace_back(Settings);
        PlayUntil("a join", [&] { return Client.GetState() == EClientState::Failed || !GetZone(Client).empty(); });
        return Client;
    }

    void Play()
    {
        std::ranges::for_each(Servers, [&](FServer& Each) { Frozen.contains(&Each) ? void() : Each.Tick(); });
        std::ranges::for_each(Clients, [&](FClient& Each) { Frozen.contains(&Each) ? void() : Each.Tick(); });
    }

    void PlayUntil(const std::string& What, const std::function<bool()>& IsDone)
    {
        WaitUntil(What, [&] { return Play(), IsDone(); });
    }

    void PlayFor(double Seconds)
    {
        PlayUntil("time to pass", [End = std::chrono::steady_clock::now() + std::chrono::duration<double>(Seconds)]
                  { return std::chrono::steady_clock::now() >= End; });
    }

    /// As the client sees it. Empty unless it is in the game.
    static std::string GetZone(const FClient& Client)
    {
        const FMirror* Pawn = Client.FindMirror(Client.GetPawnId());
        return Client.GetState() == EClientState::Joined && Pawn != nullptr ? Pawn->GetProperty("Zone").AsString() : "";
    }

    void PlayUntilIn(const FClient& Client, const std::string& Zone)
    {
        PlayUntil("an arrival in " + Zone, [&] { return GetZone(Client) == Zone; });
    }

    static ATrekker* FindPawn(const FServer& Server, const FClient& Client)
    {
        return Cast<ATrekker>(Server.GetWorld().FindActor(Client.GetPawnId()));
    }

    static void Travel(const FServer& From, const FClient& Client, const FString& Zone)
    {
        From.GetWorld().TravelToZone(Cast<APlayerController>(FindPawn(From, Client)->GetController()), Zone, {7, 8, 0});
    }

    /// Asks for a travel that has to fail.
    EZoneTravelFailure FailToTravel(const FServer& From, const FClient& Client, const FString& Zone)
    {
        Travel(From, Client, Zone);
        PlayUntil("a failure", [&] { return !GetMode(From).Failures.IsEmpty(); });
        EXPECT_NE(FindPawn(From, Client), nullptr);
        return GetMode(From).Failures.Pop();
    }

    std::string Save(FServer& Server)
    {
        std::optional<std::string> Outcome;
        Server.Save([&](const std::string& Error) { Outcome = Error; });
        PlayUntil("a save", [&] { return Outcome.has_value(); });
        return Outcome.value_or("");
    }

    void Stop(const FServer& Server)
    {
        Servers.remove_if([&](const FServer& Each) { return &Each == &Server; });
    }

    static ATrekMode& GetMode(const FServer& Server) { return *Server.GetWorld().GetAuthGameMode<ATrekMode>(); }

    const FLogCapture Logs;
    FNatsCluster Nats;
    double LeaseSeconds = 60;
    std::list<FServer> Servers;
    std::list<FClient> Clients;
    /// Servers and clients that get no ticks.
    std::set<const void*> Frozen;
};
}
