#include "HealthComponent.h"

#include "Damageable.h"

void UHealthComponent::BeginPlay()
{
    Super::BeginPlay();
    if (GetOwner()->WasRestored())
    {
        Poisoning = StartLatent(RunPoison());
        Regenerating = StartLatent(RunRegeneration());
    }
    else if (GetOwner()->HasAuthority())
    {
        Restore();
    }
}

bool UHealthComponent::Lose(float Amount)
{
    if (!IsAlive())
    {
        return false;
    }
    Current = FMath::Clamp(Current - Amount, 0.f, Max);
    if (!IsAlive())
    {
        EndEffects();
    }
    return !IsAlive();
}

void UHealthComponent::Restore()
{
    EndEffects();
    Current = Max;
}

void UHealthComponent::Poison(APawn* Instigator)
{
    if (!IsAlive())
    {
        return;
    }
    Poisoner = Instigator;
    if (std::exchange(PoisonDoses, DosesPerEffect) == 0)
    {
        Poisoning = StartLatent(RunPoison());
    }
}

void UHealthComponent::Regenerate()
{
    if (IsAlive())
    {
        EndEffects();
        RegenerationDoses = DosesPerEffect;
        Regenerating = StartLatent(RunRegeneration());
    }
}

FLatent UHealthComponent::RunPoison()
{
    while (PoisonDoses > 0)
    {
        co_await Sleep(SecondsPerDose);
        --PoisonDoses;
        CastChecked<IDamageable>(GetOwner())->TakeDamage(PoisonPerDose, Poisoner);
    }
}

FLatent UHealthComponent::RunRegeneration()
{
    while (RegenerationDoses > 0)
    {
        co_await Sleep(SecondsPerDose);
        --RegenerationDoses;
        Current = FMath::Min(Current + RegenerationPerDose, Max);
    }
}

void UHealthComponent::EndEffects()
{
    Poisoning.Cancel();
    Regenerating.Cancel();
    PoisonDoses = 0;
    RegenerationDoses = 0;
}
