#pragma once

#include <Troupe/Troupe.h>

#include "Campfire.generated.h"

/// One fire that all players see, and that outlasts the server.
UCLASS()
class ACampfire : public AActor
{
    GENERATED_BODY()

public:
    ACampfire();

    UPROPERTY(EditAnywhere, ReplicatedUsing = OnRep_Logs)
    int32 Logs = 3;

    UPROPERTY(Replicated, Quantize = 1)
    double SecondsAlight = 0;

    void Tick(float DeltaSeconds) override;

private:
    UFUNCTION()
    void OnRep_Logs();
};
