#pragma once

#include "Gladiator.h"

#include <Troupe/Bots/BotBehavior.h>

#include "ArenaBot.generated.h"

/// Plays as a person's client would: with typed mirrors, predicting its own moves, and aiming at what it would draw.
UCLASS()
class UArenaBot : public Troupe::UBotBehavior
{
    GENERATED_BODY()

public:
    UArenaBot() { bTypedMirrors = true; }

    UPROPERTY(EditAnywhere, Category = "Bot", meta = (ClampMin = 0))
    float SecondsPerDecision = 0.3f;

    /// The most that a shot is off by.
    UPROPERTY(EditAnywhere, Category = "Bot", meta = (ClampMin = 0))
    float AimErrorDegrees = 9;

    void Tick(float DeltaSeconds) override;

private:
    FMoveInput Decide(AGladiator& Self);
    FMoveInput Fight(AGladiator& Self, const APawn& Enemy) const;
    FMoveInput Gather(const AGladiator& Self, const APickup& Pickup) const;
    FMoveInput Roam(const AGladiator& Self);

    double SecondsToDecision = 0;
    /// For so long it keeps to the choices below.
    double SecondsOfMood = 0;
    bool bGreedy = false;
    bool bCirclesLeft = false;
    FVector Heading;
};
