#include "VaultMode.h"

#include "Chest.h"

void AVaultMode::PostLogin(APlayerController* Player)
{
    Super::PostLogin(Player);

    // Players have no pawn, so they all look on from the origin.
    const FVector Location(FMath::RandRange(-900, 900), FMath::RandRange(-900, 900), 0);
    AChest* Chest = GetWorld()->SpawnActor<AChest>(Location, FRotator::ZeroRotator);
    Chest->SetOwner(Player);
    Chest->Secrets.Add("SpareKey");
}

void AVaultMode::Logout(AController* Exiting)
{
    for (AChest* Chest : TActorRange<AChest>(GetWorld()))
    {
        if (Chest->GetOwner() == Exiting)
        {
            Chest->Destroy();
        }
    }
    Super::Logout(Exiting);
}
