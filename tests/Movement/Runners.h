#pragma once

#include <Troupe/Troupe.h>

#include <functional>

#include "Runners.generated.h"

namespace RunnerButton
{
inline constexpr uint32 Sprint = 1;
inline constexpr uint32 Fire = 2;
}

UCLASS()
class URunnerMovement : public UPawnMovementComponent
{
    GENERATED_BODY()

public:
    /// Those with a direction or a button.
    TArray<FMoveInput> Seen;
    double LongestRewind = 0;
    int32 RewoundHits = 0;
    int32 PresentHits = 0;
    std::function<void()> OnInput;

protected:
    float GetMaxSpeed(const FMoveInput& Input) const override
    {
        return (Input.Buttons & RunnerButton::Sprint) != 0 ? 1.7f * MaxSpeed : MaxSpeed;
    }

    void ProcessInput(const FMoveInput& Input) override
    {
        if (Input.Direction.IsZero() && Input.Buttons == 0)
        {
            return;
        }
        Seen.Add(Input);
        LongestRewind = FMath::Max(LongestRewind, GetWorld()->GetTimeSeconds() - Input.ViewSeconds);
        if ((Input.Buttons & RunnerButton::Fire) != 0)
        {
            const FVector From = GetOwner()->GetActorLocation();
            const FVector To = From + Input.Facing.Vector() * 5000;
            FHitResult Hit;
            RewoundHits +=
                GetWorld()->LineTraceSingle(Hit, From, To, {.IgnoredActor = GetOwner(), .RewindTo = Input.ViewSeconds});
            PresentHits += GetWorld()->LineTraceSingle(Hit, From, To, {.IgnoredActor = GetOwner()});
        }
        if (OnInput)
        {
            OnInput();
        }
    }
};

UCLASS()
class ARunner : public APawn
{
    GENERATED_BODY()

public:
    static constexpr float Radius = 40;

    ARunner()
    {
        auto* Body = CreateDefaultSubobject<USphereComponent>("Body");
        Body->SetSphereRadius(Radius);
        RootComponent = Body;
    }

    UPROPERTY()
    URunnerMovement* Movement = CreateDefaultSubobject<URunnerMovement>("Movement");
};

/// Flies at a steady rate, and is a small target.
UCLASS()
class AKite : public AActor
{
    GENERATED_BODY()

public:
    AKite()
    {
        bReplicates = true;
        bAlwaysRelevant = true;
        PrimaryActorTick.bCanEverTick = true;
        auto* Body = CreateDefaultSubobject<USphereComponent>("Body");
        Body->SetSphereRadius(5);
        RootComponent = Body;
    }

    void Tick(float DeltaSeconds) override
    {
        if (!Velocity.IsZero() || YawRate != 0)
        {
            SetActorLocationAndRotation(GetActorLocation() + Velocity * DeltaSeconds,
                                        GetActorRotation() + FRotator(0, YawRate * DeltaSeconds, 0));
        }
    }

    FVector Velocity;
    double YawRate = 0;
};

/// 100 cm thick along X, and 2,000 long.
UCLASS()
class AFence : public AActor
{
    GENERATED_BODY()

public:
    AFence()
    {
        bReplicates = true;
        auto* Box = CreateDefaultSubobject<UBoxComponent>("Box");
        Box->SetBoxExtent({50, 1000, 200});
        RootComponent = Box;
    }
};

UCLASS()
class ARunnerMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    ARunnerMode() { DefaultPawnClass = ARunner::StaticClass(); }
};
