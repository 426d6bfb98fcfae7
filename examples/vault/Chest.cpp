#include "Chest.h"

#include <cstdio>

namespace
{
constexpr float OpenLidAngle = 90;
constexpr float LidDegreesPerSecond = 120;
}

AChest::AChest()
{
    bReplicates = true;
    PrimaryActorTick.bCanEverTick = true;
}

bool AChest::ServerTake_Validate(int32 Amount)
{
    return Amount > 0;
}

void AChest::ServerTake_Implementation(int32 Amount)
{
    Gold -= FMath::Min(Amount, Gold);
    LidAngle = OpenLidAngle;
    if (Gold == 0)
    {
        Secrets.AddUnique("FalseBottom");
    }
}

void AChest::OnRep_Gold()
{
    if (IsMine())
    {
        std::fprintf(stderr, "Your chest holds %d gold.\n", Gold);
    }
}

bool AChest::IsMine() const
{
    return GetOwner() != nullptr && GetOwner() == GetWorld()->GetFirstPlayerController();
}

void AChest::Tick(float DeltaSeconds)
{
    if (HasAuthority())
    {
        LidAngle = FMath::Max(0.f, LidAngle - LidDegreesPerSecond * DeltaSeconds);
    }
}
