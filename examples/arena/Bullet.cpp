#include "Bullet.h"

#include "Fighter.h"
#include "Rules.h"

ABullet::ABullet()
{
    bReplicates = true;
    NetCullDistanceSquared = FMath::Square(SightDistance);
    PrimaryActorTick.bCanEverTick = true;
    InitialLifeSpan = 0.4f;
}

ABullet* ABullet::Fire(TSubclassOf<ABullet> Class, AActor& Shooter, double Yaw, double ViewSeconds)
{
    auto* Bullet = Shooter.GetWorld()->SpawnActor<ABullet>(Class, Shooter.GetActorLocation(), FRotator(0, Yaw, 0));
    Bullet->Source = &Shooter;
    Bullet->Instigator = Shooter.IsA<APawn>() ? Cast<APawn>(&Shooter) : Shooter.GetOwner<APawn>();
    Bullet->AimedAtSeconds = ViewSeconds;
    return Bullet;
}

void ABullet::Tick(float DeltaSeconds)
{
    if (!HasAuthority())
    {
        return;
    }
    const FVector Next = GetActorLocation() + GetActorForwardVector() * Speed * DeltaSeconds;
    const FCollisionQueryParams Params{
        .IgnoredActors = {Source, Instigator}, .ObjectTypes = SolidTypes, .SweepRadius = 8, .RewindTo = AimedAtSeconds};
    if (FHitResult Hit; GetWorld()->LineTraceSingle(Hit, GetActorLocation(), Next, Params))
    {
        Strike(*Hit.GetActor());
        Destroy();
    }
    else
    {
        SetActorLocation(Next);
    }
}

void ABullet::Strike(AActor& Victim)
{
    if (auto* Damageable = Cast<IDamageable>(&Victim))
    {
        Damageable->TakeDamage(Damage, Instigator);
    }
    if (const auto* Fighter = Cast<AFighter>(&Victim); Fighter != nullptr && bPoisonous)
    {
        Fighter->Health->Poison(Instigator);
    }
}
