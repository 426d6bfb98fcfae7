#include "CampMode.h"

#include "Camper.h"

ACampMode::ACampMode()
{
    PlayerControllerClass = ACamper::StaticClass();
}

void ACampMode::BeginPlay()
{
    Super::BeginPlay();
    if (!WasRestored())
    {
        Campfire = GetWorld()->SpawnActor<ACampfire>(FVector(300, 0, 0));
    }
}
