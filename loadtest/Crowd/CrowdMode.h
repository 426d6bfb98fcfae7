#pragma once

#include <Troupe/Troupe.h>

#include "CrowdMode.generated.h"

/// Scenery: it replicates, and never changes.
UCLASS()
class ACrowdProp : public AActor
{
    GENERATED_BODY()

public:
    ACrowdProp();
};

/// It gets its pawn at login, and never changes after that.
UCLASS()
class ACrowdController : public APlayerController
{
    GENERATED_BODY()

public:
    ACrowdController() { NetDormancy = DORM_DormantAll; }
};

/// The benchmark's workload: players who walk about a square, each seeing about a hundred others.
UCLASS()
class ACrowdMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    ACrowdMode();

    /// The number of players that the square is sized for. More or fewer may join.
    UPROPERTY(EditAnywhere, Category = "Crowd")
    int32 Population = 100;

    /// They are scattered over a square of their own, sized so that about ten are in view.
    UPROPERTY(EditAnywhere, Category = "Crowd")
    int32 Props = 0;

    UPROPERTY(EditAnywhere, Category = "Crowd")
    int32 Seed = 1;

    void PostInitProperties() override;
    void RestartPlayer(AController* NewPlayer) override;

protected:
    void BeginPlay() override;

private:
    FVector PickLocation(double HalfSide) const;

    FRandomStream Random;
};
