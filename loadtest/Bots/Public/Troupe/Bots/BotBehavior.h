#pragma once

#include <Troupe/Client/Client.h>
#include <Troupe/Core/RandomStream.h>

#include "BotBehavior.generated.h"

namespace Troupe
{
class FBot;

/// What one bot does. Derive from it, and name the class as BOT in troupe_add_game. It lives in its client's world,
/// from the first join to the end, so a UPROPERTY of it may point at a mirror.
///
/// Bots share a thread, so a hook must never wait. Each stays on its thread, but with --threads, several run at once.
/// If a hook throws, its bot leaves and counts as failed.
UCLASS(Abstract)
class UBotBehavior : public UObject
{
    GENERATED_BODY()

public:
    /// Also builds the mirrors as the game's own actors, in GetWorld(), at the price of fewer bots per core. Set it in
    /// the constructor.
    UPROPERTY(EditAnywhere, Category = "Bot")
    bool bTypedMirrors = false;

    /// Runs once, before the first Tick. Mirrors, the pawn's included, may still be on their way.
    virtual void BeginPlay() {}
    /// Runs once per server tick while the link is up, after the client has taken in what arrived. RPCs called here
    /// leave right afterwards.
    virtual void Tick(float /*DeltaSeconds*/) {}

    /// Throws FError before BeginPlay. Leave the client's Tick and Flush to the bot.
    FClient& GetClient() const;
    /// From 0, in order of setting out.
    int32 GetBotIndex() const { return BotIndex; }
    /// Seeded by --seed and the index.
    const FRandomStream& GetRandom() const { return BotRandom; }

private:
    friend class FBot;

    FClient* BotClient = nullptr;
    int32 BotIndex = 0;
    FRandomStream BotRandom;
};
}
