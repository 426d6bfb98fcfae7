#include "Belongings.h"

#include "Plans.h"

#include <Troupe/Internal/SaveAccess.h>

namespace Troupe
{
namespace
{
void Collect(AActor& Actor, FActorId Holder, const APlayerController& Player, std::vector<FBelonging>& Out)
{
    const APlayerController* Controlling = Internal::FWorldAccess::GetControllingPlayer(Actor);
    if ((Controlling != nullptr && Controlling != &Player) || Actor.IsA<AGameModeBase>() || Actor.IsA<AGameStateBase>())
    {
        return;
    }
    const bool bInPlay = Internal::FWorldAccess::HasFinishedSpawning(Actor) && !Actor.IsActorBeingDestroyed();
    if (&Actor == &Player || (bInPlay && IsSavedClass(*Actor.GetClass())))
    {
        Out.push_back({&Actor, std::exchange(Holder, Actor.GetActorId())});
    }
    for (AActor* Owned : Internal::FSaveAccess::GetOwnedActors(Actor))
    {
        Collect(*Owned, Holder, Player, Out);
    }
}
}

std::vector<FBelonging> GetBelongings(APlayerController& Player)
{
    std::vector<FBelonging> Belongings;
    Collect(Player, {}, Player, Belongings);
    if (APawn* Pawn = Player.GetPawn(); Pawn != nullptr && !Pawn->IsOwnedBy(&Player))
    {
        Collect(*Pawn, Player.GetActorId(), Player, Belongings);
    }
    return Belongings;
}
}
