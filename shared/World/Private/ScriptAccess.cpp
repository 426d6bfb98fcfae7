#include <Troupe/Internal/ScriptAccess.h>

#include "FlowAccess.h"
#include "WorldState.h"

namespace Troupe::Internal
{
void FScriptAccess::RenumberState(AActor& Actor)
{
    FFlowAccess::RenumberState(Actor);
}

void FScriptAccess::CatchUp(AActor& Actor, bool bRestartStateCode, bool bEnterAutoState)
{
    if (Actor.HasActorBegunPlay() && IsValid(&Actor))
    {
        FWorldState::Of(Actor)->StartTicking(Actor);
        FFlowAccess::CatchUpWithClass(Actor, bRestartStateCode, bEnterAutoState);
    }
}

void FScriptAccess::CatchUp(UActorComponent& Component)
{
    if (Component.HasBegunPlay() && IsValid(&Component))
    {
        FWorldState::Of(*Component.GetOwner())->StartTicking(Component);
    }
}
}
