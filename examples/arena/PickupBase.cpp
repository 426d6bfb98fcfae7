#include "PickupBase.h"

#include "Rules.h"

APickupBase::APickupBase()
{
    bReplicates = true;
    NetDormancy = DORM_DormantAll;
    NetCullDistanceSquared = FMath::Square(SightDistance);

    auto* Body = CreateDefaultSubobject<USphereComponent>("Body");
    Body->InitSphereRadius(20);
    Body->SetCollisionObjectType(ECC_Pickup);
    RootComponent = Body;
}

APickupBase* APickupBase::SpawnDropped(const AActor& Dropper, const FItemStack& Stack)
{
    const FTransform Place(Dropper.GetActorLocation());
    auto* Pickup = Dropper.GetWorld()->SpawnActorDeferred<APickupBase>(Troupe::FindClass("ADroppedPickup"), Place);
    Pickup->Contents = Stack;
    Pickup->FinishSpawning(Place);
    return Pickup;
}

bool APickupBase::CanGiveTo(const UInventoryComponent* Inventory) const
{
    return bAvailable && Inventory != nullptr && Inventory->GetRoomFor(Contents.Item) > 0;
}

int32 APickupBase::GiveTo(UInventoryComponent* Inventory)
{
    if (!CanGiveTo(Inventory))
    {
        return 0;
    }
    bAvailable = false;
    FlushNetDormancy();
    const int32 Count = Inventory->Add(Contents);
    OnTaken(Inventory);
    return Count;
}
