#include "Structures.h"

#include "Bullet.h"
#include "Rules.h"

AStructure::AStructure()
{
    bReplicates = true;
    NetCullDistanceSquared = FMath::Square(SightDistance);
    InitialLifeSpan = 60;

    auto* Body = CreateDefaultSubobject<UBoxComponent>("Body");
    Body->InitBoxExtent(FVector(50));
    RootComponent = Body;

    Health = CreateDefaultSubobject<UHealthComponent>("Health");
}

void AStructure::TakeDamage(float Amount, APawn* /*Instigator*/)
{
    if (Health->Lose(Amount))
    {
        Destroy();
    }
}

ABarricade::ABarricade()
{
    Cost = {{UScrap::StaticClass(), 3}};
    Health->Max = 150;
    SetActorScale3D(FVector(0.6, 3, 1));
}

ATurret::ATurret()
{
    Cost = {{UScrap::StaticClass(), 2}, {UCircuit::StaticClass(), 1}};
    Health->Max = 60;
    SetActorScale3D(FVector(0.7));
}

void ATurret::BeginPlay()
{
    Super::BeginPlay();
    if (HasAuthority())
    {
        GetWorldTimerManager().SetTimer(ShotTimer, this, &ATurret::Shoot, SecondsPerShot, /*bLoop*/ true);
    }
}

void ATurret::Shoot()
{
    if (const APawn* Target = FindTarget(*this, Range))
    {
        AimYaw = static_cast<float>((Target->GetActorLocation() - GetActorLocation()).Rotation().Yaw);
        ABullet::Fire(ABullet::StaticClass(), *this, AimYaw, GetWorld()->GetTimeSeconds());
    }
}
