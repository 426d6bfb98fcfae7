#include "Rules.h"

APawn* FindTarget(const AActor& Seeker, double Range, TSubclassOf<APawn> Class)
{
    // The dead have their shapes turned off.
    for (AActor* Pawn : Seeker.GetWorld()->OverlapSphere(Seeker.GetActorLocation(), Range, {.ActorClass = Class}))
    {
        if (!Seeker.IsOwnedBy(Pawn) && IsWayClear(Seeker, Pawn->GetActorLocation()))
        {
            return Cast<APawn>(Pawn);
        }
    }
    return nullptr;
}

bool IsWayClear(const AActor& From, const FVector& To)
{
    FHitResult Hit;
    return !From.GetWorld()->LineTraceSingle(Hit, From.GetActorLocation(), To,
                                             {.IgnoredActor = &From, .ObjectTypes = ECC_TO_BITFIELD(ECC_Obstacle)});
}
