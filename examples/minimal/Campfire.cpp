#include "Campfire.h"

#include <cstdio>

ACampfire::ACampfire()
{
    bReplicates = true;
    PrimaryActorTick.bCanEverTick = true;
}

void ACampfire::Tick(float DeltaSeconds)
{
    if (HasAuthority())
    {
        SecondsAlight += DeltaSeconds;
    }
}

void ACampfire::OnRep_Logs()
{
    std::fprintf(stderr, "The fire has %d logs.\n", Logs);
}
