#include "VaultBot.h"

#include "Chest.h"

void UVaultBot::Tick(float DeltaSeconds)
{
    SecondsToWait -= DeltaSeconds;
    for (AChest* Chest : TActorRange<AChest>(GetWorld()))
    {
        if (SecondsToWait <= 0 && Chest->IsMine() && Chest->Gold > 0)
        {
            Chest->ServerTake(GetRandom().RandRange(1, MaxHandful));
            SecondsToWait = static_cast<float>(GetRandom().FRandRange(1, 3));
        }
    }
}
