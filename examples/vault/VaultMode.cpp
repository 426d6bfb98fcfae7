#include "VaultMode.h"

#include "Chest.h"

void AVaultMode::PostLogin(APlayerController* Player)
{
    Super::PostLogin(Player);
    if (Player->WasRestored())
    {
        return;
    }

    // Players have no pawn, so they all look on from the origin.
    const FVector Location(FMath::RandRange(-900, 900), FMath::RandRange(-900, 900), 0);
    AChest* Chest = GetWorld()->SpawnActor<AChest>(Location, FRotator::ZeroRotator);
    Chest->SetOwner(Player);
    Chest->Secrets.Add("SpareKey");
}
