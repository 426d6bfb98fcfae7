#include "Portal.h"

#include "Gladiator.h"

APortal::APortal()
{
    bAlwaysRelevant = true;
    NetDormancy = DORM_DormantAll;
}

void APortal::BeginPlay()
{
    Super::BeginPlay();
    if (!GetWorld()->GetZoneName().IsEmpty())
    {
        SetReplicates(true);
        FTimerHandle Handle;
        GetWorldTimerManager().SetTimer(Handle, this, &APortal::SendNewcomers, 0.1f, true);
    }
}

void APortal::SendNewcomers()
{
    constexpr double Reach = 50;
    const TArray<AActor*> Before = std::exchange(
        Inside, GetWorld()->OverlapSphere(GetActorLocation(), Reach, {.ActorClass = AGladiator::StaticClass()}));
    for (AActor* Actor : Inside)
    {
        auto* Player = Cast<APlayerController>(CastChecked<APawn>(Actor)->GetController());
        if (Player != nullptr && !Before.Contains(Actor))
        {
            GetWorld()->TravelToZone(Player, Zone, Destination);
        }
    }
}
