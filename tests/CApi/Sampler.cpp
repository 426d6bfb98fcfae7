#include "Sampler.h"

void UPurse::ServerSpend_Implementation(uint8 Amount)
{
    Coins -= Amount;
    ClientSpent(Amount);
}

ADrone::ADrone()
{
    bReplicates = true;
    bAlwaysRelevant = true;
    PrimaryActorTick.bCanEverTick = true;
}

void ADrone::Tick(float /*DeltaSeconds*/)
{
    AddActorWorldOffset({0, 1, 0});
}

void ASampler::ServerStore_Implementation(const FAllTypes& Goods)
{
    All = Goods;
    // A client gets only the string of an FText, so it cannot send the same one back.
    FAllTypes Full = FAllTypes::MakeFull();
    Full.Text = FText::FromString(Full.Text.ToString());
    ClientStored(Goods, Goods == Full);
}

void ASampler::ServerSetScore_Implementation(int32 NewScore)
{
    Score = NewScore;
}

void ASampler::ServerPoint_Implementation(AActor* NewTarget, UActorComponent* NewPart)
{
    Target = NewTarget;
    Part = NewPart;
}

void ASampler::ServerPlace_Implementation(const FVector& Location, const FRotator& Rotation, const FVector& Scale)
{
    SetActorLocationAndRotation(Location, Rotation);
    SetActorScale3D(Scale);
}

void ASampler::ServerToggleSpare_Implementation()
{
    if (IsValid(Spare))
    {
        Spare->DestroyComponent();
        return;
    }
    Spare = NewObject<UPurse>(this, "Spare");
    Spare->RegisterComponent();
}

void ASampler::ServerSetDrones_Implementation(int32 Count)
{
    for (ADrone* Drone : TActorRange<ADrone>(GetWorld()))
    {
        Drone->Destroy();
    }
    for (int32 Index = 0; Index < Count; ++Index)
    {
        GetWorld()->SpawnActor<ADrone>(FVector(100.0 * Index, 0, 0));
    }
}

void ASampler::ServerCountTo_Implementation(int32 End)
{
    for (int32 Number = 0; Number < End; ++Number)
    {
        MulticastNumber(Number);
    }
}

void ASampler::ServerKick_Implementation(const FString& Reason)
{
    GetController<APlayerController>()->Kick(Reason);
}

void ASampler::ServerGoTo_Implementation(const FString& Level)
{
    GetWorld()->ServerTravel(Level);
}

void ASampler::ServerGoToZone_Implementation(const FString& Zone)
{
    GetWorld()->TravelToZone(Cast<APlayerController>(GetController()), Zone, {});
}
