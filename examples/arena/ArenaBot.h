#pragma once

#include "GladiatorMovement.h"

#include <Troupe/Bots/BotBehavior.h>

#include "ArenaBot.generated.h"

/// Reads its mirrors by name, as a client without the game's code would, because that lets a core run hundreds. With
/// `--set ArenaBot.bTypedMirrors=true` it also predicts its moves, and sends them as a person's client does.
UCLASS()
class UArenaBot : public Troupe::UBotBehavior
{
    GENERATED_BODY()

public:
    UPROPERTY(EditAnywhere, Category = "Bot", meta = (ClampMin = 0))
    float SecondsPerDecision = 0.3f;

    /// The most that a shot is off by.
    UPROPERTY(EditAnywhere, Category = "Bot", meta = (ClampMin = 0))
    float AimErrorDegrees = 6;

    void Tick(float DeltaSeconds) override;

private:
    FMoveInput Decide(const Troupe::FMirror& Self);
    /// These take the way to their target.
    FMoveInput Fight(const FVector& Offset) const;
    FMoveInput Gather(const FVector& Offset) const;
    void Craft(const Troupe::FMirror& Self) const;
    void Send(const FMoveInput& Input) const;

    double SecondsToDecision = 0;
    FVector LastLocation;
    int32 DecisionsMoving = 0;

    /// For so long it keeps to the choices below.
    double SecondsOfMood = 0;
    bool bGreedy = false;
    bool bRoaming = false;
    /// It has run into something, and runs off along Heading.
    bool bStuck = false;
    double Side = 1;
    FVector Heading;
};
