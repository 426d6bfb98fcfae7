#pragma once

#include <Troupe/Bots/BotBehavior.h>
#include <Troupe/Troupe.h>

#include "Echo.generated.h"

namespace Echo
{
UCLASS()
class AEchoController : public APlayerController
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated)
    FString LastSaid;

    UFUNCTION(Server, Reliable)
    void ServerSay(const FString& Words);

    /// Holds up the tick until there is such a file.
    UFUNCTION(Server, Reliable)
    void ServerStallUntil(const FString& File);

    UFUNCTION(Client, Reliable)
    void ClientHear(const FString& Words);
};

UCLASS()
class AEchoMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    AEchoMode() { PlayerControllerClass = AEchoController::StaticClass(); }

    void BeginPlay() override;

    /// If there is one, the server's start takes until there is such a file.
    UPROPERTY(Transient)
    FString StartAfterFile;
};

UCLASS()
class UClumsyBot : public Troupe::UBotBehavior
{
    GENERATED_BODY()

public:
    void BeginPlay() override;

    /// The index of the bot that throws.
    UPROPERTY(Transient)
    int32 Tripper = 1;
};
}
