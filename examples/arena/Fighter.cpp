#include "Fighter.h"

#include "ArenaMode.h"
#include "PickupBase.h"
#include "Rules.h"

AFighter::AFighter()
{
    NetCullDistanceSquared = FMath::Square(SightDistance);

    Body = CreateDefaultSubobject<USphereComponent>("Body");
    Body->InitSphereRadius(45);
    Body->SetCollisionObjectType(ECC_Pawn);
    Body->SetIsReplicated(true);
    RootComponent = Body;

    Health = CreateDefaultSubobject<UHealthComponent>("Health");
}

void AFighter::TakeDamage_Implementation(float Amount, APawn* Instigator)
{
    if (Health->Lose(Amount))
    {
        GotoState(States::Dead);
        GetWorld()->GetAuthGameMode<AArenaMode>()->ScoreKill(*this, Instigator);
    }
}

void AFighter::Respawn()
{
    Health->Restore();
    GotoState(States::Idle);
}

void AFighter::Dead_BeginState(FName /*Previous*/)
{
    Body->SetCollisionEnabled(ECollisionEnabled::NoCollision);
    APickupBase::SpawnDropped(*this, Drop);
}

void AFighter::Dead_EndState()
{
    Body->SetCollisionEnabled(ECollisionEnabled::QueryOnly);
}

FLatent AFighter::Dead_Latent()
{
    co_await Sleep(RespawnSeconds);
    Respawn();
}
