// A game's own test, on Troupe::Testing.

#include "CampMode.h"
#include "Camper.h"

#include <Troupe/Testing/TestSession.h>

#include <cstdio>

int main()
{
    Troupe::FTestSession Session(ACampMode::StaticClass());
    Troupe::FTestClient& Ada = Session.Join("Ada");
    const Troupe::FTestClient& Bob = Session.Join("Bob");
    const ACampfire* Campfire = Session.GetWorld().GetAuthGameMode<ACampMode>()->Campfire;

    Cast<ACamper>(Ada.GetWorld().GetFirstPlayerController())->ServerAddLogs(99);
    Session.TickFor(1);
    std::printf("Bob sees %d logs\n", Bob.Find(Campfire)->Logs);
}
