#include "Echo.h"

namespace Echo
{
void AEchoController::ServerSay_Implementation(const FString& Words)
{
    LastSaid = Words;
    ClientHear(Words);
}

void AEchoController::ClientHear_Implementation(const FString& /*Words*/) {}

void UClumsyBot::BeginPlay()
{
    if (GetBotIndex() == 1)
    {
        throw Troupe::FError("tripped");
    }
}
}
