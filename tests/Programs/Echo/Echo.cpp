#include "Echo.h"

#include <Troupe/Internal/Log.h>

#include <unistd.h>

namespace Echo
{
namespace
{
void WaitForFile(const FString& File)
{
    Troupe::Log(Troupe::ELogLevel::Info, std::string("waiting for ") + *File);
    while (access(*File, F_OK) != 0)
    {
        usleep(10'000);
    }
}
}

void AEchoController::ServerSay_Implementation(const FString& Words)
{
    Troupe::Log(Troupe::ELogLevel::Info, std::string("said: ") + *Words);
    LastSaid = Words;
    ClientHear(Words);
}

void AEchoController::ClientHear_Implementation(const FString& /*Words*/) {}

void AEchoController::ServerStallUntil_Implementation(const FString& File)
{
    WaitForFile(File);
}

void AEchoMode::BeginPlay()
{
    Super::BeginPlay();
    if (!StartAfterFile.IsEmpty())
    {
        WaitForFile(StartAfterFile);
    }
}

void UClumsyBot::BeginPlay()
{
    if (GetBotIndex() == Tripper)
    {
        throw Troupe::FError("tripped");
    }
}
}
