#include "Workshop.h"

#include <Troupe/Core/Error.h>

ATurret::ATurret()
{
    bReplicates = true;
    RootComponent = Body = CreateDefaultSubobject<USphereComponent>("Body");
    Body->InitSphereRadius(60);
}

void ATurret::PostInitProperties()
{
    Super::PostInitProperties();
    CalculateValues();
}

void ATurret::PostEditChangeProperty(FPropertyChangedEvent& PropertyChangedEvent)
{
    Super::PostEditChangeProperty(PropertyChangedEvent);
    if (PropertyChangedEvent.GetPropertyName() == GET_MEMBER_NAME_CHECKED(ATurret, DamageTimeInSeconds) &&
        DamageTimeInSeconds == 0)
    {
        throw Troupe::FError("a burst has to take some time");
    }
    CalculateValues();
}

void ATurret::CalculateValues()
{
    DamagePerSecond = static_cast<float>(TotalDamage) / DamageTimeInSeconds;
}

int32 ATurret::Fire(int32 Shots)
{
    ShotsFired += Shots;
    return Shots * TotalDamage;
}

ASampler::ASampler() : bPacked(false)
{
    bReplicates = true;
    Gauge = CreateDefaultSubobject<UGaugeComponent>("Gauge");
}

AActor* ASampler::Stash(const FWorkshopLoot& Found, AActor* Finder, int32& OutCount)
{
    Loot.Add(Found);
    OutCount = Loot.Num();
    return Finder;
}

void ASampler::Jam()
{
    throw Troupe::FError(*(GetName() + " has jammed"));
}

void ASampler::MulticastRing_Implementation()
{
    ++Rings;
}

AClock::AClock()
{
    bReplicates = true;
    PrimaryActorTick.bCanEverTick = true;
}
