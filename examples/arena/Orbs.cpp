#include "Orbs.h"

#include "Damageable.h"
#include "Rules.h"

void UOrbComponent::StrikeFor(APawn* Wielder)
{
    if (!Recharge.IsReady(this))
    {
        return;
    }
    for (AActor* Touched : GetWorld()->OverlapSphere(GetComponentLocation(), Radius, {.ObjectTypes = SolidTypes}))
    {
        if (auto* Victim = Cast<IDamageable>(Touched);
            Victim != nullptr && !Touched->IsOwnedBy(Wielder) && IsWayClear(*GetOwner(), GetComponentLocation()))
        {
            Victim->TakeDamage(Damage, Wielder);
            Recharge.Start(this, 0.5);
        }
    }
}

AOrbs::AOrbs()
{
    bReplicates = true;
    RootComponent = CreateDefaultSubobject<USceneComponent>("Hub");
    RootComponent->SetUsingAbsoluteRotation(true);
    for (const char* Name : {"First", "Second", "Third"})
    {
        Orbs.Add(CreateDefaultSubobject<UOrbComponent>(Name));
        Orbs.Last()->SetupAttachment(RootComponent);
    }
}

FLatent AOrbs::Whirling_Latent()
{
    co_await Sleep(WhirlSeconds);
    GotoState(States::Circling);
}

void AOrbs::Turn(float DeltaSeconds, double DegreesPerSecond, double WantedRadius)
{
    RootComponent->AddRelativeRotation(FRotator(0, DegreesPerSecond * DeltaSeconds, 0));
    if (OrbitRadius != WantedRadius)
    {
        OrbitRadius = static_cast<float>(FMath::FInterpConstantTo(OrbitRadius, WantedRadius, DeltaSeconds, 600));
        SpreadOrbs();
    }
    for (UOrbComponent* Orb : Orbs)
    {
        Orb->StrikeFor(GetOwner<APawn>());
    }
}

void AOrbs::SpreadOrbs()
{
    for (int32 Index = 0; Index < Orbs.Num(); ++Index)
    {
        Orbs[Index]->SetRelativeLocation(FRotator(0, 360.0 * Index / Orbs.Num(), 0).Vector() * OrbitRadius);
    }
}
