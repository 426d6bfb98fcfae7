#include "CrowdBot.h"

void UCrowdBot::Tick(float DeltaSeconds)
{
    if (Arguments.empty() || GetRandom().FRand() < DeltaSeconds)
    {
        Arguments = {GetRandom().FRandRange(-180, 180)};
    }
    if (const FActorId Pawn = GetClient().GetPawnId(); Pawn != FActorId{})
    {
        GetClient().Call(Pawn, "ServerSetHeading", Arguments);
    }
}
