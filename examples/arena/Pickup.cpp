#include "Pickup.h"

#include "Rules.h"

APickup::APickup()
{
    bReplicates = true;
    NetDormancy = DORM_DormantAll;
    NetCullDistanceSquared = FMath::Square(SightDistance);

    auto* Body = CreateDefaultSubobject<USphereComponent>("Body");
    Body->InitSphereRadius(20);
    Body->SetCollisionObjectType(ECC_Pickup);
    RootComponent = Body;
}

APickup* APickup::SpawnDropped(const AActor& Dropper, const FItemStack& Stack)
{
    const FTransform Place(Dropper.GetActorLocation());
    auto* Pickup = Dropper.GetWorld()->SpawnActorDeferred<APickup>(StaticClass(), Place);
    Pickup->Contents = Stack;
    Pickup->RegrowSeconds = 0;
    Pickup->InitialLifeSpan = DroppedSeconds;
    Pickup->FinishSpawning(Place);
    return Pickup;
}

bool APickup::CanGiveTo(const UInventoryComponent* Inventory) const
{
    return bAvailable && Inventory != nullptr && Inventory->GetRoomFor(Contents.Item) > 0;
}

int32 APickup::GiveTo(UInventoryComponent* Inventory)
{
    if (!CanGiveTo(Inventory))
    {
        return 0;
    }
    SetAvailable(false);
    if (RegrowSeconds > 0)
    {
        // By name, so that it is saved.
        GetWorldTimerManager().SetTimerByFunctionName(this, "Regrow", RegrowSeconds);
    }
    else
    {
        Destroy();
    }
    return Inventory->Add(Contents);
}

void APickup::SetAvailable(bool bNewAvailable)
{
    bAvailable = bNewAvailable;
    FlushNetDormancy();
}
