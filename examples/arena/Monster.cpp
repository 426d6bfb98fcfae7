#include "Monster.h"

#include "Gladiator.h"
#include "Rules.h"

AMonster::AMonster()
{
    Movement = CreateDefaultSubobject<UPawnMovementComponent>("Movement");
    Movement->MaxSpeed = 330;
    Movement->SetIsReplicated(false);
    Health->Max = 60;
    RespawnSeconds = 10;
    Bounty = 1;
    Drop = {UCircuit::StaticClass(), 1};
}

void AMonster::BeginPlay()
{
    Super::BeginPlay();
    if (!WasRestored())
    {
        Home = GetActorLocation();
    }
    Random.Initialize(static_cast<int32>(FMath::RoundToInt(Home.X * 31 + Home.Y)));
}

void AMonster::Respawn()
{
    TeleportTo(Home, GetActorRotation());
    Super::Respawn();
}

void AMonster::EndState(FName /*NextState*/)
{
    Movement->SetInput({.Facing = GetActorRotation()});
}

void AMonster::Idle_TakeDamage(float Amount, APawn* Instigator)
{
    Prey = Cast<AGladiator>(Instigator);
    if (IsPreyWithin(LeashDistance, Home))
    {
        GotoState(States::Chase);
    }
    Idle_TakeDamage_Super(Amount, Instigator);
}

FLatent AMonster::Idle_Latent()
{
    do
    {
        WalkTowards(Home + FRotator(0, Random.FRandRange(0, 360), 0).Vector() * 300, 0.4);
        co_await Sleep(Random.FRandRange(0.5, 1));
        Prey = Cast<AFighter>(FindTarget(*this, NoticeDistance, AGladiator::StaticClass()));
    } while (!IsPreyWithin(LeashDistance, Home));
    GotoState(States::Chase);
}

FLatent AMonster::Chase_Latent()
{
    while (IsPreyWithin(LeashDistance, Home) && !IsPreyWithin(BiteReach, GetActorLocation()))
    {
        WalkTowards(Prey->GetActorLocation(), 1);
        co_await Sleep(0.1);
    }
    GotoState(IsPreyWithin(LeashDistance, Home) ? States::Bite : States::Idle);
}

FLatent AMonster::Bite_Latent()
{
    // Long enough to get away from.
    co_await Sleep(0.3);
    if (IsPreyWithin(BiteReach * 1.5, GetActorLocation()) && IsWayClear(*this, Prey->GetActorLocation()))
    {
        Wound(Prey);
    }
    co_await Sleep(0.6);
    GotoState(States::Chase);
}

void AMonster::Wound_Implementation(AFighter* Victim)
{
    if (Victim == nullptr)
    {
        return;
    }
    if (auto* Walker = Victim->FindComponentByClass<UPawnMovementComponent>())
    {
        Walker->AddImpulse((Victim->GetActorLocation() - GetActorLocation()).GetSafeNormal2D() * 900);
    }
    Victim->TakeDamage(BiteDamage, this);
}

void AMonster::WalkTowards(const FVector& Goal, double Pace)
{
    const FVector Direction = (Goal - GetActorLocation()).GetSafeNormal2D();
    Movement->SetInput({.Direction = Direction * Pace, .Facing = Direction.Rotation()});
}

bool AMonster::IsPreyWithin(double Distance, const FVector& Place) const
{
    return IsValid(Prey) && Prey->Health->IsAlive() && FVector::Dist(Prey->GetActorLocation(), Place) <= Distance;
}
