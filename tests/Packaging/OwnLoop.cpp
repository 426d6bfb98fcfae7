// A program that drives Troupe::Server and Troupe::Client from a loop of its own.

#include "CampMode.h"

#include <Troupe/Client/Client.h>
#include <Troupe/Server/Server.h>

#include <cstdio>
#include <thread>

int main()
{
    Troupe::FServer Server(ACampMode::StaticClass(), {.Listen = "127.0.0.1:0"});
    Server.GetWorld().GetAuthGameMode<ACampMode>()->Campfire->Logs = 42;

    Troupe::FClient Client({.Connect = Server.GetAddress(), .Fingerprint = Server.GetFingerprint()});
    while (Client.GetState() != Troupe::EClientState::Failed)
    {
        Server.Tick();
        Client.Tick();
        if (const TActorIterator<ACampfire> Campfire(&Client.GetWorld()); Campfire)
        {
            std::printf("the client sees %d logs\n", Campfire->Logs);
            return 0;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    std::puts(Client.GetReason().c_str());
    return 1;
}
