#pragma once

#include <Troupe/Troupe.h>

#include "Bullet.generated.h"

/// Flies straight ahead until it hits something or its life span ends. It is too brief to be worth saving.
UCLASS(Blueprintable, Transient)
class ABullet : public AActor
{
    GENERATED_BODY()

public:
    ABullet();

    /// `Shooter` is a pawn, or something that one owns. The bullet meets others where they were at `ViewSeconds`, so
    /// that what the shooter aimed at is what it hits, however slow its link.
    static ABullet* Fire(TSubclassOf<ABullet> Class, AActor& Shooter, double Yaw, double ViewSeconds);

    /// In centimetres a second.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Bullet")
    float Speed = 3500;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Bullet")
    float Damage = 10;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Bullet")
    bool bPoisonous = false;

    void Tick(float DeltaSeconds) override;

private:
    void Strike(AActor& Victim);

    /// Lets a client draw the shot from its shooter's muzzle, and leave out one that it has already drawn ahead of
    /// time.
    UPROPERTY(Replicated)
    AActor* Source = nullptr;

    UPROPERTY()
    APawn* Instigator = nullptr;

    double AimedAtSeconds = 0;
};

UCLASS()
class ADart : public ABullet
{
    GENERATED_BODY()

public:
    ADart()
    {
        Damage = 5;
        bPoisonous = true;
    }
};
